import {
  type AgentOptions,
  encodeAllocationState,
  fromAllocationState,
  type Interpreter,
  Plan,
  type Reservation,
  ReservationError,
  type SharingPolicy,
  toAllocationState,
} from "@heddle/reservations";
import { defaultCalculator, dominantCalculator } from "@heddle/resources";
import { knownDifference } from "./hadoop-differences.js";

/** With only an id, it deletes. Otherwise it submits or, if the plan holds the id, updates. */
export interface Step {
  id: number;
  user?: string;
  arrival?: number;
  deadline?: number;
  period?: number;
  interpreter?: Interpreter;
  /** Each is memory, vcores, containers, concurrency and duration. */
  stages?: number[][];
}

export interface PlanCase {
  seed: number;
  now: number;
  capacity: number[];
  stepMs: number;
  maxPeriodMs: number;
  dominant: boolean;
  agent: AgentOptions;
  policy: SharingPolicy;
  steps: Step[];
}

/** What interop/hadoop/PlanJudge.java says of a step. A piece is start, end, memory and vcores. */
export interface Outcome {
  refusal?: string;
  /** A refused update took the old reservation with it. */
  lost?: boolean;
  pieces?: number[][];
  /** The state store's record, in base64. */
  record?: string;
}

const resource = (memory: number, vcores: number) => ({ "memory-mb": memory, vcores });

export const planOf = ({ capacity, dominant, stepMs, maxPeriodMs, agent, policy }: PlanCase) =>
  new Plan({
    capacity: resource(capacity[0], capacity[1]),
    calculator: dominant ? dominantCalculator : defaultCalculator,
    maxAllocation: resource(8192, 4),
    ...{ stepMs, maxPeriodMs, agent, policy },
  });

function requestOf({ id, user, stages, ...times }: Step) {
  const stageOf = ([memory, vcores, containers, concurrency, duration]: number[]) => ({
    capability: resource(memory, vcores),
    ...{ containers, concurrency, duration },
  });
  return { id: `${id}`, user, definition: { ...times, name: "job", stages: stages.map(stageOf) } };
}

export function propose(plan: Plan, step: Step, now: number): Reservation | ReservationError {
  try {
    return plan.propose(requestOf(step), now);
  } catch (error) {
    if (error instanceof ReservationError) return error;
    throw error;
  }
}

/** As YARN keeps them: those of a recurring reservation are offsets within its period. */
export const piecesOf = (reservation: Reservation): number[][] =>
  toAllocationState(reservation)
    .allocationRequests.map(({ startTime, endTime, resource }) => [
      startTime,
      endTime,
      resource.memory,
      resource.virtualCores,
    ])
    .filter(([, , memory, vcores]) => memory || vcores);

/** The reservation that YARN made of a step, unless that holds something outside its own window. */
export function adopted(step: Step, pieces: number[][]): Reservation | undefined {
  const state = toAllocationState({ version: 1, ...requestOf(step), acceptedAt: 0, intervals: [] });
  const allocationRequests = pieces.map(([startTime, endTime, memory, virtualCores]) => ({
    ...{ startTime, endTime },
    resource: { memory, virtualCores },
  }));
  try {
    return fromAllocationState({ ...state, allocationRequests }, `${step.id}`);
  } catch (error) {
    if (error instanceof ReservationError) return undefined;
    throw error;
  }
}

export const recordOf = (reservation: Reservation): string =>
  Buffer.from(encodeAllocationState(toAllocationState(reservation))).toString("base64");

/**
 * Plays a case, and says of each request whether both `accept` it alike, both `refuse` it, or which known difference
 * shows. Otherwise the verdict starts with "unexplained". The plan follows YARN's, so that the next request is fair.
 */
export function verdicts(given: PlanCase & { outcomes: Outcome[] }): string[] {
  const plan = planOf(given);
  const found: string[] = [];
  for (const [index, step] of given.steps.entries()) {
    const [id, outcome] = [`${step.id}`, given.outcomes[index]];
    if (step.stages) {
      const ours = propose(plan, step, given.now);
      const mine = ours instanceof Error ? undefined : ours;
      const same = JSON.stringify(mine && piecesOf(mine)) === JSON.stringify(outcome.pieces);
      const theirs = outcome.pieces && adopted(step, outcome.pieces);
      const where = `seed ${given.seed}, step ${index}`;
      if (!same) found.push(knownDifference({ given, plan, step, ours, outcome, theirs }) ?? `unexplained: ${where}`);
      else if (mine && outcome.record && outcome.record !== recordOf(mine)) found.push(`unexplained record: ${where}`);
      else found.push(mine ? "accept" : "refuse");
      if (outcome.pieces && !theirs) break;
      if (theirs) plan.restore(theirs);
    }
    if ((!step.stages || outcome.lost) && plan.get(id)) plan.delete(id);
  }
  return found;
}
