import type { MasterSpec } from "../records.js";
import type { StoredSchedule } from "../schedule-records.js";

export interface ScheduleEntry {
  readonly record: StoredSchedule;
  readonly master: MasterSpec;
  /** The rest is not stored. When it is next looked at. */
  reviewAt: number;
  /** When to try again for room that was refused. */
  rebookAt: number;
  /** Its submission has yet to be committed. */
  isUnstored?: boolean;
  /** The reservation for which the scheduler has been told to make room. */
  expected?: string | undefined;
}

export class Schedules {
  /** Oldest first, by id. */
  readonly entries = new Map<string, ScheduleEntry>();
  /** By this manager, whose start is in each id. */
  issued = 0;

  constructor(stored: readonly Pick<ScheduleEntry, "record" | "master">[]) {
    for (const each of stored.toSorted((a, b) => a.record.createdTime - b.record.createdTime)) this.add(each);
  }

  add({ record, master }: Pick<ScheduleEntry, "record" | "master">): ScheduleEntry {
    const entry = { record, master, reviewAt: 0, rebookAt: 0 };
    this.entries.set(record.id, entry);
    return entry;
  }
}
