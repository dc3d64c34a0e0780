import { basename } from "node:path";
import { counted, formatDuration, HeddleError } from "@heddle/base";
import { ClientError } from "@heddle/client";
import { findManager, userName } from "@heddle/client/protocol";
import {
  executorResourceOf,
  isManager,
  kindOf,
  type RunOptions,
  type Slot,
  setRunOptions,
} from "@heddle/runtime/options";
import type { Command } from "commander";
import { checkJob } from "../run/script.js";
import { asUsage, clockTime, inZone, zoned } from "./flags.js";
import { bookSlot, type Wish } from "./slot.js";
import { parseTime } from "./time.js";

/** The manager ends a late application first, so that the script can clean up. */
const LATE_GRACE_MS = 2000;
const LATE_REMEDY = "Reserve more time, or use --on-late continue.";
const NO_MANAGER = ["NO_MANAGER", "NO_TOKEN", "MANAGER_UNREACHABLE"];

export interface DeadlineFlags {
  readonly deadline?: string;
  readonly duration?: number;
  readonly tz?: string;
  readonly onLate?: "continue" | "kill";
  readonly reservation?: string;
}

const say = (message: string) => console.error(`heddle: ${message}`);

/** The address that `options` give for the manager that a job needs, if they give one. */
export function managerOf({ cluster }: RunOptions, needed: string): string | undefined {
  if (cluster === undefined || isManager(cluster)) return cluster;
  const remedy = "Start one with `heddle up`, and leave out --cluster or give its address.";
  throw new HeddleError("NO_MANAGER", `${needed}, and the ${cluster} cluster has none. ${remedy}`);
}

/** Sees to the reservation that a job runs in, and returns the options with which `connect()` uses it. */
export async function enterReservation(
  job: string,
  options: RunOptions,
  flags: DeadlineFlags,
  command: Command,
): Promise<RunOptions> {
  const { tz, reservation, onLate } = flags;
  const needed = `A job with a ${reservation === undefined ? "deadline" : "reservation"} needs a manager`;
  const explain = (error: unknown): never => {
    if (!(error instanceof ClientError && NO_MANAGER.includes(error.code))) return inZone(tz)(error);
    throw new HeddleError(error.code, `${needed}. ${error.message}`);
  };
  const wish = reservation === undefined ? wishFor(job, options, flags, command) : undefined;
  checkJob(job);
  const engine = typeof options.cluster === "string" ? kindOf(options.cluster) : undefined;
  const cluster = engine?.book ? undefined : managerOf(options, needed);
  const killIfLate = onLate && onLate === "kill";
  if (!wish) {
    try {
      const found = engine?.book ? options.cluster : findManager({ cluster }).url;
      return { ...options, killIfLate, cluster: found, reservationId: reservation };
    } catch (error) {
      return explain(error);
    }
  }

  const listener = {
    booked: (slot: Slot) => say(describeSlot(slot, tz)),
    note: (text: string) => say(zoned(text, tz)),
  };
  const held = await (engine?.book?.(wish, listener.booked) ?? bookSlot(cluster, wish, listener)).catch(explain);
  // A script that connects after its deadline would be refused the reservation.
  const unreserved = () => ({
    ...options,
    killIfLate,
    cluster: held.cluster,
    queue: held.slot.queue,
    executors: held.slot.executors,
  });
  watchDeadline(
    () => held.slot,
    flags,
    () => setRunOptions({ ...unreserved(), endsWithScript: true }),
  );
  await held.begins().catch(explain);
  const { reservationId, deadline } = held.slot;
  if (Date.now() < deadline) return { ...unreserved(), reservationId };
  if (!killIfLate) return unreserved();
  throw new HeddleError("DEADLINE_MISSED", `${lateFor(deadline, tz)}, and has not started. ${LATE_REMEDY}`);
}

const lateFor = (deadline: number, tz: string | undefined) =>
  `The job has passed its deadline, ${clockTime(deadline, tz)}`;

/** The slot that the flags and the options ask for. */
export function wishFor(
  job: string,
  options: RunOptions,
  { deadline, duration, tz }: DeadlineFlags,
  command: Command,
): Wish {
  if (deadline === undefined || duration === undefined) {
    command.error("error: give both --deadline and --duration, such as --deadline 06:00 --duration 20m");
  }
  return {
    name: basename(job),
    user: userName(),
    queue: options.queue ?? "default",
    containerResource: executorResourceOf(options),
    executors: options.executors,
    durationMs: duration,
    deadline: asUsage(command, () => parseTime(deadline, { now: Date.now(), timeZone: tz })),
  };
}

export function describeSlot(
  { reservationId, queue, executors, start, end }: Slot,
  timeZone: string | undefined,
): string {
  const seconds = Math.round((start - Date.now()) / 1000);
  return (
    `Reserved ${counted(executors, "executor")} in ${queue} for ${formatDuration(end - start)}, as ${reservationId}. ` +
    `The job starts at ${clockTime(start, timeZone)} (${seconds > 0 ? `in ${formatDuration(1000 * seconds)}` : "now"}).`
  );
}

/** The manager can end only the executors, and a late script may be busy with something else. */
function watchDeadline(slot: () => Slot, { onLate, tz }: DeadlineFlags, onPassed: () => void): void {
  const timer = setInterval(() => {
    const { deadline } = slot();
    if (Date.now() < deadline + (onLate === "kill" ? LATE_GRACE_MS : 0)) return;
    clearInterval(timer);
    onPassed();
    const late = lateFor(deadline, tz);
    if (onLate !== "kill") return say(`${late}, and its executors are no longer guaranteed.`);
    say(`${late}. ${LATE_REMEDY} [DEADLINE_MISSED]`);
    process.exit(1);
  }, 250).unref();
}
