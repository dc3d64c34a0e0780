import { allRows, isFields, type Picked, type Texts, type Vector, valuesAt } from "@heddle/storage/internal";
import { Gauge } from "../gauge.js";
import { gatherDoubles, gatherPicks, gatherShifted, textCopier } from "./gathering.js";

function withRoom<T extends Int32Array | Float64Array | Buffer>(
  array: T,
  used: number,
  needed: number,
  make: (length: number) => T,
): T {
  if (needed <= array.length) return array;
  const larger = make(Math.max(needed, 2 * array.length));
  larger.set(array.subarray(0, used));
  return larger;
}

const isPlain = (vector: Vector): boolean =>
  isFields(vector)
    ? vector.fields.every(isPlain)
    : "source" in vector
      ? isPlain(vector.source)
      : vector.kind !== "values" || vector.isPlain;

/** Collects rows of any vectors as one. Wherever their kinds differ, it holds real values. */
export class VectorBuilder {
  length = 0;
  /** The first vector, for its kind, without its content. */
  #model: Vector | undefined;
  #inner: VectorBuilder[] = [];
  #doubles = new Float64Array(0);
  /** The starts of strings, or the rows that are picked. */
  #integers = new Int32Array(0);
  #ends = new Int32Array(0);
  #used = 0;
  #bytes = Buffer.alloc(0);
  #values: unknown[] = [];
  #weight = 0;
  readonly #gauge = new Gauge();

  /** Roughly the memory that its rows take. */
  get byteLength(): number {
    const kind = this.#model?.kind;
    const own =
      kind === "text"
        ? this.#used + 8 * this.length
        : kind === "values"
          ? this.#weight
          : this.#inner.length > 0 || kind === "constant"
            ? 0
            : 8 * this.length;
    return this.#inner.reduce((bytes, inner) => bytes + inner.byteLength, own);
  }

  /** Valid until the next change. */
  get vector(): Vector {
    const model = this.#model ?? { kind: "constant", value: undefined };
    switch (model.kind) {
      case "constant":
        return model;
      case "object":
      case "array":
        return { ...model, fields: this.#inner.map(({ vector }) => vector) };
      case "picked":
        return { ...model, rows: this.#integers, source: this.#inner[0]!.vector };
      case "text":
        return {
          kind: "text",
          bytes: this.#bytes.subarray(0, this.#used),
          starts: this.#integers,
          ends: this.#ends,
        };
      case "values":
      case "lists":
        return { kind: "values", values: this.#values, isPlain: isPlain(model) };
      default:
        return { kind: model.kind, values: this.#doubles };
    }
  }

  /** Keeps its memory, for rows of the same kind. */
  clear(): void {
    this.length = this.#weight = this.#used = 0;
    this.#values = [];
    for (const inner of this.#inner) inner.clear();
  }

  append(vector: Vector, rows: Int32Array): void {
    if (rows.length === 0) return;
    if (vector.kind === "picked" && !vector.absent) this.append(vector.source, gatherPicks(vector.rows, rows));
    else this.#append(vector, rows);
  }

  #append(vector: Vector, rows: Int32Array): void {
    if (!this.#takes(vector)) this.#widen(vector);
    const [model, at, end] = [this.#model!, this.length, this.length + rows.length];
    if (model.kind === "picked") this.#appendOptional(model, vector, rows);
    else if (model.kind === "values") {
      if (!isPlain(vector)) this.#model = { ...model, isPlain: false };
      for (const value of valuesAt(vector, rows))
        this.#weight += this.#gauge.weigh(this.#values[this.#values.push(value) - 1]);
    } else if (isFields(vector))
      for (const [field, inner] of this.#inner.entries()) inner.append(vector.fields[field]!, rows);
    else if (vector.kind === "text") this.#appendTexts(vector, rows);
    else if (vector.kind !== "constant") {
      this.#doubles = withRoom(this.#doubles, at, end, (length) => new Float64Array(length));
      gatherDoubles((vector as { values: Float64Array }).values, rows, this.#doubles, at);
    }
    this.length = end;
  }

  #takes(vector: Vector): boolean {
    const model = this.#model;
    if (!model || (this.length === 0 && model.kind !== vector.kind)) return false;
    // Only its object can hold a missing field, so that must stay outermost.
    if (vector.kind === "picked" && vector.absent === "missing")
      return model.kind === "picked" && model.absent === "missing";
    if (model.kind === "values" || model.kind === "picked") return this.length > 0 || model.kind === "picked";
    if (model.kind !== vector.kind) return false;
    if (model.kind === "constant") return Object.is(model.value, (vector as typeof model).value);
    return (
      !isFields(model) ||
      (model.names.length === (vector as typeof model).names.length &&
        model.names.every((name, at) => name === (vector as typeof model).names[at]))
    );
  }

  #widen(vector: Vector): void {
    const [before, rows] = [this.vector, allRows(this.length)];
    const nothing = { kind: "constant", value: undefined } as const;
    if (vector.kind === "picked") {
      const inner = new VectorBuilder();
      inner.append(before, rows);
      [this.#model, this.#inner, this.#integers] = [
        { kind: "picked", rows: allRows(0), source: nothing, absent: vector.absent },
        [inner],
        rows.slice(),
      ];
    } else if (this.length > 0 || vector.kind === "values" || vector.kind === "lists") {
      [this.#model, this.#inner, this.length] = [{ kind: "values", values: [], isPlain: true }, [], 0];
      const values = valuesAt(before, rows);
      this.#values = values;
      for (const value of values) this.#weight += this.#gauge.weigh(value);
      [this.#model, this.length] = [
        { kind: "values", values: [], isPlain: values.length === 0 || isPlain(before) },
        values.length,
      ];
    } else {
      this.#model = isFields(vector)
        ? { ...vector, fields: [] }
        : vector.kind === "constant"
          ? vector
          : ({ kind: vector.kind } as Vector);
      this.#inner = isFields(vector) ? vector.fields.map(() => new VectorBuilder()) : [];
    }
  }

  #appendOptional({ absent }: Picked, vector: Vector, rows: Int32Array): void {
    const inner = this.#inner[0]!;
    this.#integers = withRoom(
      this.#integers,
      this.length,
      this.length + rows.length,
      (length) => new Int32Array(length),
    );
    const marks = this.#integers.subarray(this.length);
    if (vector.kind === "picked" && vector.absent === absent)
      inner.append(vector.source, gatherPicks(vector.rows, rows, marks, inner.length));
    else {
      gatherShifted(allRows(rows.length), allRows(rows.length), inner.length, marks, 0);
      inner.append(vector, rows);
    }
  }

  #appendTexts(texts: Texts, rows: Int32Array): void {
    const [at, used, size] = [this.length, this.#used, textCopier.measure(texts, rows)];
    const { offsets, span: [low, high] = [0, Number.POSITIVE_INFINITY] } = textCopier;
    // Strings that lie close together, as lines do, are copied at once with what is between them.
    const isDense = high - low <= 1.25 * size;
    this.#used += isDense ? high - low : size;
    this.#bytes = withRoom(this.#bytes, used, this.#used + 8, (length) => Buffer.allocUnsafeSlow(length));
    this.#integers = withRoom(this.#integers, at, at + rows.length, (length) => new Int32Array(length));
    this.#ends = withRoom(this.#ends, at, at + rows.length, (length) => new Int32Array(length));
    if (isDense) this.#bytes.set(texts.bytes.subarray(low, high), used);
    else textCopier.copy(texts.bytes, this.#bytes.subarray(used));
    const [picks, shift] = isDense ? [rows, used - low] : [allRows(rows.length), used];
    gatherShifted(isDense ? texts.starts : offsets, picks, shift, this.#integers, at);
    gatherShifted(isDense ? texts.ends : offsets.subarray(1), picks, shift, this.#ends, at);
  }
}

/** Longer text is left on the heap, so that offsets stay far from their limit. */
const MAX_PACKED_AT_ONCE = 2 ** 22;

/** Real values as a vector. Numbers and strings leave the heap, where the garbage collector would copy each twice. */
export function vectorOf(values: readonly unknown[]): Vector {
  if (values.every((value) => typeof value === "number")) return { kind: "number", values: new Float64Array(values) };
  if (values.every((value) => typeof value === "bigint")) {
    const doubles = new Float64Array(values.map(Number));
    if (doubles.every(Number.isSafeInteger)) return { kind: "bigint", values: doubles };
  }
  const real: Vector = { kind: "values", values, isPlain: false };
  const offsets = new Int32Array(values.length + 1);
  for (let i = 0, length = 0; i < values.length; i++) {
    const value = values[i];
    if (typeof value !== "string" || length + value.length > MAX_PACKED_AT_ONCE) return real;
    length += value.length;
    offsets[i + 1] = length;
  }
  const text = values.join("");
  const bytes = Buffer.from(text);
  if (bytes.length !== text.length) {
    for (const [i, value] of (values as readonly string[]).entries())
      offsets[i + 1] = offsets[i]! + Buffer.byteLength(value);
    // Two halves of a character, in neighbouring strings, take fewer bytes together than apart.
    if (offsets[values.length] !== bytes.length || /\p{Cs}/u.test(text)) return real;
  }
  return { kind: "text", bytes, starts: offsets, ends: offsets.subarray(1) };
}
