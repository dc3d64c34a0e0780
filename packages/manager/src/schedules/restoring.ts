// Since a backup was made, a schedule may have been removed, and its slots may have had their runs.
import { KEYS, type Records } from "../records.js";
import type { StoredSchedule } from "../schedule-records.js";

/** A key with its record, or without one if it is to go. */
type Change = readonly [key: string, record: object | undefined];

/** `newer` is the store that the backup replaces, if that can be trusted to know what has happened since. */
export function reviewSchedules(backup: Records, newer: Records | undefined, now: number) {
  const [changes, doubted]: [Change[], StoredSchedule[]] = [[], []];
  const since = new Map(newer?.schedules.map(({ record }) => [record.id, record]));
  const booked = new Set(backup.bookings.map(({ reservation }) => reservation.id));
  for (const { record } of backup.schedules) {
    const known = since.get(record.id);
    const wasRemoved = newer && (!known || known.removed);
    for (const { reservationId } of wasRemoved ? record.coming : [])
      if (reservationId) changes.push([KEYS.reservation + reservationId, undefined]);
    if (newer && !known) {
      // A manager deletes the code and the environment that have no record as it starts.
      changes.push([KEYS.schedule + record.id, undefined]);
      continue;
    }
    // Room that was reserved after the backup is not in it, and is reserved again.
    const coming = (known ?? record).coming.map((slot) =>
      booked.has(slot.reservationId ?? "") ? slot : { ...slot, reservationId: undefined },
    );
    const restored = { ...(known ?? record), coming, restoredTime: now };
    changes.push([KEYS.schedule + record.id, restored]);
    if (!known && !record.removed) doubted.push(restored);
  }
  return { changes, doubted };
}
