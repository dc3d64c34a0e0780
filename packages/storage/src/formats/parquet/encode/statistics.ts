import type { Statistics } from "hyparquet/src/types.js";
import type { SchemaElement } from "hyparquet-writer";
import { bench, copyOf, type Span } from "./bench.js";

type Extreme = number | bigint | Uint8Array;

/** The library shortens a bound only when the file ends, and until then it is kept. */
const LONGEST_KEPT = 1024;

const NUMERIC = {
  BOOLEAN: ["extremeInt32s", Int32Array],
  INT32: ["extremeInt32s", Int32Array],
  INT64: ["extremeInt64s", BigInt64Array],
  FLOAT: ["extremeFloats", Float32Array],
  DOUBLE: ["extremeDoubles", Float64Array],
} as const;

const precedes = (a: Extreme, b: Extreme) =>
  a instanceof Uint8Array ? Buffer.compare(a, b as Uint8Array) < 0 : a < (b as typeof a);

const isUnsigned = ({ converted_type: converted }: SchemaElement) => converted?.startsWith("UINT") === true;
const isUnordered = ({ type, converted_type: converted }: SchemaElement) =>
  type === "FIXED_LEN_BYTE_ARRAY" && converted !== "DECIMAL";

/** Whether its values are in the order of signed numbers, or of text, which is how bounds are found. */
export const isPlainlyOrdered = (element: SchemaElement): boolean => !isUnsigned(element) && !isUnordered(element);

/** Gathers the statistics of a chunk, page by page. */
export class Extremes {
  nulls = 0;
  readonly isFloating: boolean;
  #nans = 0;
  #min: Extreme | undefined;
  #max: Extreme | undefined;

  constructor(private readonly element: SchemaElement) {
    this.isFloating = element.type === "FLOAT" || element.type === "DOUBLE";
  }

  add(values: Span): void {
    if (values.length === 0 || isUnordered(this.element)) return;
    const [min, max] = this.#find(values);
    // Of nothing but NaN, the least is above the greatest.
    if (precedes(max!, min!)) return;
    if (this.#min === undefined || precedes(min!, this.#min)) this.#min = min;
    if (this.#max === undefined || precedes(this.#max, max!)) this.#max = max;
  }

  statistics(): Statistics & { nan_count?: bigint } {
    const [min, max, null_count] = [this.#min, this.#max, BigInt(this.nulls)];
    if ([min, max].some((bound) => bound instanceof Uint8Array && bound.length > LONGEST_KEPT)) return { null_count };
    // Both orders agree unless some values have their highest bit and some have not.
    if (isUnsigned(this.element) && Number(min) < 0 && Number(max) >= 0) return { null_count };
    // The library would take a number for a decimal's value, and scale it again.
    if (this.element.converted_type === "DECIMAL" && typeof min === "number")
      return { min_value: BigInt(min), max_value: BigInt(max as number), null_count };
    if (!this.isFloating) return { min_value: min, max_value: max, null_count };
    // Spark sorts NaN above all numbers, and would skip it by a maximum that leaves it out.
    if (this.#nans > 0) return { null_count, nan_count: BigInt(this.#nans) };
    // The specification has each zero stand for both.
    return {
      min_value: min === 0 ? -0 : min,
      max_value: max === 0 ? 0 : max,
      null_count,
      nan_count: 0n,
    };
  }

  #find({ at, length }: Span): Extreme[] {
    const { type, type_length: width = 0 } = this.element;
    const to = bench.reserve(16);
    if (type !== "BYTE_ARRAY" && type !== "FIXED_LEN_BYTE_ARRAY") {
      const [find, View] = NUMERIC[type as keyof typeof NUMERIC];
      this.#nans += bench.run[find](at, at + length, to);
      return [...new View(bench.bytes(to, 0).buffer as ArrayBuffer, to, 2)];
    }
    bench.run.extremeBytes(at, at + length, to, width);
    return Array.from(bench.int32s(to, 2), (found) =>
      width > 0
        ? BigInt.asIntN(8 * width, BigInt(`0x${bench.bytes(found, width).toString("hex")}`))
        : copyOf({ at: found + 4, length: bench.bytes(found, 4).readUInt32LE() }),
    );
  }
}
