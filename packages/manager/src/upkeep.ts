// What the past needs now and then.
import type { State } from "./state/state.js";

const SWEEP_PAUSE_MS = 25;

/** Writes what would otherwise be lost of the jobs that run, if the manager were killed. */
export function keepUp({ past, scheduler, alarms, isSettled, now }: State): void {
  past.writeWork();
  if (isSettled && [...scheduler.nodes.values()].some(({ containers }) => containers.size > 0))
    past.meter.stillRunning(now);
  alarms.set("sweep", 0);
}

export function sweep({ past, journal, alarms, now }: State): void {
  if (journal.isFailing || past.sweep(now)) return;
  journal.hurry();
  alarms.set("sweep", SWEEP_PAUSE_MS);
}
