// A stage's compiled code. It is made when a batch first shows what types it is needed for.
import type { Columns, Need, Scan } from "@heddle/storage/internal";
import { isBlindToCopies } from "../compiler/evaluate.js";
import { compileFold, type Fold } from "../compiler/fold.js";
import { allocate, type Layout, shapeOf } from "../compiler/layout.js";
import { compileLoop, type Input, type Loop, type Outcome } from "../compiler/loop.js";
import type { Wanted } from "../compiler/needs.js";
import type { Bound, BoundStep } from "../compiler/program.js";
import { scanOf } from "../compiler/skipping.js";
import { BUILTINS } from "../plan/builtins.js";
import { type Callable, JOIN_TYPES, type JoinType, type Step } from "../plan/operators.js";
import { copierOf } from "../records/zero.js";
import { pairUp } from "./operators/pairing.js";
import type { Reduction } from "./operators/totals.js";
import { isShared, type Restored } from "./partition.js";

/** Data that keeps changing its shape is run as written, since new code starts slow. */
const MAX_SHAPES = 32;

type Steps = readonly Restored<Step>[];
export type Programs = ReadonlyMap<unknown, Bound>;

function remembered<T>(
  results: Map<string, T | undefined>,
  shape: string,
  compile: () => T | undefined,
): T | undefined {
  if (!results.has(shape) && results.size < MAX_SHAPES) results.set(shape, compile());
  return results.get(shape);
}

/** How far compiled code has taken a batch. Once `isShared`, its records cannot be made from these columns. */
export interface Progress extends Omit<Outcome, "counts"> {
  readonly counts: ArrayLike<number>;
  readonly steps: number;
  readonly isShared: boolean;
  /** It has been through every step, and is in the form that the sink takes. */
  readonly isDone: boolean;
}

/** As many of a loop's steps as can be compiled, from the first on. */
export class CompiledSteps {
  readonly #join: JoinType | undefined;
  readonly #steps: BoundStep[] = [];
  readonly #isWhole: boolean;
  readonly #loops = new Map<string, { readonly loop: Loop; readonly count: number } | undefined>();

  /** `needs` says what is observed of the records before each step, and after the last. */
  constructor(
    private readonly all: Steps,
    private readonly needs: readonly Need[],
    takesPairs: boolean,
    programs: Programs,
  ) {
    const fns = all.map((step) => ("fn" in step ? step.fn : undefined));
    this.#join = JOIN_TYPES.find((type) => BUILTINS[type] === fns[0]);
    for (const [at, { kind }] of all.entries()) {
      if (at === 0 && this.#join) continue;
      if (kind === "foreach" || (fns[at] && !programs.has(fns[at]))) break;
      const isCheck = kind === "mapValues" && fns[at] === BUILTINS.itself;
      this.#steps.push(isCheck ? { kind: "pairs" } : { kind, fn: programs.get(fns[at]) });
    }
    this.#isWhole = this.#steps.length + Number(this.#join !== undefined) === all.length;
    if (this.#isWhole && takesPairs) this.#steps.push({ kind: "pairs" });
  }

  /** What to ask of a format whose records these steps take. */
  scan(need: Need): Scan {
    return scanOf(this.#steps, need);
  }

  /** Gives a function with memory of its own, for one task. */
  start(): (batch: Columns) => Progress | undefined {
    const runners = new Map<Loop, ReturnType<Loop["start"]>>();
    const before = Number(this.#join !== undefined);
    return (batch) => {
      const input = this.#join ? pairUp(this.#join, batch) : batch;
      const shares = before > 0 || isShared(batch);
      if (!input) return undefined;
      if (this.#steps.length === 0)
        return {
          columns: input,
          origins: undefined,
          counts: [input.length],
          steps: before,
          isShared: shares,
          isDone: this.#isWhole,
        };
      const { loop, count = 0 } = this.#loopFor({ vector: input.vector, isShared: shares }) ?? {};
      if (!loop) return undefined;
      if (!runners.has(loop)) runners.set(loop, loop.start());
      const outcome = runners.get(loop)?.(input);
      const [steps, isDone] = [
        Math.min(before + count, this.all.length),
        this.#isWhole && count === this.#steps.length,
      ];
      if (!outcome) return undefined;
      const counts = before > 0 ? [input.length, ...outcome.counts] : outcome.counts;
      return { columns: outcome.columns, origins: outcome.origins, counts, steps, isShared: loop.isShared, isDone };
    };
  }

  #loopFor(input: Input) {
    return remembered(this.#loops, `${input.isShared} ${shapeOf(input.vector)}`, () => {
      for (let count = this.#steps.length; count > 0; count--) {
        const need = this.needs[Math.min(Number(this.#join !== undefined) + count, this.all.length)] ?? "all";
        const loop = compileLoop(this.#steps.slice(0, count), input, need);
        // The rest could not go on from its columns.
        if (loop)
          return loop.isShared && !(this.#isWhole && count === this.#steps.length) ? undefined : { loop, count };
      }
      return undefined;
    });
  }
}

interface Reducing {
  readonly add: Callable;
  readonly create?: Callable;
  readonly zero?: readonly [unknown];
}

export function reductionOf({ add, create, zero }: Reducing, need: Wanted, programs: Programs): Reduction {
  const fresh = zero && copierOf(zero[0]);
  const [adding, creating] = [programs.get(add), programs.get(create)];
  const reducer = adding && (creating || !create) ? { add: adding, create: creating, zero, need } : undefined;
  const folds = new Map<string, Fold | undefined>();
  return {
    add,
    create: fresh ? (value) => add(fresh(), value) : (create ?? ((value) => value)),
    isHarmless: reducer !== undefined && [adding, creating].every((bound) => !bound || isBlindToCopies(bound.program)),
    foldFor(input, before) {
      if (!reducer) return undefined;
      const keyOf = (layout: Layout | undefined) =>
        `${input.isShared} ${shapeOf(input.vector)} ${layout && shapeOf(allocate(layout, 0))}`;
      return remembered(folds, keyOf(before), () => {
        const fold = compileFold(reducer, input, before);
        // The same code serves for the totals that it has begun.
        if (fold) folds.set(keyOf(fold.layout), fold);
        return fold;
      });
    },
  };
}
