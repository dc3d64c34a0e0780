// What is stored of a schedule, under the rules of `records.ts`. Its command, environment and code are kept apart.
import type { Stage } from "@heddle/reservations";

/** When the slots are. They are numbered from 0, and the times given are those of the first. */
export interface Recurrence {
  readonly everyMs: number;
  /** An IANA name or an offset. */
  readonly timeZone: string;
  readonly deadline: number;
  /** With one, a run starts as soon after it as there is room. Without, as late as its deadline allows. */
  readonly arrival?: number | undefined;
}

/** A slot whose run has yet to be submitted. */
export interface ComingSlot {
  /** Its run starts no earlier. */
  readonly arrival: number;
  readonly deadline: number;
  /** Set once its room has been reserved, and kept if somebody deletes that. */
  reservationId?: string | undefined;
  /** Why its room could not be reserved. */
  refusal?: string | undefined;
  /** What has kept its run from starting, if anything but the manager's absence has. */
  obstacle?: string | undefined;
}

export type RunEnding = "succeeded" | "failed" | "killed" | "missed";

/** What became of one slot. It owes nothing to its application's record, which may be forgotten first. */
export interface Run {
  readonly start: number;
  readonly deadline: number;
  readonly reservationId?: string | undefined;
  readonly applicationId?: string | undefined;
  /** What kept it from being submitted at `start`. */
  readonly delay?: string | undefined;
  ending?: RunEnding | undefined;
  /** Why it was missed, or did not succeed. */
  reason?: string | undefined;
  /** Set if it was under way at its deadline. */
  lateness?: string | undefined;
  startedTime?: number | undefined;
  finishedTime?: number | undefined;
}

export interface StoredSchedule {
  readonly id: string;
  /** Its submitter's, by which a submission that is repeated is known. */
  readonly key?: string | undefined;
  readonly name: string;
  /** The full path. */
  readonly queue: string;
  readonly priority?: number | undefined;
  readonly onLate?: "continue" | "kill" | undefined;
  readonly tags: readonly string[];
  readonly createdTime: number;
  /** Who submits each run. A user's schedule runs only while that token works. */
  owner: {
    readonly role: "administrator" | "user";
    readonly user: string;
    readonly groups: readonly string[];
    readonly tokenId?: string | undefined;
  };
  readonly recurrence: Recurrence;
  /** What each slot reserves. */
  readonly stages: readonly Stage[];
  readonly durationMs: number;
  readonly executors: number;
  /** Soonest first. A slot leaves in the commit that stores its run, and no number comes back. */
  readonly coming: ComingSlot[];
  /** The number of the first slot that has yet to join those. */
  nextNumber: number;
  /** The latest few, oldest first. Only the last one that has an application can be under way. */
  readonly runs: Run[];
  readonly counts: Record<RunEnding | "late", number>;
  lastSuccessTime?: number | undefined;
  /** It comes from a backup, so a slot that had begun by then may have had its run. */
  readonly restoredTime?: number | undefined;
  /** It may have been removed since that backup, and runs nothing until it is resumed. */
  unconfirmed?: true | undefined;
  /** It is kept, unlisted, only for the run that is under way, which may need its code for another attempt. */
  removed?: true | undefined;
}
