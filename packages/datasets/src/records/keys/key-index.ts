import { Workbench } from "@heddle/storage/internal";
import { wasm } from "../../../gen/keys.js";
import type { Keys } from "./key-list.js";

const SLOT_BYTES = 16;
const LEAST_SLOTS = 256;
const SUMMARY_BYTES = 4096;

interface Region {
  readonly at: number;
  readonly bytes: number;
}

/**
 * A hash table that numbers different keys from 0, in the order that they are first met. For as long as they come in
 * order, as those of a sorted file do, only the last can come again, and it has no need of slots.
 */
export class KeyIndex {
  count = 0;
  readonly #bench = new Workbench(wasm);
  /** Random, so that no input can be made to collide. Nothing observable depends on it. */
  readonly #seed = (Math.random() * 2 ** 32) | 0;
  #slots: Region | undefined;
  #words!: Region;
  #offsets!: Region;
  #expected = 0;
  /** Where the table's own memory ends, and a batch's begins. */
  #end = 0;

  /** `expected` is how many keys it will probably have. */
  constructor(expected = 0) {
    this.clear(false);
    this.#expected = expected;
  }

  /** What it uses now. */
  get byteLength(): number {
    return this.#end;
  }

  /** The most that it has used, none of which it gives back. */
  get heldBytes(): number {
    return this.#bench.byteLength;
  }

  /** The keys, by their numbers. They are valid until the next change. */
  get keys(): Keys {
    const offsets = this.#bench.int32s(this.#offsets.at, this.count + 1);
    return { count: this.count, offsets, words: this.#bench.int32s(this.#words.at, offsets[this.count]!) };
  }

  /** It can keep room for as many keys as it had, if the next are probably as many. */
  clear(keepsRoom: boolean): void {
    const words = keepsRoom ? this.keys.words.length : 0;
    this.#bench.clear();
    [this.#expected, this.count, this.#slots] = [keepsRoom ? this.count : 0, 0, undefined];
    [this.#words, this.#offsets] = [this.#region(4.5 * words), this.#region(4.5 * this.#expected + 4)];
    this.#bench.int32s(this.#offsets.at, 1).fill(0);
    this.#end = this.#bench.top;
  }

  /** The number of each key, and the positions of those that are new. With `adds` false, these are left out and are -1. */
  place(keys: Keys, adds = true): { numbers: Int32Array; firsts: Int32Array } {
    const [bench, before, { count, words, offsets }] = [this.#bench, this.count, keys];
    bench.top = this.#end;
    if (adds) this.#makeRoom(count, offsets[count]!);
    const known = [this.#words.at, this.#offsets.at, before] as const;
    const batch = [bench.put(words, offsets[count]), bench.put(offsets, count + 1), count] as const;
    const [numbers, firsts] = [bench.reserve(4 * count), bench.reserve(4 * count)];
    const slots = this.#slots;
    const after = slots
      ? bench.run.place(
          slots.at,
          slots.bytes - SLOT_BYTES,
          this.#seed,
          ...known,
          ...batch,
          bench.reserve(SUMMARY_BYTES),
          numbers,
          firsts,
          Number(adds),
        )
      : adds
        ? bench.run.follow(...known, ...batch, numbers, firsts)
        : -1;
    if (after < 0) {
      this.#makeSlots();
      return this.place(keys, adds);
    }
    this.count = after;
    return { numbers: bench.int32s(numbers, count), firsts: bench.int32s(firsts, after - before) };
  }

  #makeSlots(): void {
    const { count, words, offsets } = this.keys;
    const copy = { count, words: words.slice(), offsets: offsets.slice() };
    this.#bench.top = this.#end;
    [this.#slots, this.count] = [this.#emptySlots(Math.max(count, this.#expected)), 0];
    this.#end = this.#bench.top;
    this.place(copy);
  }

  #region(bytes: number): Region {
    return { at: this.#bench.reserve(Math.ceil(bytes)), bytes: Math.ceil(bytes) };
  }

  #emptySlots(keys: number): Region {
    const slots = this.#region(SLOT_BYTES * 2 ** Math.ceil(Math.log2(Math.max(LEAST_SLOTS, 1.6 * keys))));
    this.#bench.bytes(slots.at, slots.bytes).fill(0);
    return slots;
  }

  #grown(region: Region, bytes: number): Region {
    if (bytes <= region.bytes) return region;
    const larger = this.#region(2 * bytes);
    this.#bench.bytes(region.at, region.bytes).copy(this.#bench.bytes(larger.at, region.bytes));
    return larger;
  }

  #makeRoom(keys: number, words: number): void {
    const [old, most] = [this.#slots, this.count + keys];
    this.#words = this.#grown(this.#words, 4 * (this.keys.words.length + words));
    this.#offsets = this.#grown(this.#offsets, 4 * most + 4);
    if (old && 1.4 * SLOT_BYTES * most > old.bytes) {
      this.#slots = this.#emptySlots(most);
      this.#bench.run.rehash(old.at, old.at + old.bytes, this.#slots.at, this.#slots.bytes - SLOT_BYTES, this.#seed);
    }
    this.#end = this.#bench.top;
  }
}
