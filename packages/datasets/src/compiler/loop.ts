// Steps as one loop from a vector to a vector.
import type { Columns, Need, Vector } from "@heddle/storage/internal";
import { Emitter, isRefusal, Refusal, ROWS_PER_CALL } from "./emitter.js";
import { evaluate, iterate } from "./evaluate.js";
import { allocate, BUILT, filled, type Layout, layoutOf, load, store, unpicked, widen } from "./layout.js";
import { get } from "./operators.js";
import { type BoundStep, changesCount } from "./program.js";
import { Arena } from "./support/arena.js";
import { TextBuilder } from "./support/text.js";
import { alternativesOf, isCompound, known, NEVER, objectsIn, simple, type Value } from "./value.js";

/** A batch that grows beyond this is made one record at a time. */
const MAX_ROWS = 2 ** 21;
/** Those of a loop that has nothing to do for a record. */
const IDLE_LINES = 3;

/** What a loop is compiled for. */
export interface Input {
  readonly vector: Vector;
  /** Its real records would share objects, as those of a join do. */
  readonly isShared: boolean;
}

export interface Loop {
  /** Its real records would share objects, with each other or with what was captured. Copies of them are no substitute. */
  readonly isShared: boolean;
  /** Each run has memory of its own. Its result is undefined for a batch that must go through the functions as written. */
  start(): (input: Columns) => Outcome | undefined;
}

/** Valid until the next batch. */
export interface Outcome {
  readonly columns: Columns;
  /** The row that each record came from, unless that is its own. */
  readonly origins: Int32Array | undefined;
  /** How many records each step has given, if it changes their number. */
  readonly counts: Int32Array;
}

/** `origins` gets the row that each record came from. Undefined if there are more records than `capacity`. */
type Fill = (
  input: Vector,
  length: number,
  output: Vector,
  origins: Int32Array,
  capacity: number,
  texts: TextBuilder,
  arena: Arena,
  counts: Int32Array,
) => Columns | undefined;

/** Keys are encoded from columns that hold their own rows. */
const withOwnKeys = (pair: Layout, keepsRows: boolean): Layout =>
  "fields" in pair ? { ...pair, fields: pair.fields.with(0, unpicked(pair.fields[0]!, keepsRows)) } : pair;

const holdsReal = (layout: Layout): boolean =>
  "fields" in layout
    ? layout.fields.some(holdsReal)
    : layout.kind === "optional"
      ? holdsReal(layout.inner)
      : layout.kind === "any";

function writeSteps(
  out: Emitter,
  steps: readonly BoundStep[],
  input: Input,
  isTrial: boolean,
  emit: (record: Value, shared: Value[]) => void,
): void {
  function asPair(record: Value, write: (key: Value, value: Value) => void): void {
    out.each(record, (pair) => {
      if (!["array", "list", "any"].includes(pair.kind)) return void out.fail();
      const length = out.real(get(out, iterate(out, pair), known("length")));
      out.fail(length === "(2)" ? "false" : `${length} !== 2`);
      write(get(out, pair, known(0)), get(out, pair, known(1)));
    });
  }

  /** `repeated` is what every item's record will hold. */
  function expand(result: Value, repeated: Value[], write: (item: Value, shared: Value[]) => void): void {
    out.each(result, (alternative) => {
      const list = iterate(out, alternative);
      if (isCompound(list)) {
        const objects = objectsIn(list);
        const twice = objects.filter((object, at) => objects.indexOf(object) < at);
        for (const item of list.fields.values())
          out.repeatedly(() => write(item, list.fields.size > 1 ? [...repeated, ...twice] : twice));
      } else if (list.kind === "list") {
        // What two readings of an item have in common is in every item.
        out.loop(list.length, (index) =>
          write(list.at(index), [...repeated, ...(isTrial ? objectsIn(list.at(index)) : [])]),
        );
      } else
        out.loop(`${out.real(list)}.length`, (index) => write(simple("any", `${out.real(list)}[${index}]`), repeated));
    });
  }

  // What the last of them gives is what the loop does.
  const counted = steps.flatMap((step, at) => (changesCount(step) ? at : [])).slice(0, -1);

  function run(at: number, record: Value, shared: Value[]): void {
    const step = steps[at];
    if (record === NEVER) return;
    const next = (value: Value, more: Value[] = []) => {
      if (counted.includes(at)) out.line(`count${at}++;`);
      run(at + 1, value, [...shared, ...more]);
    };
    const call = (argument: Value) => {
      // A profile charges the laying out of a summary's values to the line of its key, and not to that of the last value.
      if (steps[at - 1]?.kind === "thenBy")
        out.position = steps.slice(0, at).findLast(({ kind }) => kind === "keyBy")?.fn?.position;
      const result = evaluate(out, step!.fn!, argument);
      // It would be awaited if it had a `then`.
      if (alternativesOf(result).some(({ kind }) => kind === "foreign")) throw new Refusal();
      return result;
    };
    const writers: Record<BoundStep["kind"], () => void> = {
      map: () => next(call(record)),
      filter: () => out.only(out.truth(call(record)), () => next(record)),
      keyBy: () => next(out.array(call(record), record)),
      thenBy: () => asPair(record, (key, value) => next(out.array(out.array(key, call(value)), value))),
      flatMap: () => expand(call(record), [], next),
      keys: () => asPair(record, (key) => next(key)),
      values: () => asPair(record, (_, value) => next(value)),
      pairs: () => asPair(record, (key, value) => next(out.array(key, value))),
      mapValues: () => asPair(record, (key, value) => next(out.array(key, call(value)))),
      flatMapValues: () =>
        asPair(record, (key, value) =>
          expand(call(value), objectsIn(key), (item, more) => next(out.array(key, item), more)),
        ),
    };
    if (step) writers[step.kind]();
    else emit(record, shared);
  }

  out.line(`${counted.map((at) => `let count${at} = 0;`).join("")}for (let i = from; i < to; i++) {\narena.size = 0;`);
  out.body(() => {
    const read = () => load(out, input.vector, "input", "i", (column) => column);
    run(0, input.isShared ? out.repeatedly(read) : read(), []);
  });
  out.line(`}\n${counted.map((at) => `counts[${at}] += count${at};`).join("")}return n;`);
}

/** Undefined if the steps cannot be compiled for such input. Only what is needed of their records is kept. */
export function compileLoop(steps: readonly BoundStep[], input: Input, need: Need): Loop | undefined {
  try {
    // Records may come out in several places, so one pass finds a layout that holds them all.
    let found: Layout | undefined;
    let isShared = input.isShared;
    const trial = new Emitter();
    const emitted: Value[] = [];
    writeSteps(trial, steps, input, true, (record, shared) => {
      found = widen(found, layoutOf(record, need, trial.columns));
      const objects = objectsIn(record);
      isShared ||= objects.some(
        (object, at) => objects.indexOf(object) < at || object.kind === "known" || shared.includes(object),
      );
      emitted.push(...objects);
    });
    const keepsRows = !steps.some(changesCount);
    const isPair = steps.at(-1)?.kind === "pairs";
    const layout = found
      ? isPair
        ? withOwnKeys(found, keepsRows)
        : found
      : ({ kind: "constant", value: undefined } as const);
    const { boxed, elements } = trial;
    isShared ||=
      elements.length > 0 &&
      (holdsReal(layout) || emitted.some((object) => object.kind === "list" || elements.includes(object)));
    if (holdsReal(layout)) {
      isShared ||= steps.some(({ fn }) => fn?.captured.length);
      isShared ||= boxed.some((object, at) => boxed.indexOf(object) < at || emitted.includes(object));
    }
    const out = new Emitter(trial);
    writeSteps(out, steps, input, false, (record) => {
      if (!keepsRows) out.line("if (n === capacity) return -1;");
      store(out, layout, record, "output", keepsRows ? "i" : "n");
      if (!keepsRows) out.line("origins[n++] = i;");
    });
    const isIdle = keepsRows && out.lineCount === IDLE_LINES;
    const fill = out.finish<Fill>(
      "input, length, output, origins, capacity, texts, arena, counts",
      (call) => `let n = ${keepsRows ? "length" : 0};
for (let from = 0; from < ${isIdle ? 0 : "length"}; from += ${ROWS_PER_CALL}) {
const to = Math.min(length, from + ${ROWS_PER_CALL});
if ((n = ${call}) < 0) return undefined;
}
const built = ${BUILT};
const kept = (source) => (${keepsRows ? "source" : '{ kind: "picked", rows: origins, source }'});
return { length: n, vector: ${filled(layout, "output")} };`,
      "from, to, n",
    );
    return { isShared, start: () => runner(layout, fill, steps) };
  } catch (error) {
    if (isRefusal(error)) return undefined;
    throw error;
  }
}

function runner(layout: Layout, fill: Fill, steps: readonly BoundStep[]) {
  const [texts, arena, counts] = [new TextBuilder(), new Arena(), new Int32Array(steps.length)];
  const lastToCount = steps.findLastIndex(changesCount);
  let [capacity, output, origins] = [0, allocate(layout, 0), new Int32Array(0)];
  return ({ vector, length }: Columns): Outcome | undefined => {
    // The steps have no effects, so a batch can be run again: with more room, or as written to raise its error.
    for (let wanted = length; wanted <= MAX_ROWS; wanted = 4 * capacity) {
      if (wanted > capacity) [capacity, output, origins] = [wanted, allocate(layout, wanted), new Int32Array(wanted)];
      texts.size = 0;
      counts.fill(0);
      try {
        const columns = fill(vector, length, output, origins, capacity, texts, arena, counts);
        if (!columns) continue;
        if (lastToCount < 0) return { columns, origins: undefined, counts };
        counts[lastToCount] = columns.length;
        return { columns, origins: origins.subarray(0, columns.length), counts };
      } catch {
        break;
      }
    }
    return undefined;
  };
}
