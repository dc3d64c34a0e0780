import type { Functions } from "../../../gen/json.js";
import type { RawCells } from "../../schema/cells.js";
import { type LargeIntegers, parseEveryDigit, parseJson } from "../../values/json.js";
import { Decoder } from "../../vectors/records.js";
import type { Fields, Vector } from "../../vectors/vector.js";
import type { Workbench } from "../../vectors/workbench.js";
import { type Slot, Tag } from "./slots.js";

/** For each row, a slot has a double, a start, an end and a tag. */
export const CELL_BYTES = 17;
/** For each row, a slot may need two picks: one for nulls, and one for missing keys. */
export const PICK_BYTES = 8;

/** What wasm/json.ts has taken out of a block, and where. */
export interface Taken {
  readonly source: Buffer;
  readonly texts: Buffer;
  readonly length: number;
  readonly capacity: number;
  readonly cells: number;
  readonly picks: number;
}

const NULLS: Vector = { kind: "constant", value: null };

/** Makes vectors of what the slots hold for one block. */
export class Cells {
  constructor(
    private readonly bench: Workbench<Functions>,
    private readonly taken: Taken,
    private readonly largeIntegers: LargeIntegers,
  ) {}

  get length(): number {
    return this.taken.length;
  }

  /** Where each row's line starts in the block. */
  get lineStarts(): Int32Array {
    return this.#starts({ index: 0 });
  }

  /** For a schema, from a scan that has kept every number's digits. `missing` is for the objects that lack the field. */
  raw(slot: Slot, areNumerals: boolean, missing: unknown): RawCells {
    const all = this.bench.run.survey(slot.index);
    const [tags, numbers, starts, ends] = this.#arrays(slot);
    const { texts, source, length } = this.taken;
    const writtenTag = areNumerals ? Tag.digits : Tag.text;
    return {
      kind: "raw",
      isText: false,
      written: { kind: "text", bytes: texts, starts, ends },
      areNumerals,
      writtenUntil(from) {
        let row = all === writtenTag ? length : from;
        while (row < length && tags[row] === writtenTag) row++;
        return row;
      },
      valueAt(row) {
        const tag = tags[row];
        if (tag === Tag.missing || tag === Tag.null) return tag === Tag.null ? null : missing;
        if (tag === Tag.boolean) return numbers[row] === 1;
        const text = Decoder.of(tag === Tag.source ? source : texts).string(starts[row]!, ends[row]!);
        return tag === Tag.text ? text : parseEveryDigit(text);
      },
    };
  }

  /** `defaults` are for the objects that lack a field. */
  objects({ inner = [] }: Slot, defaults?: ReadonlyMap<string, unknown>): Fields {
    const fields = inner.map((slot) => this.#vector(slot, defaults?.get(slot.name)));
    return { kind: "object", names: inner.map(({ name }) => name), fields };
  }

  #vector(slot: Slot, fallback: unknown): Vector {
    const tags = this.bench.run.survey(slot.index);
    if (tags & Tag.digits) this.#convertDigits(slot);
    if (fallback !== undefined && tags & Tag.missing)
      return tags === Tag.missing ? { kind: "constant", value: fallback } : this.#values(slot, fallback);
    slot.learn(tags);
    const present = this.#present(slot);
    const holdsNulls = slot.type === Tag.null || slot.type === Tag.source;
    const nullable = slot.isNullable && !holdsNulls ? this.#picked(slot, "null", present) : present;
    return slot.isOptional ? this.#picked(slot, "missing", nullable) : nullable;
  }

  #present(slot: Slot): Vector {
    switch (slot.type) {
      case Tag.null:
        return NULLS;
      case Tag.boolean:
        return { kind: "boolean", values: this.#numbers(slot) };
      case Tag.number:
        return { kind: "number", values: this.#numbers(slot) };
      case Tag.text:
        return { kind: "text", bytes: this.taken.texts, starts: this.#starts(slot), ends: this.#ends(slot) };
      case Tag.object:
        return this.objects(slot);
      default:
        return this.#values(slot, null);
    }
  }

  #picked({ index }: Slot, absent: "null" | "missing", source: Vector): Vector {
    const { picks, capacity, length } = this.taken;
    const at = picks + capacity * (PICK_BYTES * index + (absent === "null" ? 0 : 4));
    this.bench.run.pickWithout(index, Tag[absent], at);
    return { kind: "picked", rows: this.bench.int32s(at, length), source, absent };
  }

  #convertDigits(slot: Slot): void {
    const [tags, numbers, starts, ends] = this.#arrays(slot);
    const texts = Decoder.of(this.taken.texts);
    for (let row = 0; row < tags.length; row++)
      if (tags[row] === Tag.digits) numbers[row] = Number(texts.string(starts[row]!, ends[row]!));
  }

  #values(slot: Slot, missing: unknown): Vector {
    const [tags, numbers, starts, ends] = this.#arrays(slot);
    const [texts, source] = [Decoder.of(this.taken.texts), Decoder.of(this.taken.source)];
    const isUnparsed = (row: number) => tags[row] === Tag.source || tags[row] === Tag.object;
    const unparsed: string[] = [];
    for (let row = 0; row < tags.length; row++)
      if (isUnparsed(row)) unparsed.push(source.string(starts[row]!, ends[row]!));
    // One call for all of them takes half as long as one for each.
    const parsed = parseJson(`[${unparsed.join()}]`, this.largeIntegers) as unknown[];
    const values: unknown[] = [];
    for (let row = 0, next = 0; row < tags.length; row++) {
      const tag = tags[row];
      if (isUnparsed(row)) values.push(parsed[next++]);
      else if (tag === Tag.text) values.push(texts.string(starts[row]!, ends[row]!));
      else if (tag === Tag.missing || tag === Tag.null) values.push(tag === Tag.null ? null : missing);
      else values.push(tag === Tag.boolean ? numbers[row] === 1 : numbers[row]);
    }
    return { kind: "values", values, isPlain: true };
  }

  #arrays(slot: Slot) {
    const tags = this.bench.bytes(this.#address(slot, 16), this.taken.length);
    return [tags, this.#numbers(slot), this.#starts(slot), this.#ends(slot)] as const;
  }

  #numbers(slot: Slot): Float64Array {
    return this.bench.float64s(this.#address(slot, 0), this.taken.length);
  }

  #starts(slot: Pick<Slot, "index">): Int32Array {
    return this.bench.int32s(this.#address(slot, 8), this.taken.length);
  }

  #ends(slot: Slot): Int32Array {
    return this.bench.int32s(this.#address(slot, 12), this.taken.length);
  }

  #address({ index }: Pick<Slot, "index">, offset: number): number {
    return this.taken.cells + this.taken.capacity * (CELL_BYTES * index + offset);
  }
}
