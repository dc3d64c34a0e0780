// Where records came from. A batch has a function that can say, which is called only once something has failed.
import type { Batch, Location } from "@heddle/storage/internal";
import type { Step } from "../../plan/operators.js";

/** A step, with its function as an executor has it. */
export interface RunStep {
  readonly kind: Step["kind"];
  readonly fn?: unknown;
}

/** From a pair to its value. */
export const VALUE: readonly RunStep[] = [{ kind: "values" }];

/** The way back from a record to one of the input. */
export interface Lead {
  locate(): Promise<Location | undefined>;
  /** The steps that made the one of the other, if they can be run again without anybody noticing. */
  readonly steps: readonly RunStep[] | undefined;
}

export type Trace = (row: number) => Lead | undefined;

const traces = new WeakMap<Batch, Trace | undefined>();

export const traceOf = (batch: Batch): Trace | undefined => traces.get(batch);

export function traced<Records extends Batch>(batch: Records, trace: Trace | undefined): Records {
  traces.set(batch, trace);
  return batch;
}

/** Of records that have since been through `steps`, or through something that cannot be repeated. */
export const after = (trace: Trace | undefined, steps: readonly RunStep[] | undefined): Trace | undefined =>
  trace &&
  ((row) => {
    const lead = trace(row);
    return lead && { ...lead, steps: lead.steps && steps && [...lead.steps, ...steps] };
  });

/** Of the records from the `first` on. */
export const from = (trace: Trace | undefined, first: number): Trace | undefined =>
  trace && first !== 0 ? (row) => trace(first + row) : trace;

/** Of records that were made from these `rows`, one from each. */
export const ofRows = (trace: Trace | undefined, rows: ArrayLike<number> | undefined): Trace | undefined =>
  trace && rows ? (row) => (row < rows.length ? trace(rows[row]!) : undefined) : trace;

/** Gives each batch of a source the means to find its records again, by how many came before. */
export async function* numbered(
  batches: AsyncIterable<Batch>,
  leadOf: (ordinal: number) => Lead,
): AsyncIterable<Batch> {
  let first = 0;
  for await (const batch of batches) {
    const { length } = batch;
    yield traced(batch, from(leadOf, first));
    first += length;
  }
}

/** What a function, a writer or a shuffle was given when it threw. */
export interface Suspect {
  readonly record: unknown;
  readonly lead?: Lead;
  /** Fields that the job does not use may have been left out of it. */
  readonly isPruned?: boolean;
  /** It was looked for, and takes the place of what was known. */
  readonly isSought?: boolean;
}

export interface Blaming {
  /** Notes whose fault `thrown` is, unless that is known, and returns it. */
  blame(thrown: unknown, suspect: Suspect): unknown;
}
