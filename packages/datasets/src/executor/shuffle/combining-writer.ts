import { KeyIndex } from "../../records/keys/key-index.js";
import { KeyList } from "../../records/keys/key-list.js";
import { settled } from "../../records/thenables.js";
import { ShuffleWriter, type ShuffleWriterOptions } from "./shuffle-writer.js";

/** Records wait until there are this many, or this many bytes of them, to be looked up together. */
const BATCH_RECORDS = 256;
const BATCH_BYTES = 2 ** 16;

export interface Combiner {
  create(value: unknown): unknown;
  add(combined: unknown, value: unknown): unknown;
}

/** Merges the values of equal keys as they arrive, so that far fewer records are written and sent. */
export class CombiningWriter extends ShuffleWriter {
  readonly #index = new KeyIndex(this.records.keys);
  readonly #combiner: Combiner;
  readonly #keys = new KeyList();
  readonly #values: unknown[] = new Array(BATCH_RECORDS).fill(undefined);
  readonly #originals: unknown[] = new Array(BATCH_RECORDS).fill(undefined);
  #bytes = 0;

  constructor(options: ShuffleWriterOptions, combiner: Combiner) {
    super(options);
    this.#combiner = combiner;
  }

  override add(value: unknown, key?: unknown): boolean {
    const keys = this.#keys;
    this.#values[keys.count] = value;
    this.#originals[keys.count] = key;
    keys.append(key);
    keys.commit();
    this.#bytes += this.gauge.weigh(value);
    return (keys.count === BATCH_RECORDS || this.#bytes + 4 * keys.size > BATCH_BYTES) && this.#combine();
  }

  override finish(): void {
    this.#combine();
    super.finish();
  }

  protected override get usedBytes(): number {
    return super.usedBytes + this.#index.byteLength;
  }

  protected override spill(): void {
    super.spill();
    this.#index.clear();
  }

  #combine(): boolean {
    const { create, add } = this.#combiner;
    const { keys, values } = this.records;
    const batch = this.#keys;
    const index = this.#index;
    index.prepare(batch);
    for (let i = 0; i < batch.count; i++) {
      const position = index.place(batch, i);
      if (position < keys.count) {
        values[position] = settled(add(values[position], this.#values[i]));
      } else {
        keys.copy(batch.words, batch.offsets[i]!, batch.offsets[i + 1]!);
        this.hold(settled(create(this.#values[i])), this.#originals[i]);
      }
    }
    const bytes = this.#bytes + 4 * batch.size;
    this.#bytes = 0;
    batch.clear();
    return this.passed(bytes);
  }
}
