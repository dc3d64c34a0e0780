import type { ExecutorContext } from "@heddle/runtime";
import { allRows, type Batch, type Columns, isColumns, valuesAt } from "@heddle/storage/internal";
import type { Builtin, Callable, Code, Label, Physical, Step } from "../plan/operators.js";
import { type Blaming, from, traced, traceOf } from "./tracing/trace.js";

/** A partition on its way: nothing awaits per record, only per batch. */
export type Batches<T = unknown> = AsyncIterable<readonly T[]>;

const PIECE_RECORDS = 1024;

/** Columns whose real records would share objects, and so must be made as the functions as written make them. */
export interface SharedColumns extends Columns {
  pieces(): Iterable<readonly unknown[]>;
}

export const isShared = (batch: Batch): batch is SharedColumns => "pieces" in batch;

/** A batch's records, in pieces that die young. */
export function* piecesOf(batch: Batch): Generator<readonly unknown[]> {
  if (!isColumns(batch)) return yield batch;
  if (isShared(batch)) return yield* batch.pieces();
  for (let first = 0; first < batch.length; first += PIECE_RECORDS) {
    const rows = allRows(Math.min(PIECE_RECORDS, batch.length - first));
    yield valuesAt(batch.vector, first === 0 ? rows : rows.map((row) => first + row));
  }
}

export async function* asRecords(batches: AsyncIterable<Batch> | Iterable<Batch>): Batches {
  for await (const batch of batches) {
    let first = 0;
    const trace = traceOf(batch);
    for (const piece of piecesOf(batch)) {
      const { length } = piece;
      yield traced(piece, from(trace, first));
      first += length;
    }
  }
}

/** What a transform is told of the partition that it makes. */
export interface PartitionInfo {
  readonly index: number;
  /** Differs for every attempt at every task of the application. */
  readonly attempt: number;
  /** The signal fires when the attempt is cancelled or has ended. Once it `hasEffects`, another would repeat them. */
  readonly task: Blaming & {
    readonly signal: AbortSignal;
    hasEffects: boolean;
    hasGaps: boolean;
    tracedRows: number;
    readonly isProvisional: boolean;
    readonly warnings: Set<string>;
    readonly facilities: { readonly executor: ExecutorContext };
    readonly stage: { once<T>(owner: object, name: string, make: () => T): T };
    pause(): Promise<void> | undefined;
  };
}

type Value<Field> =
  Field extends Code<infer T>
    ? T
    : Field extends Builtin
      ? Callable
      : Field extends readonly Step[]
        ? readonly (Restored<Step> & Label)[]
        : Field;

/** An operator with the functions and values that its code refers to. */
export type Restored<Operator> = { readonly [Name in keyof Operator]: Value<Operator[Name]> };
export type OperatorOf<Kind extends Physical["kind"]> = Restored<Extract<Physical, { readonly kind: Kind }>>;
