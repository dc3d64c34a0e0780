import { formatDuration } from "@heddle/base";
import { formatResource, type Resource } from "@heddle/resources";
import { isoTime, ReservationError } from "./error.js";
import type { Field } from "./field.js";
import { LAST_TIME, LIMITS } from "./limits.js";
import type { Settings } from "./settings.js";
import { sameResource, scale } from "./skyline.js";

/** In the order of their numbers in REST and protobuf. */
export const INTERPRETERS = ["R_ANY", "R_ALL", "R_ORDER", "R_ORDER_NO_GAP"] as const;

/** Which stages are needed: any one; all; all in order; all in order with no idle time. */
export type Interpreter = (typeof INTERPRETERS)[number];

export interface Stage {
  /** One container. */
  readonly capability: Resource;
  readonly containers: number;
  /** The size of a gang: containers that must run together. It divides `containers`. */
  readonly concurrency: number;
  /** How long each gang runs without a break, in milliseconds. */
  readonly duration: number;
}

export interface Definition {
  /** Everything is placed inside `[arrival, deadline)`, in epoch milliseconds. */
  readonly arrival: number;
  readonly deadline: number;
  readonly stages: readonly Stage[];
  readonly interpreter: Interpreter;
  /** Repeats the reservation every so many milliseconds, until it is deleted. */
  readonly period?: number;
  readonly name?: string;
  /** Kept for YARN's clients. Nothing is decided by it. */
  readonly priority?: number;
}

export const INT32 = [-(2 ** 31), 2 ** 31 - 1] as const;

/** What all the containers of a stage come to. */
export const stageResource = ({ capability, containers }: Stage): Resource => scale(capability, containers);

export const isOrdered = ({ interpreter }: Definition): boolean =>
  interpreter === "R_ORDER" || interpreter === "R_ORDER_NO_GAP";

const STAGE_NUMBERS = ["containers", "concurrency", "duration"] as const;

const sameStage = (a: Stage, b: Stage | undefined): boolean =>
  b !== undefined && STAGE_NUMBERS.every((key) => a[key] === b[key]) && sameResource(a.capability, b.capability);

/** Equal apart from priority, as YARN compares them. */
export const sameDefinition = (a: Definition, b: Definition): boolean =>
  (["arrival", "deadline", "interpreter", "period", "name"] as const).every((key) => a[key] === b[key]) &&
  a.stages.length === b.stages.length &&
  a.stages.every((stage, index) => sameStage(stage, b.stages[index]));

export const roundUp = (time: number, step: number): number => Math.ceil(time / step) * step;
export const roundDown = (time: number, step: number): number => Math.floor(time / step) * step;

/** The stages in a list, refused before any is read if there are too many. */
export function stageFields(list: Field): Field[] {
  const count = Array.isArray(list.value) ? list.value.length : 1;
  if (count <= LIMITS.stages) return list.list();
  throw new ReservationError("TOO_LARGE", `The request has ${count} stages. Split it: the limit is ${LIMITS.stages}.`);
}

/** Checks the types, and gives a copy in which what means nothing is left out. */
export function readDefinition(field: Field): Definition {
  const period = field.get("period").or(0).integer(0, LAST_TIME);
  const name = field.get("name").or("").text();
  const priority = field
    .get("priority")
    .or(0)
    .integer(...INT32);
  return {
    arrival: field.get("arrival").time(),
    deadline: field.get("deadline").time(),
    stages: stageFields(field.get("stages")).map((stage) => ({
      capability: stage.get("capability").resource(),
      containers: stage.get("containers").integer(...INT32),
      concurrency: stage.get("concurrency").integer(...INT32),
      duration: stage.get("duration").integer(-LAST_TIME, LAST_TIME),
    })),
    interpreter: field.get("interpreter").oneOf(INTERPRETERS),
    ...(period > 0 && { period }),
    ...(name !== "" && { name }),
    ...(priority !== 0 && { priority }),
  };
}

/** Throws if a definition is wrong whatever the plan holds. */
export function checkDefinition(definition: Definition, { maxPeriodMs }: Settings, now: number): void {
  const { arrival, deadline, stages, period } = definition;
  const invalid = (message: string) => new ReservationError("INVALID_DEFINITION", message);
  const tooLarge = (message: string) => new ReservationError("TOO_LARGE", message);
  if (deadline <= now) throw invalid(`The deadline, ${isoTime(deadline)}, has passed. Give a later one.`);
  if (stages.length === 0) throw invalid("The request has no stages. Give at least one.");
  const window = deadline - arrival;
  if (window > LIMITS.windowMs) {
    throw tooLarge(`The arrival, ${isoTime(arrival)}, is over 366 days before the deadline. Bring them closer.`);
  }
  const gangs = stages.reduce((total, stage) => total + gangsOf(stage), 0);
  if (gangs > LIMITS.gangs) {
    throw tooLarge(
      `The request has ${gangs} sets of containers that run together. Raise its concurrency, or split it: the limit is ${LIMITS.gangs}.`,
    );
  }
  if (period === undefined) return;
  const must = `The period, ${formatDuration(period)}, must`;
  if (period < window) {
    throw invalid(`${must} be at least the ${formatDuration(roundUp(window, 1000))} from arrival to deadline.`);
  }
  if (maxPeriodMs % period !== 0) {
    throw invalid(`${must} divide the plan's longest period, ${formatDuration(maxPeriodMs)}.`);
  }
  if (maxPeriodMs / period > LIMITS.occurrences) {
    throw tooLarge(`${must} be at least ${formatDuration(Math.ceil(maxPeriodMs / LIMITS.occurrences))}.`);
  }
}

export const gangsOf = ({ containers, concurrency }: Stage): number =>
  containers > 0 && concurrency > 0 ? Math.floor(containers / concurrency) : 0;

/** What is wrong with a stage, if anything. Agents ask on reaching it, so an alternative that is never tried may be wrong. */
export function stageFault(stage: Stage, { calculator, capacity, maxAllocation }: Settings): string | undefined {
  const { capability, containers, concurrency, duration } = stage;
  if (concurrency < 1) return `has a concurrency (containers at once) of ${concurrency}. It must be at least 1`;
  if (containers < 1) return `has ${containers} containers. It needs at least 1`;
  if (containers % concurrency !== 0) {
    return `has ${containers} containers, which is not a multiple of its concurrency (containers at once), ${concurrency}`;
  }
  if (duration < 1)
    return `has a duration of ${duration < 0 ? "-" : ""}${formatDuration(Math.abs(duration))}. It must be above zero`;
  if (maxAllocation && calculator.compare(capacity, capability, maxAllocation) > 0) {
    return `has containers of ${formatResource(capability)}. The largest allowed is ${formatResource(maxAllocation)}`;
  }
  return undefined;
}
