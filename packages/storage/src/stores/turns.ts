// Appends to one destination commit one at a time. A store has no locks, so each marks itself and then looks for the
// marks of others: of two that do so at once, at least one sees the other, and steps back.
import { randomBytes } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import { HeddleError } from "@heddle/base";
import { reasonOf } from "../messages.js";
import { isAlive } from "./owner.js";

/** A process that has died has this long for its janitor to settle its commit. */
const JANITOR_MS = 3000;
/** A turn that lasts this long is ended. That is safe even if its job is alive, which then fails. */
const LONGEST_TURN_MS = 120_000;
/** An append on another machine is taken for dead at this age. */
const LONGEST_JOB_MS = 7 * 86_400_000;
const LONGEST_PAUSE_MS = 500;
const MOST_EVICTIONS = 20;

export interface Append {
  readonly job: string;
  readonly owner: string;
  readonly hasTurn: boolean;
  /** Stops it, settles its commit, and removes its work. */
  evict(): Promise<void>;
}

export interface Queue {
  ask(): Promise<void>;
  withdraw(): Promise<void>;
  others(): Promise<readonly Append[]>;
}

interface Wait {
  readonly since: number;
  evictions: number;
}

let latest = 0;

/** Starts with the digits of the time in UTC, to the millisecond, so that ids sort in the order of their jobs. */
export function newAppendId(): string {
  latest = Math.max(Date.now(), latest + 1);
  return new Date(latest).toISOString().replace(/\D/g, "") + randomBytes(4).toString("hex");
}

const startOf = (job: string) => Date.parse(job.replace(/(....)(..)(..)(..)(..)(..)(...).*/, "$1-$2-$3T$4:$5:$6.$7Z"));

const isAbandoned = ({ job, owner }: Append) => !(isAlive(owner) ?? !(Date.now() - startOf(job) > LONGEST_JOB_MS));

/** Waits until no other append has the turn. */
async function waitForOthers(path: string, queue: Queue, signal: AbortSignal | undefined): Promise<void> {
  let waits = new Map<string, Wait>();
  for (let pause = 10; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
    signal?.throwIfAborted();
    await setTimeout(pause * Math.random());
    const holders = (await queue.others()).filter(({ hasTurn }) => hasTurn);
    if (holders.length === 0) return;
    waits = new Map(holders.map(({ job }) => [job, waits.get(job) ?? { since: performance.now(), evictions: 0 }]));
    for (const holder of holders) {
      const wait = waits.get(holder.job) as Wait;
      if (performance.now() - wait.since < (isAbandoned(holder) ? JANITOR_MS : LONGEST_TURN_MS)) continue;
      // Another that waits may be doing the same, and get in the way.
      const cause = await holder.evict().catch((error) => error);
      if (++wait.evictions < MOST_EVICTIONS) continue;
      const message = `Another append to ${path} has not finished its commit, and cannot be stopped`;
      const reason = cause ? reasonOf(cause) : "it may belong to another user, whose next save will settle it";
      throw new HeddleError("UNFINISHED_OUTPUT", `${message}: ${reason}.`, { cause });
    }
  }
}

export async function evictAbandoned(appends: readonly Append[]): Promise<void> {
  for (const append of appends.filter(isAbandoned)) await append.evict().catch(() => {});
}

/** Calls `work` in this job's turn, after removing what dead appends have left. */
export async function inTurn<T>(path: string, queue: Queue, work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  for (; ; await waitForOthers(path, queue, signal)) {
    try {
      await queue.ask();
      const others = await queue.others();
      if (others.some(({ hasTurn }) => hasTurn)) continue;
      await evictAbandoned(others);
      return await work();
    } finally {
      // The mark goes with the rest of the job's files, and a commit that has been made must not fail.
      await queue.withdraw().catch(() => {});
    }
  }
}
