// Where a loop's records end up, other than in a shuffle.
import { allRows, type Batch, type Columns, type Fields, type Vector, valuesAt } from "@heddle/storage/internal";
import type { Folding } from "../plan/operators.js";
import { isTyped, keyEncoder } from "../records/keys/key-encoder.js";
import { copierOf } from "../records/zero.js";
import { BatchSink } from "./batch-sink.js";
import type { Sink } from "./fuse.js";
import { Ranking } from "./operators/ranking.js";
import type { Failed, Tally } from "./operators/totals.js";
import { isShared, type Restored } from "./partition.js";
import type { Stage } from "./stage.js";

const BATCH_RECORDS = 256;

/** Hands on columns as they are. */
export class PassingSink extends BatchSink {
  #whole: Batch | undefined;

  addColumns(columns: Columns): boolean {
    this.#whole = columns;
    return true;
  }

  pass(mark: Batch): void {
    this.#whole = mark;
  }

  /** Call it at every pause. */
  next(): Batch {
    const batch = this.#whole ?? (this.records.length > 0 ? this.take() : []);
    this.#whole = undefined;
    return batch;
  }
}

/** Makes a few records of a whole partition. */
export interface FoldingSink extends Sink {
  end(): readonly unknown[];
}

/** Lets the task pause now and then. */
abstract class Counting {
  readonly takesPairs: boolean = false;
  protected count = 0;

  protected counted(): boolean {
    return ++this.count % BATCH_RECORDS === 0;
  }
}

class CountSink extends Counting implements FoldingSink {
  add(): boolean {
    return this.counted();
  }

  addColumns({ length }: Columns): boolean {
    this.count += length;
    return true;
  }

  end() {
    return [this.count];
  }
}

class TotalSink extends Counting implements FoldingSink {
  readonly #totals: Tally;
  #groups = new Int32Array(0);

  constructor(
    stage: Stage,
    private readonly operator: Restored<Extract<Folding, { kind: "reduce" | "aggregate" }>>,
    failed: Failed,
  ) {
    super();
    const zero = operator.kind === "aggregate" ? ([operator.zero] as const) : undefined;
    this.#totals = stage.totalsFor(operator, { add: operator.add, zero }, "all", failed);
  }

  add(record: unknown): boolean {
    this.#totals.addOne(record);
    return this.counted();
  }

  addColumns(columns: Columns): boolean {
    const [{ length }, input] = [columns, { vector: columns.vector, isShared: isShared(columns) }];
    if (!this.#totals.takes(input)) return false;
    if (length > this.#groups.length) this.#groups = new Int32Array(length);
    this.#totals.add(input, this.#groups.subarray(0, length), 1);
    return true;
  }

  end() {
    if (this.#totals.count > 0) return valuesAt(this.#totals.vector, allRows(1));
    return this.operator.kind === "aggregate" ? [copierOf(this.operator.zero)()] : [];
  }
}

class RankSink extends Counting implements FoldingSink {
  override readonly takesPairs = true;

  constructor(private readonly ranking: Ranking) {
    super();
  }

  add(record: unknown, key: unknown): boolean {
    this.ranking.add(key, record);
    return this.counted();
  }

  /** Only the records that beat the worst so far are made. */
  addColumns({ length, vector }: Columns): boolean {
    const [keys] = (vector as Fields).fields as [Vector];
    if (!isTyped(keys)) return false;
    for (const rows of this.ranking.contenders(keyEncoder.encode(keys, length)))
      this.ranking.addAll(valuesAt(vector, rows));
    return true;
  }

  end() {
    return this.ranking.best();
  }
}

export function sinkFor(stage: Stage, operator: Restored<Folding>, failed: Failed): FoldingSink {
  if (operator.kind === "rank") return new RankSink(new Ranking(operator.count, operator.descending));
  return operator.kind === "count" ? new CountSink() : new TotalSink(stage, operator, failed);
}
