import { HeddleError } from "@heddle/base";
import { callerPlace, type Place } from "@heddle/closures";
import { lineageOf } from "./graph.js";
import {
  type Builtin,
  type Code,
  type Combiner,
  codeOf,
  isShuffle,
  isStep,
  type Label,
  type Logical,
  type Step,
} from "./operators.js";

export const MAX_FUSED_STEPS = 32;
/** Well within an executor's call stack. */
const MAX_DEPTH = 1000;

/** A dataset, as its user described it. It never changes, but that `memoize` replaces its input once. */
export interface Plan extends Label {
  readonly operator: Logical;
  readonly inputs: readonly Plan[];
  /** How deep an executor would recurse to compute it. */
  readonly depth: number;
  /** The user's call that made it. */
  readonly place?: Place;
}

let lastId = 0;

/** An action makes some of its plans after it has waited, when only the first of them still knows where it was called. */
function placeOf(name: string, [input]: readonly Plan[]): Place | undefined {
  const place = callerPlace();
  return (!place || place.isAwait) && input?.name === name ? input.place : place;
}

export function planOf(name: string, operator: Logical, inputs: readonly Plan[] = []): Plan {
  const levels = isStep(operator) ? 1 / MAX_FUSED_STEPS : isShuffle(operator) ? 2 : 1;
  const depth = levels + inputs.reduce((deepest, input) => Math.max(deepest, input.depth), 0);
  if (depth <= MAX_DEPTH) return { id: ++lastId, name, operator, inputs, depth, place: placeOf(name, inputs) };
  const message = "This dataset's lineage is too deep. Cut it with checkpoint() now and then.";
  throw new HeddleError("LINEAGE_TOO_DEEP", message);
}

export const builtin = (builtin: Builtin["builtin"]): Builtin => ({ builtin });

/** Operators one after another, all for the method `name`. */
export const extend = (input: Plan, name: string, ...operators: Logical[]): Plan =>
  operators.reduce((plan, operator) => planOf(name, operator, [plan]), input);

/** Passes pairs on, and refuses anything else. */
export const PAIRS: Step = { kind: "mapValues", fn: builtin("itself") };

export const KEEP_FIRST: Combiner = { add: builtin("keepFirst"), merge: builtin("keepFirst") };

/** The code that a process must have restored to decode a dataset's records. */
export const classesOf = (plan: Plan, counts = (code: Code) => code.carriesClasses): Code[] =>
  lineageOf(plan)
    .flatMap(({ operator }) => {
      if (operator.kind === "parallelize") return operator.slices;
      return [...codeOf(operator), ...((operator.kind === "read" && operator.inherited?.classes) || [])];
    })
    .filter(counts);
