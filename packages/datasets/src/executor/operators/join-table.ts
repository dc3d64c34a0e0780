// The small side of a broadcast join, as each executor holds it.
import { decodeValue, encodeValue } from "@heddle/closures";
import { allRows, arrayOf, isFields, type Vector, valuesAt } from "@heddle/storage/internal";
import { Kind, kindOf } from "../../records/columns/kinds.js";
import { decodeBatch } from "../../records/columns/read-column.js";
import { VectorBuilder } from "../../records/columns/vector-builder.js";
import { writeVector } from "../../records/columns/write-vector.js";
import { KeyIndex } from "../../records/keys/key-index.js";
import { KeyList, type Keys } from "../../records/keys/key-list.js";
import { Sieve } from "../../records/keys/sieve.js";
import { type Arrangement, byPartition } from "../../records/keys/sorting.js";
import type { Block } from "../shuffle/block.js";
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

/** Its entries by key, with keys compared as a shuffle compares them. */
export class JoinTable {
  /** Undefined if they are on disk. */
  readonly entries: Vector | undefined;
  /** The rows of each key's entries, in the order that they came. */
  readonly byKey: Arrangement;
  /** The most entries that one key has, and at least 1. */
  readonly mostMatches: number;
  /** Whether any two readings of an entry would have an object in common. */
  readonly hasObjects: boolean;
  readonly #isPlain: boolean;
  readonly #index: KeyIndex;
  readonly #sieve: Sieve;
  readonly #passed = new KeyList();

  /** An entry is a value, or `withKeys` a pair. Given a file, they are kept there. */
  static async of(blocks: AsyncIterable<Block>, withKeys: boolean, file: ScratchFile | undefined): Promise<JoinTable> {
    const [keys, entries, positions] = [new KeyList(), new VectorBuilder(), [0]];
    for await (const block of blocks) {
      const [rows, vector] = [allRows(block.end), withKeys ? arrayOf(keysOf(block), block.values) : block.values];
      keys.gather(block.keys, rows);
      if (!file) entries.append(vector, rows);
      for (let row = 0; file && row < rows.length; row++) {
        writeVector(file.out, vector, Int32Array.of(row));
        positions.push(file.size);
        file.flush();
      }
    }
    file?.flush(1);
    const read = (row: number) => decodeBatch(file!.readBack(positions[row]!, positions[row + 1]!))[0];
    return new JoinTable(keys, file ? read : entries.vector);
  }

  private constructor(
    keys: Keys,
    private readonly source: Vector | ((row: number) => unknown),
  ) {
    this.#index = new KeyIndex(keys.count);
    const { numbers } = this.#index.place(keys);
    const isUnique = this.#index.count === keys.count;
    this.byKey = isUnique
      ? { order: allRows(keys.count), starts: allRows(keys.count + 1) }
      : byPartition(keys, this.#index.count, numbers);
    const { starts } = this.byKey;
    this.mostMatches = isUnique ? 1 : starts.reduce((most, start, at) => Math.max(most, start - (starts[at - 1] ?? 0)));
    this.entries = typeof source === "function" ? undefined : source;
    const reals = this.entries ? realsIn(this.entries) : [];
    this.hasObjects = reals.some(({ values }) => values.some((value) => Object(value) === value));
    this.#isPlain = reals.every(({ isPlain }) => isPlain);
    this.#sieve = new Sieve(keys.count);
    this.#sieve.add(keys);
  }

  /** The positions of the keys that may be in it, and for each of those its number in `byKey`, or -1. */
  find(keys: Keys, isOuter: boolean): { rows: Int32Array; numbers: Int32Array } {
    const rows = isOuter ? allRows(keys.count) : this.#sieve.pass(keys);
    if (rows.length === keys.count) return { rows, numbers: this.#index.place(keys, false).numbers };
    this.#passed.clear();
    this.#passed.gather(keys, rows);
    return { rows, numbers: this.#index.place(this.#passed, false).numbers };
  }

  /** Real entries, of which that in row -1 is undefined. Unless they are `copies`, they may share objects. */
  *entriesAt(rows: Int32Array, copies: boolean): Generator<unknown> {
    const { source } = this;
    if (typeof source === "function") {
      for (const row of rows) yield row < 0 ? undefined : source(row);
      return;
    }
    const entries = valuesAt({ kind: "picked", rows, source, absent: "undefined" }, allRows(rows.length));
    if (!copies || !this.hasObjects) yield* entries;
    else for (const entry of entries) yield this.#isPlain ? copyOfPlain(entry) : decodeValue(encodeValue(entry));
  }
}
