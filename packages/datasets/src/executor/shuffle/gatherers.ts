// Turn a merge's windows into a dataset's records.
import { allRows, arrayOf, type Batch, type Columns, picked, type Vector, valuesAt } from "@heddle/storage/internal";
import { gatherShifted } from "../../records/columns/gathering.js";
import { textsOf } from "../../records/keys/sorting.js";
import type { Tally } from "../operators/totals.js";
import { NO_KEYS, type Records } from "./block.js";
import type { Window } from "./merge.js";

const BATCH_RECORDS = 8192;

type Windows = AsyncIterable<Window>;

// One loop to a function: V8 optimises a long loop while the code after it is still unknown, and then keeps failing.
function addZero(values: Float64Array, count: number): void {
  for (let i = 0; i < count; i++) values[i]! += 0;
}

function endOfBatch(starts: Int32Array, first: number): number {
  const limit = starts[first]! + BATCH_RECORDS;
  let last = first + 1;
  while (last < starts.length - 1 && starts[last + 1]! <= limit) last++;
  return last;
}

function numberGroups(starts: Int32Array, groups: Int32Array): void {
  for (let row = 0, group = 0; row < groups.length; row++) {
    group += Number(row === starts[group + 1]);
    groups[row] = group;
  }
}

function divide(
  order: Int32Array,
  starts: Int32Array,
  boundary: number,
  lefts: Int32Array,
  leftEnds: Int32Array,
  rights: Int32Array,
  rightEnds: Int32Array,
): void {
  for (let row = 0, key = 0, left = 0; row < order.length; row++) {
    const position = order[row]!;
    key += Number(row === starts[key]);
    lefts[left] = position;
    rights[row - left] = position - boundary;
    left += (position - boundary) >>> 31;
    leftEnds[key] = left;
    rightEnds[key] = row + 1 - left;
  }
}

/** Strings are read from their encoding. -0 and 0 are one key, which is 0 whichever came first. */
export function keysOf({ originals, keys }: Records): Vector {
  if (originals.kind === "constant" && originals.value === undefined) return textsOf(keys);
  let vector = originals;
  while (vector.kind === "picked") vector = vector.source;
  if (vector.kind === "number") {
    addZero(vector.values, Math.min(keys.count, vector.values.length));
  } else if (
    vector.kind === "values" ||
    (vector.kind === "constant" && (vector.value ?? 0) === 0 && vector.value !== null)
  ) {
    const values = valuesAt(originals, allRows(keys.count));
    const texts = values.includes(undefined) ? valuesAt(textsOf(keys), allRows(keys.count)) : [];
    return {
      kind: "values",
      values: values.map((key, at) => (key === undefined ? texts[at] : key === 0 ? 0 : key)),
      isPlain: vector.kind === "constant" || vector.isPlain,
    };
  }
  return originals;
}

/** Every record by itself: its value, or its pair. */
export async function* eachRecord(windows: Windows, asPairs: boolean, wantsKeys: boolean): AsyncGenerator<Columns> {
  for await (const window of windows) {
    const records = asPairs ? arrayOf(wantsKeys ? keysOf(window) : NO_KEYS, window.values) : window.values;
    for (let first = 0; first < window.order.length; first += BATCH_RECORDS) {
      const rows = window.order.subarray(first, first + BATCH_RECORDS);
      yield { length: rows.length, vector: picked(records, rows) };
    }
  }
}

/** Makes one value of the values of each key. */
export interface Grouping {
  /** For some keys. The positions of each one's records are in `order`, from one of `starts` up to the next. */
  whole(window: Window, order: Int32Array, starts: Int32Array): Vector;
  /** For a key whose records come in parts. `add` takes one, and `end` gives the value. */
  inParts(key: unknown): { add(window: Window): void; end(): unknown };
}

/** A pair for each key. Only one window is held, so a partition can be any size. */
export async function* eachKey(windows: Windows, grouping: Grouping, wantsKeys: boolean): AsyncGenerator<Batch> {
  let open: (ReturnType<Grouping["inParts"]> & { readonly key: unknown }) | undefined;
  for await (const window of windows) {
    if (open && window.part !== "later") {
      yield [[open.key, open.end()]];
      open = undefined;
    }
    const keys = wantsKeys ? keysOf(window) : NO_KEYS;
    if (window.part) {
      const [key] = open ? [] : valuesAt(keys, allRows(1));
      open ??= { key, ...grouping.inParts(key) };
      open.add(window);
      // Nothing is ready, but the task must have its pauses.
      yield [];
      continue;
    }
    const { order, starts } = window;
    for (let first = 0, last = 0; last < starts.length - 1; first = last) {
      last = endOfBatch(starts, first);
      const [firsts, bounds] = [new Int32Array(last - first), new Int32Array(last - first + 1)];
      gatherShifted(order, starts.subarray(first, last), 0, firsts, 0);
      gatherShifted(starts.subarray(first), allRows(bounds.length), 0 - starts[first]!, bounds, 0);
      const values = grouping.whole(window, order.subarray(starts[first], starts[last]), bounds);
      yield { length: firsts.length, vector: arrayOf(picked(keys, firsts), values) };
    }
  }
  if (open) yield [[open.key, open.end()]];
}

/** `outcome` gives the value for each of the totals. */
export function combining(totals: Tally, outcome = () => totals.vector): Grouping {
  return {
    whole({ values }, order, starts) {
      const groups = new Int32Array(order.length);
      numberGroups(starts, groups);
      totals.clear();
      totals.add({ vector: picked(values, order), isShared: false }, groups, starts.length - 1);
      return outcome();
    },
    inParts() {
      totals.clear();
      return {
        add: ({ values, order }) => totals.add({ vector: values, isShared: false }, new Int32Array(order.length), 1),
        end: () => valuesAt(outcome(), allRows(1))[0],
      };
    },
  };
}

/** What holds one side's values for a key: an array, or something that moves them to disk. */
export interface Pile {
  push(value: unknown): void;
}

const listsOf = (source: Vector, rows: Int32Array, offsets: Int32Array): Vector => ({
  kind: "lists",
  starts: offsets,
  ends: offsets.subarray(1),
  source: picked(source, rows),
});

function bothSides({ values, others, boundary }: Window, order: Int32Array, starts: Int32Array): Vector {
  const [lefts, rights] = [new Int32Array(order.length), new Int32Array(order.length)];
  const [leftEnds, rightEnds] = [new Int32Array(starts.length), new Int32Array(starts.length)];
  divide(order, starts, boundary, lefts, leftEnds, rights, rightEnds);
  return arrayOf(listsOf(values, lefts, leftEnds), listsOf(others, rights, rightEnds));
}

/** An array of each key's values, or one for each of two sides. `relieve` may replace the piles of a key that has many. */
export function listing(sides: number, relieve: (key: unknown, piles: Pile[]) => void): Grouping {
  return {
    whole: (window, order, starts) =>
      sides === 1 ? listsOf(window.values, order, starts) : bothSides(window, order, starts),
    inParts(key) {
      const piles: Pile[] = Array.from({ length: sides }, () => []);
      return {
        add({ values, others, boundary, order }) {
          for (const value of valuesAt(boundary > 0 ? values : others, order))
            piles[Number(boundary === 0)]!.push(value);
          relieve(key, piles);
        },
        end: () => (sides === 1 ? piles[0] : piles),
      };
    },
  };
}
