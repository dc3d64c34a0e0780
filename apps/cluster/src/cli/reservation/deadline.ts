import { basename } from "node:path";
import { formatDuration, HeddleError } from "@heddle/base";
import { ClientError } from "@heddle/client";
import { findManager, userName } from "@heddle/client/protocol";
import { parseMemory } from "@heddle/resources";
import type { Command } from "commander";
import { wholeNumber } from "../flags/whole-number.js";
import { checkJob } from "../run/script.js";
import { asUsage, clockTime, inZone } from "./flags.js";
import { awaitSlot, type Slot, type Wish } from "./slot.js";
import { parseTime } from "./time.js";

/** The manager ends a late application first, so that the script can clean up. */
const LATE_GRACE_MS = 2000;
const NO_MANAGER = ["NO_MANAGER", "NO_TOKEN", "MANAGER_UNREACHABLE"];

export interface DeadlineFlags {
  readonly deadline?: string;
  readonly duration?: number;
  readonly tz?: string;
  readonly onLate?: "continue" | "kill";
  readonly reservation?: string;
}

const say = (message: string) => console.error(`heddle: ${message}`);

/** Sees to the reservation that a job runs in, and leaves in the environment what `connect()` needs to use it. */
export async function enterReservation(job: string, flags: DeadlineFlags, command: Command): Promise<void> {
  const { env } = process;
  const { tz, reservation, onLate } = flags;
  const needed = `A job with a ${reservation === undefined ? "deadline" : "reservation"} needs a manager`;
  const explain = (error: unknown): never => {
    if (!(error instanceof ClientError && NO_MANAGER.includes(error.code))) return inZone(tz)(error);
    throw new HeddleError(error.code, `${needed}. ${error.message}`);
  };
  const wish = reservation === undefined ? wishFor(job, flags, command) : undefined;
  checkJob(job);
  if (["local", "inline", "kubernetes", "slurm"].includes(env.HEDDLE_CLUSTER ?? "")) {
    const remedy = "Start one with `heddle up`, and leave out --cluster or give its address.";
    throw new HeddleError("NO_MANAGER", `${needed}, and the ${env.HEDDLE_CLUSTER} cluster has none. ${remedy}`);
  }
  if (onLate) env.HEDDLE_ON_LATE = onLate;
  if (!wish) {
    try {
      Object.assign(env, { HEDDLE_CLUSTER: findManager({}).url, HEDDLE_RESERVATION: reservation });
      return;
    } catch (error) {
      return explain(error);
    }
  }

  const { endpoint, slot } = await awaitSlot(wish, { booked: (slot) => say(describeSlot(slot, tz)), note: say }).catch(
    explain,
  );
  const { reservationId, queue, executors } = slot();
  Object.assign(env, {
    HEDDLE_CLUSTER: endpoint.url,
    HEDDLE_RESERVATION: reservationId,
    HEDDLE_QUEUE: queue,
    HEDDLE_EXECUTORS: String(executors),
  });
  watchDeadline(slot, flags);
}

/** The slot that the flags and the environment ask for. */
export function wishFor(job: string, { deadline, duration, tz }: DeadlineFlags, command: Command): Wish {
  const { env } = process;
  if (deadline === undefined || duration === undefined) {
    command.error("error: give both --deadline and --duration, such as --deadline 06:00 --duration 20m");
  }
  return {
    name: basename(job),
    user: userName(),
    queue: env.HEDDLE_QUEUE || "default",
    containerResource: { "memory-mb": parseMemory(env.HEDDLE_EXECUTOR_MEMORY || "1Gi"), vcores: 1 },
    executors: env.HEDDLE_EXECUTORS ? wholeNumber(1, 10_000)(env.HEDDLE_EXECUTORS) : undefined,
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
    `Reserved ${executors} executor${executors === 1 ? "" : "s"} in ${queue} for ${formatDuration(end - start)}, as ${reservationId}. ` +
    `The job starts at ${clockTime(start, timeZone)} (${seconds > 0 ? `in ${formatDuration(1000 * seconds)}` : "now"}).`
  );
}

/** The manager can end only the executors, and a late script may be busy with something else. */
function watchDeadline(slot: () => Slot, { onLate, tz }: DeadlineFlags): void {
  const timer = setInterval(() => {
    const { deadline } = slot();
    if (Date.now() < deadline + (onLate === "kill" ? LATE_GRACE_MS : 0)) return;
    clearInterval(timer);
    // A script that connects again from now on would be refused the reservation.
    delete process.env.HEDDLE_RESERVATION;
    const late = `The job has passed its deadline, ${clockTime(deadline, tz)}`;
    if (onLate !== "kill") return say(`${late}, and its executors are no longer guaranteed.`);
    say(`${late}. Reserve more time, or use --on-late continue. [DEADLINE_MISSED]`);
    process.exit(1);
  }, 250).unref();
}
