// How long a table remembers the files that it has removed, and each application's last `txn`.
import { DAY_MS } from "../../../values/calendar.js";
import type { Remove, Txn } from "../log/actions.js";
import type { Snapshot } from "../log/snapshot.js";

const UNITS = { millisecond: 1, second: 1000, minute: 60_000, hour: 3_600_000, day: DAY_MS, week: 7 * DAY_MS };
const AMOUNT = new RegExp(`(\\d+) +(${Object.keys(UNITS).join("|")})s?\\b`, "g");

/** Of such as `interval 1 week`. What is not understood is for ever, which loses nothing. */
function millisecondsIn(interval = ""): number {
  const text = interval.toLowerCase().replace(/^\s*interval/, "");
  const amounts = Array.from(text.matchAll(AMOUNT), ([, count, unit]) => Number(count) * UNITS[unit as "day"]);
  const isWhole = amounts.length > 0 && text.replace(AMOUNT, "").trim() === "";
  return isWhole ? amounts.reduce((a, b) => a + b) : Number.POSITIVE_INFINITY;
}

export function retentionOf(table: Snapshot) {
  const removes = Date.now() - millisecondsIn(table.property("delta.deletedFileRetentionDuration") ?? "1 week");
  const txns = Date.now() - millisecondsIn(table.property("delta.setTransactionRetentionDuration"));
  return {
    keepsTombstone: ({ deletionTimestamp }: Remove) => (deletionTimestamp ?? 0) > removes,
    keepsTxn: ({ lastUpdated }: Txn) => (lastUpdated ?? 0) > txns,
  };
}
