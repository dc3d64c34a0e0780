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

/** A hash table that numbers different keys from 0, in the order that they are first met. */
export class KeyIndex {
  count = 0;
  readonly #bench = new Workbench(wasm);
  /** Random, so that no input can be made to collide. Nothing observable depends on it. */
  readonly #seed = (Math.random() * 2 ** 32) | 0;
  #slots!: Region;
  #words!: Region;
  #offsets!: Region;
  /** Where the table's own memory ends, and a batch's begins. */
  #end = 0;

  constructor() {
    this.clear();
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

  /** It keeps room for as many keys as it had, since the next are probably as many. */
  clear(expected = this.count): void {
    const words = expected > 0 ? this.keys.words.length : 0;
    this.#bench.clear();
    this.count = 0;
    this.#slots = this.#emptySlots(expected);
    [this.#words, this.#offsets] = [this.#region(4.5 * words), this.#region(4.5 * expected + 4)];
    this.#bench.int32s(this.#offsets.at, 1).fill(0);
    this.#end = this.#bench.top;
  }

  /** The number of each key, and the positions of those that are new. With `adds` false, these are left out and are -1. */
  place({ count, words, offsets }: Keys, adds = true): { numbers: Int32Array; firsts: Int32Array } {
    const bench = this.#bench;
    bench.top = this.#end;
    if (adds) this.#makeRoom(count, offsets[count]!);
    const batch = [bench.put(words, offsets[count]), bench.put(offsets, count + 1), count] as const;
    const [summaries, numbers, firsts] = [
      bench.reserve(SUMMARY_BYTES),
      bench.reserve(4 * count),
      bench.reserve(4 * count),
    ];
    const table = [
      this.#slots.at,
      this.#slots.bytes - SLOT_BYTES,
      this.#seed,
      this.#words.at,
      this.#offsets.at,
    ] as const;
    const before = this.count;
    this.count = bench.run.place(...table, before, ...batch, summaries, numbers, firsts, Number(adds));
    return { numbers: bench.int32s(numbers, count), firsts: bench.int32s(firsts, this.count - before) };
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
    if (1.4 * SLOT_BYTES * most > old.bytes) {
      this.#slots = this.#emptySlots(most);
      this.#bench.run.rehash(old.at, old.at + old.bytes, this.#slots.at, this.#slots.bytes - SLOT_BYTES, this.#seed);
    }
    this.#end = this.#bench.top;
  }
}
