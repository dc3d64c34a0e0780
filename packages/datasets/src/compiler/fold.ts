// A reducer as a loop that updates a vector of totals.
import type { Vector } from "@heddle/storage/internal";
import { isPrimitive } from "./captures.js";
import { Emitter, isRefusal, Refusal, ROWS_PER_CALL } from "./emitter.js";
import { evaluate } from "./evaluate.js";
import { allocate, general, type Layout, layoutOf, load, store, widen } from "./layout.js";
import type { Input } from "./loop.js";
import type { Wanted } from "./needs.js";
import type { Bound } from "./program.js";
import { Arena } from "./support/arena.js";
import { isPlainDate, known, NEVER, objectsIn, simple, type Value } from "./value.js";

const MAX_ZERO_DEPTH = 4;

/** A group's first value becomes its total by `create`, or by being added to a copy of `zero`, or as it is. */
export interface Reducer {
  readonly add: Bound;
  readonly create?: Bound;
  readonly zero?: readonly [unknown];
  /** How much of a total is observed. */
  readonly need: Wanted;
}

export interface Fold {
  readonly layout: Layout;
  /**
   * Adds the rows to the totals of their `groups`, of which `started` have one so far. Returns
   * the first row that it could not add, and has then changed nothing for that row.
   */
  run(input: Vector, groups: Int32Array, totals: Vector, started: number): number;
}

/** A total is changed in place, so whatever in it is not a number is kept as a real value. */
function steady(layout: Layout): Layout {
  if ("fields" in layout) return { ...layout, fields: layout.fields.map(steady) };
  if (layout.kind === "constant" && (layout.value === undefined || layout.value === null)) return layout;
  const { kind } = general(layout);
  if (kind === "foreign" || (layout.kind === "optional" && layout.absent === "missing")) throw new Refusal();
  return kind === "text" || kind === "lists" || kind === "optional" ? { kind: "any" } : general(layout);
}

function copyOf(out: Emitter, zero: unknown, seen = new Set<unknown>(), depth = 0): Value {
  if (isPrimitive(zero)) return known(zero);
  if (seen.has(zero) || depth > MAX_ZERO_DEPTH) throw new Refusal();
  seen.add(zero);
  if (isPlainDate(zero)) return simple("date", out.constant(zero.getTime()));
  const fields = Object.entries(zero as object).map(
    ([name, field]) => [name, copyOf(out, field, seen, depth + 1)] as const,
  );
  if (
    Array.isArray(zero) &&
    zero.constructor === Array &&
    fields.every(([name], at) => name === String(at)) &&
    fields.length === zero.length
  )
    return out.compound("array", fields);
  if (Object.getPrototypeOf(zero) !== Object.prototype || Object.hasOwn(zero as object, "then")) throw new Refusal();
  return out.compound("object", fields);
}

/** Undefined if the reducer cannot be compiled for such input. The totals keep all that `before` holds. */
export function compileFold(
  { add, create, zero, need }: Reducer,
  input: Input,
  before: Layout | undefined,
): Fold | undefined {
  const mutates = add.program.mutates || create?.program.mutates;
  if (mutates && input.isShared && !zero) return undefined;
  const row = (out: Emitter) =>
    input.isShared
      ? out.repeatedly(() => load(out, input.vector, "input", "i"))
      : load(out, input.vector, "input", "i");
  const first = (out: Emitter) =>
    zero ? evaluate(out, add, copyOf(out, zero[0]), row(out)) : create ? evaluate(out, create, row(out)) : row(out);
  const later = (out: Emitter, layout: Layout) =>
    evaluate(out, add, load(out, allocate(layout, 0), "totals", "group"), row(out));

  function layoutFor(known: Layout | undefined, total: Value): Layout {
    const objects = objectsIn(total);
    // A change to one of two references would not show in the other.
    if (mutates && (new Set(objects).size < objects.length || objects.some(({ kind }) => kind === "known")))
      throw new Refusal();
    const wider = widen(known, layoutOf(total, need));
    if (!wider) throw new Refusal();
    return steady(wider);
  }

  try {
    let layout = layoutFor(before, first(new Emitter()));
    for (let last = ""; last !== JSON.stringify(layout); ) {
      last = JSON.stringify(layout);
      layout = layoutFor(layout, later(new Emitter(), layout));
    }
    const out = new Emitter();
    const keep = (total: () => Value) => () => {
      const writes: string[] = [];
      out.repeatedly(() => store(out, layout, total(), "totals", "group", writes));
      out.line(writes.join("\n"));
      return NEVER;
    };
    out.line("try {\nfor (; i < to; i++) {\nconst group = groups[i];\narena.size = 0;");
    out.body(() =>
      out.branch(
        "(group < started)",
        keep(() => later(out, layout)),
        keep(() => first(out)),
      ),
    );
    out.line("if (group === started) started++;\n}\n} catch {}\nreached[0] = i;\nreturn started;");
    // Half way through a batch it is too late to go back to the records that these stand for.
    if (input.isShared && out.comparesObjects) return undefined;
    const run = out.finish<(arena: Arena, reached: Int32Array, ...args: Parameters<Fold["run"]>) => number>(
      "arena, reached, input, groups, totals, started",
      (call) => `for (let i = 0; i < groups.length; i += ${ROWS_PER_CALL}) {
const to = Math.min(groups.length, i + ${ROWS_PER_CALL});
started = ${call};
if (reached[0] < to) return reached[0];
}
return groups.length;`,
      "i, to",
    );
    return { layout, run: run.bind(undefined, new Arena(), new Int32Array(1)) };
  } catch (error) {
    if (isRefusal(error)) return undefined;
    throw error;
  }
}
