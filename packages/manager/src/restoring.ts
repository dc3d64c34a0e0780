// A backup is the past. Since it was made, a token may have been revoked, and a command that waited may have run.
import type { Write } from "./events.js";
import { KEYS, PAST, type Records, type StoredApplication, VERSION } from "./records.js";
import { reviewSchedules } from "./schedules/restoring.js";

/** Something that a restore takes on trust only if the administrator confirms it. */
export interface Doubt {
  readonly kind: "token" | "application" | "schedule";
  readonly id: string;
  readonly description: string;
  /** What to store if it is not confirmed. */
  readonly otherwise: Write;
}

const write = (key: string, record: object): Write => [key, JSON.stringify({ version: VERSION, ...record })];

/** `later` is the store that the backup replaces, if that can be read. What it settles is returned as `writes`. */
export function reviewBackup(backup: Records, later: Records | undefined, now: number) {
  const newer =
    later?.cluster && later.cluster.id === backup.cluster?.id && isNoOlder(later, backup) ? later : undefined;
  const [doubts, writes]: [Doubt[], Write[]] = [[], []];
  const valid = newer && new Set(newer.tokens.map(({ report }) => report.id));
  for (const { hash, report } of backup.tokens) {
    const { id, role, user } = report;
    const otherwise = write(KEYS.token + id, { hash, report: { ...report, unconfirmed: true } });
    if (valid?.has(id) === false) writes.push([KEYS.token + id, undefined]);
    else
      doubts.push({ kind: "token", id, description: user ? `the token of "${user}"` : `a ${role} token`, otherwise });
  }

  const since = new Map(newer?.applications.map((record) => [record.id, record]));
  const arrivals = new Map(backup.bookings.map(({ reservation: { id, definition } }) => [id, definition.arrival]));
  for (const record of backup.applications) {
    const { id, name, user, master, reservationId = "" } = record;
    if (!master) continue;
    const known = since.get(id) ?? JSON.parse(newer?.disk.get(PAST.application + id) ?? "null");
    if (known)
      writes.push(write(KEYS.application + id, { ...known, master: undefined }), write(KEYS.master + id, master));
    // One that had begun is its worker's to account for.
    else if (!master.rerun && !isRunning(record) && (arrivals.get(reservationId) ?? 0) <= now) {
      const diagnostics = "It was waiting when a backup was made, and may have run since, so it is not run again.";
      const ended = { ...record, master: undefined, outcome: { status: "FAILED", diagnostics }, finishedAt: now };
      const description = `${JSON.stringify(name)} of "${user}", which was waiting`;
      doubts.push({ kind: "application", id, description, otherwise: write(KEYS.application + id, ended) });
    }
  }

  const { changes, doubted } = reviewSchedules(backup, newer, now);
  for (const [key, record] of changes) writes.push(record ? write(key, record) : [key, undefined]);
  for (const record of doubted) {
    const description = `the schedule ${JSON.stringify(record.name)} of "${record.owner.user}"`;
    const otherwise = write(KEYS.schedule + record.id, { ...record, unconfirmed: true });
    doubts.push({ kind: "schedule", id: record.id, description, otherwise });
  }
  return { doubts, writes };
}

const isRunning = ({ containers }: StoredApplication) => containers.some(({ exit }) => !exit);

const isNoOlder = ({ cluster: a }: Records, { cluster: b }: Records) =>
  !!a && !!b && a.epoch >= b.epoch && a.counts.submitted >= b.counts.submitted;
