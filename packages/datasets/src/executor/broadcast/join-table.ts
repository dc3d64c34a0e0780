// The small side of a broadcast join, as each executor holds it.
import { decodeValue, encodeValue } from "@heddle/closures";
import { allRows, arrayOf, type Fields, isFields, picked, type Vector, valuesAt } from "@heddle/storage/internal";
import { type JoinType, keepsOneSide } from "../../plan/operators.js";
import { Kind, kindOf } from "../../records/columns/kinds.js";
import { decodeBatch } from "../../records/columns/read-column.js";
import { VectorBuilder } from "../../records/columns/vector-builder.js";
import { writeVector } from "../../records/columns/write-vector.js";
import { KeyIndex } from "../../records/keys/key-index.js";
import { KeyList, type Keys } from "../../records/keys/key-list.js";
import { Sieve } from "../../records/keys/sieve.js";
import { type Arrangement, byPartition } from "../../records/keys/sorting.js";
import { type Block, NO_KEYS } from "../shuffle/block.js";
import { keysOf } from "../shuffle/gatherers.js";
import type { ScratchFile } from "../shuffle/scratch-file.js";

const realsIn = (vector: Vector): Extract<Vector, { kind: "values" }>[] =>
  isFields(vector)
    ? vector.fields.flatMap(realsIn)
    : "source" in vector
      ? realsIn(vector.source)
      : vector.kind === "values"
        ? [vector]
        : [];

/** A plain value is a tree, in which no object occurs twice. */
function copyOfPlain(value: unknown): unknown {
  if (Object(value) !== value) return value;
  if (Array.isArray(value)) return value.map(copyOfPlain);
  if (kindOf(value) !== Kind.objects) return decodeValue(encodeValue(value));
  const copy: Record<string, unknown> = { ...(value as object) };
  for (const name in copy) copy[name] = copyOfPlain(copy[name]);
  return copy;
}

/**
 * Fills `ours` and `theirs` with the rows of the next pairings, and returns how many they are. `cursor` is the key that has
 * been reached, and how many of its matches. A key that has none gets `others` pairings, with the row -1.
 */
function fill(
  rows: Int32Array,
  numbers: Int32Array,
  { order, starts }: Arrangement,
  mostMatches: number,
  others: number,
  cursor: Int32Array,
  ours: Int32Array,
  theirs: Int32Array,
): number {
  let count = 0;
  for (let at = cursor[0]!, taken = cursor[1]!; at < rows.length; at++, taken = 0) {
    const number = numbers[at]!;
    const first = number < 0 ? 0 : starts[number]!;
    const matches = number < 0 ? others : Math.min(mostMatches, starts[number + 1]! - first);
    for (; taken < matches && count < ours.length; taken++, count++) {
      ours[count] = rows[at]!;
      theirs[count] = number < 0 ? -1 : order[first + taken]!;
    }
    cursor[1] = taken;
    if (taken < matches) break;
    cursor[0] = at + 1;
  }
  return count;
}

/** The pairings of some keys, of which there are no more than `most`. */
interface Matches {
  readonly most: number;
  /** The row on either side of each, in order, so many at a time. */
  chunks(size: number): Generator<[ours: Int32Array, theirs: Int32Array]>;
}

/** Its entries by key, with keys compared as a shuffle compares them. */
export class JoinTable {
  /** Undefined if they are on disk. */
  readonly entries: Fields | undefined;
  /** The rows of each key's entries, in the order that they came. */
  readonly #byKey: Arrangement;
  readonly isUnique: boolean;
  /** Whether any two readings of an entry would have an object in common. */
  readonly hasObjects: boolean;
  readonly #isPlain: boolean;
  readonly #index: KeyIndex;
  readonly #sieve: Sieve;
  readonly #passed = new KeyList();

  /** An entry is a pair, whose key is undefined unless `withKeys`. Given a file, they are kept there. */
  static async of(blocks: AsyncIterable<Block>, withKeys: boolean, file: ScratchFile | undefined): Promise<JoinTable> {
    const [keys, parts, positions] = [new KeyList(), [new VectorBuilder(), new VectorBuilder()], [0]];
    for await (const block of blocks) {
      const [rows, vector] = [allRows(block.end), arrayOf(withKeys ? keysOf(block) : NO_KEYS, block.values)];
      keys.gather(block.keys, rows);
      if (!file) for (const [at, part] of parts.entries()) part.append(vector.fields[at]!, rows);
      for (let row = 0; file && row < rows.length; row++) {
        writeVector(file.out, vector, Int32Array.of(row));
        positions.push(file.size);
        file.flush();
      }
    }
    file?.flush(1);
    const read = (row: number) => decodeBatch(file!.readBack(positions[row]!, positions[row + 1]!))[0];
    return new JoinTable(keys, file ? read : arrayOf(...parts.map(({ vector }) => vector)));
  }

  private constructor(
    keys: Keys,
    private readonly source: Fields | ((row: number) => unknown),
  ) {
    this.#index = new KeyIndex(keys.count);
    const { numbers } = this.#index.place(keys);
    this.isUnique = this.#index.count === keys.count;
    this.#byKey = this.isUnique
      ? { order: allRows(keys.count), starts: allRows(keys.count + 1) }
      : byPartition(keys, this.#index.count, numbers);
    this.entries = typeof source === "function" ? undefined : source;
    const reals = this.entries ? realsIn(this.entries) : [];
    this.hasObjects = reals.some(({ values }) => values.some((value) => Object(value) === value));
    this.#isPlain = reals.every(({ isPlain }) => isPlain);
    this.#sieve = new Sieve(keys.count);
    this.#sieve.add(keys);
  }

  match(keys: Keys, type: JoinType): Matches {
    const needsMatch = type === "inner" || type === "semi";
    const mostMatches = keepsOneSide(type) ? Number(needsMatch) : this.#byKey.order.length;
    const rows = needsMatch ? this.#sieve.pass(keys).slice() : allRows(keys.count);
    this.#passed.clear();
    if (rows.length < keys.count) this.#passed.gather(keys, rows);
    const numbers = this.#index.place(rows.length < keys.count ? this.#passed : keys, false).numbers.slice();
    const [byKey, { starts }] = [this.#byKey, this.#byKey];
    const count = (total: number, number: number) => total + (number < 0 ? 1 : starts[number + 1]! - starts[number]!);
    return {
      most: this.isUnique || keepsOneSide(type) ? rows.length : numbers.reduce(count, 0),
      *chunks(size) {
        for (const cursor = new Int32Array(2); cursor[0]! < rows.length; ) {
          const [ours, theirs] = [new Int32Array(size), new Int32Array(size)];
          const made = fill(rows, numbers, byKey, mostMatches, Number(!needsMatch), cursor, ours, theirs);
          yield [ours.subarray(0, made), theirs.subarray(0, made)];
        }
      },
    };
  }

  /** Real entries, of which that in row -1 is undefined. Unless they are `copies`, they may share objects. */
  *entriesAt(rows: Int32Array, copies: boolean): Generator<unknown> {
    const { source } = this;
    if (typeof source === "function") {
      for (const row of rows) yield row < 0 ? undefined : source(row);
      return;
    }
    const entries = valuesAt(picked(source, rows, "undefined"), allRows(rows.length));
    if (!copies || !this.hasObjects) yield* entries;
    else for (const entry of entries) yield this.#isPlain ? copyOfPlain(entry) : decodeValue(encodeValue(entry));
  }
}
