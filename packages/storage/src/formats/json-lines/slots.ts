// The fields that a scan takes out of each line, as wasm/json/slots.ts knows them.
import type { Need } from "../input/scan.js";

/** What a row has in a slot. Each is a bit, so that one number says all that a block has there. */
export const Tag = {
  missing: 1,
  null: 2,
  boolean: 4,
  number: 8,
  text: 16,
  /** An object whose needed fields are in the slots inside this one. */
  object: 32,
  /** The text of a number that is still to be converted. */
  digits: 64,
  /** A range of the line that is still to be parsed. */
  source: 128,
} as const;

/** After this many blocks of one type, mixed values are taken to have been an exception. */
const CALM_BLOCKS = 16;

/** A needed field. It remembers what it has held, since each change in its vector's shape has a loop compiled anew. */
export class Slot {
  /** Undefined if its whole value is needed. */
  inner: Slot[] | undefined;
  /** The tag of its values, which is `source` if they are mixed, and `null` until it has had one. */
  type: number = Tag.null;
  isNullable = false;
  isOptional = false;
  #calm = CALM_BLOCKS;

  constructor(
    readonly index: number,
    readonly parent: number,
    readonly name: string,
  ) {}

  /** Takes in the tags that it has in a block. */
  learn(tags: number): void {
    this.isNullable ||= (tags & Tag.null) !== 0;
    this.isOptional ||= (tags & Tag.missing) !== 0;
    const types = (tags & ~(Tag.missing | Tag.null | Tag.digits)) | (tags & Tag.digits ? Tag.number : 0);
    if (types === 0) return;
    const isMixed = types === Tag.source || (types & (types - 1)) !== 0;
    this.#calm = isMixed ? 0 : this.#calm + 1;
    this.type = this.#calm < CALM_BLOCKS ? Tag.source : types;
  }

  /** The index after those of the slots inside it. */
  get end(): number {
    return this.inner?.at(-1)?.end ?? this.index + 1;
  }
}

export interface Slots {
  /** The first is the line itself, and each comes before those inside it. */
  readonly all: readonly Slot[];
  /** Four integers for each, and then their names. */
  readonly table: Uint8Array;
}

/** Undefined if the need has no fields to name, or names one that UTF-8 cannot spell. */
export function slotsFor(need: Need): Slots | undefined {
  if (typeof need === "string") return undefined;
  const all: Slot[] = [];
  const add = (parent: number, name: string, part: Need): Slot => {
    const slot = new Slot(all.length, parent, name);
    all.push(slot);
    if (typeof part !== "string") slot.inner = [...part].map(([key, inner]) => add(slot.index, key, inner));
    return slot;
  };
  add(0, "", need);
  const names = all.map(({ name }) => Buffer.from(name));
  if (all.some(({ name }, index) => name !== String(names[index]))) return undefined;
  const rows = new Int32Array(4 * all.length);
  let nameAt = rows.byteLength;
  for (const { index, parent, inner, end } of all) {
    rows.set([parent, nameAt, names[index]!.length, inner ? end : 0], 4 * index);
    nameAt += names[index]!.length;
  }
  return { all, table: Buffer.concat([new Uint8Array(rows.buffer), ...names]) };
}
