// Finds and describes the record that a task failed on. None of this runs until it has.
import { inspect, isDeepStrictEqual } from "node:util";
import { HeddleError, hasCode, messageOf, oneLine } from "@heddle/base";
import { encodeValue } from "@heddle/closures";
import { allRows, type Batch, isColumns, sliceOf, valuesAt } from "@heddle/storage/internal";
import { ByteWriter } from "../../records/columns/bytes.js";
import { writeRecords } from "../../records/columns/record-size.js";
import { fuse, Pass } from "../fuse.js";
import type { Culprit, ShownRecord } from "../messages.js";
import { type Blaming, type RunStep, type Suspect, type Trace, traceOf } from "./trace.js";

const MAX_TEXT_LENGTH = 1000;
const MAX_COPY_BYTES = 2 ** 16;
const SHOWING = { depth: 4, maxArrayLength: 20, maxStringLength: 200, breakLength: Infinity, compact: true };

function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

function shown(record: unknown): ShownRecord {
  const text = attempt(() => inspect(record, SHOWING)) ?? "(unprintable)";
  const copy = attempt(() => encodeValue(record));
  return {
    text: oneLine(text.length > MAX_TEXT_LENGTH ? `${text.slice(0, MAX_TEXT_LENGTH)}…` : text),
    copy: copy && copy.length <= MAX_COPY_BYTES ? copy : undefined,
  };
}

/** Whether `part` is what could be left of `whole` without some of its fields. */
function isPartOf(part: unknown, whole: unknown): boolean {
  if (part === undefined || isDeepStrictEqual(part, whole)) return true;
  const isHolder = Array.isArray(part) || (Object(part) === part && Object.getPrototypeOf(part) === Object.prototype);
  return (
    isHolder &&
    Object(whole) === whole &&
    Object.entries(part as object).every(([name, field]) => isPartOf(field, Object(whole)[name]))
  );
}

/** What `steps` make of a whole input record, if there is no doubt which of those `given` stands for. */
function madeAgain(source: unknown, steps: readonly RunStep[], given: unknown): [unknown] | undefined {
  const made: unknown[] = [];
  const sink = { takesPairs: false, add: (record: unknown) => made.push(record) < 0 };
  // A record that comes after the one at fault may fail in an earlier step.
  attempt(() => [...fuse(steps, false)([source], sink, [], { hasEffects: false }, new Pass(steps, 1))]);
  const isAlone = steps.every(({ kind }) => !kind.startsWith("flatMap"));
  const fitting = isAlone ? made : made.filter((each) => attempt(() => isPartOf(given, each)));
  return fitting.length > 0 && fitting.every((each) => isDeepStrictEqual(each, fitting[0])) ? [fitting[0]] : undefined;
}

/** Never fails: a file that cannot be read again only leaves the record without a place. */
export async function describeSuspect({ record, lead, isPruned = false }: Suspect): Promise<Culprit> {
  const { record: source, ...place } = (await lead?.locate().catch(() => undefined)) ?? {};
  if (!("path" in place)) return { record: shown(record), isPruned };
  const input = { ...place, record: shown(source) };
  const whole = lead?.steps && madeAgain(source, lead.steps, record);
  return { record: shown(whole ? whole[0] : record), isPruned: isPruned && !whole, input };
}

const recordsIn = (batch: Batch, start: number, end: number): readonly unknown[] =>
  isColumns(batch) ? valuesAt(sliceOf(batch.vector, start, end), allRows(end - start)) : batch.slice(start, end);

type Test = (records: readonly unknown[]) => unknown;

/**
 * Blames the first record of a batch that `test` fails on, as it failed with `thrown` on them all. It halves the batch,
 * so `test` must have no effects. A failure that no one record brings about is nobody's fault.
 */
export async function blameAmong(
  task: Blaming,
  thrown: unknown,
  { batch, trace, test, isPruned }: { batch: Batch; trace: Trace | undefined; test: Test; isPruned?: boolean },
): Promise<unknown> {
  if (!(thrown instanceof HeddleError)) return thrown;
  const failureOf = async (start: number, end: number) => {
    try {
      return void (await test(recordsIn(batch, start, end)));
    } catch (error) {
      return error;
    }
  };
  let [start, end] = [0, batch.length];
  while (end - start > 1) {
    const middle = (start + end) >> 1;
    if (await failureOf(start, middle)) end = middle;
    else start = middle;
  }
  const own = end > start && (await failureOf(start, end));
  if (!hasCode(own, thrown.code) || (thrown.code === "UNWRITABLE_VALUE" && messageOf(own) !== thrown.message))
    return thrown;
  return task.blame(thrown, { record: recordsIn(batch, start, end)[0], lead: trace?.(start), isPruned });
}

/** The same where records were being encoded, to be shuffled, cached or returned. */
export async function blameUnsendable(
  task: Blaming,
  thrown: unknown,
  among: { batch: Batch; trace: Trace | undefined; limit: number; isPruned?: boolean },
): Promise<unknown> {
  if (!hasCode(thrown, "CANNOT_SEND", "UNKNOWN_CLASS", "RECORD_TOO_LARGE")) return thrown;
  return blameAmong(task, thrown, {
    ...among,
    test: (records) => writeRecords(new ByteWriter(), records, among.limit),
  });
}

/** Batches on their way to something that deals with each before it takes the next, and may fail on one. */
export class Watched implements AsyncIterable<readonly unknown[]> {
  #latest: Batch | undefined;

  constructor(private readonly batches: AsyncIterable<readonly unknown[]>) {}

  get trace(): Trace | undefined {
    return this.#latest && traceOf(this.#latest);
  }

  async *[Symbol.asyncIterator]() {
    for await (const batch of this.batches) {
      this.#latest = batch;
      yield batch;
      this.#latest = undefined;
    }
  }

  async blame(task: Blaming, thrown: unknown, test: Test): Promise<unknown> {
    return this.#latest ? blameAmong(task, thrown, { batch: this.#latest, trace: this.trace, test }) : thrown;
  }
}
