import { HeddleError } from "@heddle/base";
import { type Definition, type Interval, ReservationError } from "@heddle/reservations";
import type { Command } from "commander";
import { readCase } from "./case-file.js";
import { asUsage } from "./flags.js";
import { describePlacement, describeRefusal } from "./outcome.js";
import { parseTime, parseTimeZone } from "./time.js";

export interface PlanFlags {
  readonly arrival?: string;
  readonly deadline?: string;
  readonly duration?: number;
  readonly tz?: string;
  readonly json?: true;
}

function withFlags(definition: Definition, flags: PlanFlags, now: number): Definition {
  const context = { now, timeZone: parseTimeZone(flags.tz) };
  const arrival = flags.arrival === undefined ? definition.arrival : parseTime(flags.arrival, context);
  const after = Math.max(arrival, now);
  return {
    ...definition,
    arrival,
    deadline: flags.deadline === undefined ? definition.deadline : parseTime(flags.deadline, { ...context, after }),
    stages: definition.stages.map((stage) => ({ ...stage, duration: flags.duration ?? stage.duration })),
  };
}

/** Tries a file's request on its plan, prints the outcome, and throws if that is a refusal. */
export async function planCase(file: string, flags: PlanFlags, command: Command): Promise<void> {
  const { plan, request } = await readCase(file);
  const definition = asUsage(command, () => withFlags(request.definition, flags, Date.now()));
  const draw = (intervals: readonly Interval[]) => describePlacement(plan, definition, intervals, flags.tz);
  try {
    // The clock stands at 0, so that a case gives the same answer after its deadline has passed.
    const { intervals } = plan.propose({ ...request, definition }, 0);
    console.log(flags.json ? JSON.stringify({ accepted: true, intervals }) : draw(intervals));
  } catch (error) {
    if (!(error instanceof ReservationError)) throw error;
    if (flags.json) console.log(JSON.stringify({ accepted: false }));
    else if (error.refusal) console.log(draw([]));
    throw error.refusal ? new HeddleError(error.code, describeRefusal(error.refusal, flags.tz)) : error;
  }
}
