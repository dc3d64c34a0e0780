import { bytesOf, parseDuration, unitAdvice } from "@heddle/base";
import { type Command, InvalidArgumentError } from "commander";
import { duration, flagValue } from "./values.js";

export interface HistoryFlags {
  readonly historyAge?: number;
  readonly historySize?: number;
  readonly historyLogSize?: number;
}

function size(text: string): number {
  const bytes = Math.floor(bytesOf(text));
  if (bytes >= 2 ** 20) return bytes;
  throw new InvalidArgumentError(Number.isNaN(bytes) ? unitAdvice(text, "bytes") : "Give at least 1Mi.");
}

export const addHistoryFlags = (command: Command): Command =>
  command
    .option("--history-age <duration>", "how long ended applications and their logs are kept (default: 30d)", duration)
    .option("--history-size <size>", "the most that is kept of applications and their stages (default: 1Gi)", size)
    .option("--history-log-size <size>", "the most that is kept of their logs (default: 4Gi)", size);

export const limitsOf = ({ historyAge, historySize, historyLogSize }: HistoryFlags) => ({
  ageMs: historyAge,
  applicationBytes: historySize,
  logBytes: historyLogSize,
});

/** A time in the past: how long ago, or a date with or without a time, which is local unless it has an offset. */
export const moment = flagValue((text) => {
  const [, day, time = "00:00"] =
    /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d)?(?:Z|[+-]\d\d:\d\d)?))?$/.exec(text) ?? [];
  if (!day) return Date.now() - parseDuration(text);
  const at = Date.parse(`${day}T${time}`);
  // Date.parse takes the 31st of any month.
  if (at >= 0 && new Date(day).toISOString().startsWith(day)) return at;
  throw new InvalidArgumentError("Give how long ago, such as 7d, or a date, such as 2030-01-31 or 2030-01-31T06:00.");
});
