import { allRows, isFields, type Texts, type Vector, valuesAt, Workbench } from "@heddle/storage/internal";
import { wasm } from "../../../gen/keys.js";
import { textCopier } from "../columns/gathering.js";
import { vectorOf } from "../columns/vector-builder.js";
import { KeyList, type Keys } from "./key-list.js";
import { KeyWriter, Tag } from "./key-writer.js";

/** As in `wasm/keys/encoding.ts`. */
const Part = { literal: 0, double: 1, text: 2, boolean: 3, optional: 4 } as const;
const DOUBLE_BYTES = 10;
/** Strings are copied one by one from a buffer with more than this for each. */
const MOST_BYTES_PER_KEY = 96;
const KEPT_BYTES = 2 ** 25;

/** The bytes of a constant as an element of an array. */
function bytesOf(value: unknown): Uint8Array {
  const writer = new KeyWriter();
  writer.append([value, true]);
  const bytes = Buffer.from(writer.words.buffer, 0, 4 * writer.size).swap32();
  return bytes.subarray(1, bytes.lastIndexOf(Tag.true));
}

function textsIn(vector: Vector): Texts[] | undefined {
  if (vector.kind === "picked")
    return vector.absent && vector.absent !== "missing" ? textsIn(vector.source) : undefined;
  if (!isFields(vector))
    return vector.kind === "values" || vector.kind === "lists" ? undefined : vector.kind === "text" ? [vector] : [];
  const found = vector.fields.map(textsIn);
  return found.includes(undefined) ? undefined : (found.flat() as Texts[]);
}

const mayBeUndefined = (vector: Vector): boolean =>
  vector.kind === "picked"
    ? vector.absent !== "null" || mayBeUndefined(vector.source)
    : vector.kind === "constant" && vector.value === undefined;

/** Whether a vector's keys can be encoded without being made. None of them is then invalid. */
export const isTyped = (keys: Vector): boolean => !mayBeUndefined(keys) && textsIn(keys) !== undefined;

/** The same keys, in a vector that is typed if their values turn out to allow it. */
export function typedIfPossible(keys: Vector, count: number): Vector {
  if (keys.kind === "values") return vectorOf(keys.values.slice(0, count));
  const isNeverAbsent =
    keys.kind === "picked" && keys.absent === "undefined" && !keys.rows.subarray(0, count).includes(-1);
  return isNeverAbsent ? typedIfPossible(keys.source, count) : keys;
}

/** Encodes the keys in a vector that a compiled loop has filled, in which a row that is not absent picks itself. */
class KeyEncoder {
  readonly #list = new KeyList();
  #bench: Workbench<NonNullable<typeof wasm.functions>> | undefined;
  /** The texts that have been copied in, which may serve many batches, and where the last of them ends. */
  #texts = new WeakMap<Buffer, number>();
  #textsEnd = 0;
  #bytesPerKey = 16;

  /** The result is valid until the next call. */
  encode(keys: Vector, count: number): Keys {
    if (!isTyped(keys)) return this.#encodeEach(valuesAt(keys, allRows(count)));
    const bench = this.#withTexts(
      (textsIn(keys) ?? []).flatMap(({ bytes }) => (bytes.length <= MOST_BYTES_PER_KEY * count ? [bytes] : [])),
    );
    let fixedBytes = 8;
    const literal = (bytes: Uint8Array) => {
      fixedBytes += bytes.length;
      return [Part.literal, bench.put(bytes), bytes.length, 0];
    };
    const partsOf = (vector: Vector): number[] => {
      fixedBytes += DOUBLE_BYTES;
      switch (vector.kind) {
        case "constant":
          return literal(bytesOf(vector.value));
        case "text": {
          if (!this.#texts.has(vector.bytes)) {
            const size = textCopier.measure(vector, allRows(count));
            const [bytes, offsets] = [bench.reserve(size), bench.put(textCopier.offsets, count + 1)];
            textCopier.copy(vector.bytes, bench.bytes(bytes, size + 8));
            return [Part.text, bytes, offsets, offsets + 4];
          }
          return [
            Part.text,
            this.#texts.get(vector.bytes)!,
            bench.put(vector.starts, count),
            bench.put(vector.ends, count),
          ];
        }
        case "picked": {
          const inner = partsOf(vector.source);
          return [
            Part.optional,
            bench.put(vector.rows, count),
            Tag[vector.absent as "null"],
            inner.length / 4,
            ...inner,
          ];
        }
        case "array":
        case "object": {
          const named = (name: string) => [
            ...literal(bytesOf(name)),
            ...partsOf(vector.fields[vector.names.indexOf(name)]!),
          ];
          const fields =
            vector.kind === "array" ? vector.fields.flatMap(partsOf) : vector.names.toSorted().flatMap(named);
          return [...literal(Uint8Array.of(Tag[vector.kind])), ...fields, ...literal(Uint8Array.of(Tag.end))];
        }
        default: {
          const column = bench.put((vector as { values: Float64Array }).values, count);
          return [
            vector.kind === "boolean" ? Part.boolean : Part.double,
            column,
            vector.kind === "date" ? Tag.date : Tag.number,
            0,
          ];
        }
      }
    };
    const parts = Int32Array.from(partsOf(keys));
    const [start, offsets] = [bench.put(parts), bench.reserve(4 * count + 4)];
    for (let room = count * this.#bytesPerKey; ; room *= 2) {
      const words = bench.reserve(room + fixedBytes);
      if (!bench.run.encode(start, start + parts.byteLength, count, words, words + room, offsets)) continue;
      const ends = bench.int32s(offsets, count + 1);
      this.#bytesPerKey = 16 + Math.ceil((6 * ends[count]!) / (count || 1));
      return { count, offsets: ends, words: bench.int32s(words, ends[count]!) };
    }
  }

  #withTexts(texts: readonly Buffer[]) {
    const isStale = !this.#bench || texts.some((bytes) => !this.#texts.has(bytes));
    const bench = this.#bench && (!isStale || this.#bench.byteLength < KEPT_BYTES) ? this.#bench : new Workbench(wasm);
    this.#bench = bench;
    if (isStale) {
      bench.clear();
      this.#texts = new WeakMap([...new Set(texts)].map((bytes) => [bytes, bench.put(bytes)]));
      this.#textsEnd = bench.top;
    }
    bench.top = this.#textsEnd;
    return bench;
  }

  #encodeEach(keys: readonly unknown[]): Keys {
    const list = this.#list;
    list.clear();
    for (let i = 0; i < keys.length; i++) {
      list.append(keys[i]);
      list.commit();
    }
    return list;
  }
}

export const keyEncoder = new KeyEncoder();

/** A row for each combination of absent parts, and so for each kind of key, that a typed vector has. */
export function rowsOfEachKind(keys: Vector, count: number): Int32Array {
  const optionalsIn = (vector: Vector): Int32Array[] =>
    vector.kind === "picked"
      ? [vector.rows, ...optionalsIn(vector.source)]
      : isFields(vector)
        ? vector.fields.flatMap(optionalsIn)
        : [];
  const optionals = optionalsIn(keys);
  if (optionals.length === 0) return allRows(Math.min(count, 1));
  const firsts = new Map<number, number>();
  for (let row = 0, last = -1; row < count; row++) {
    let pattern = 0;
    for (const rows of optionals) pattern = 2 * pattern + (rows[row]! >>> 31);
    if (pattern !== last && !firsts.has(pattern)) firsts.set(pattern, row);
    last = pattern;
  }
  return Int32Array.from(firsts.values());
}
