// Puts the answers of calls in their records' order, and bounds what waits. The calls are made in `../calls`.
import { setMaxListeners } from "node:events";
import { Gauge } from "../../records/gauge.js";
import { Batcher } from "../calls/batcher.js";
import { Caller } from "../calls/caller.js";
import { Rejections, SetAside } from "../calls/set-aside.js";
import { Turns } from "../calls/turns.js";
import { Mark } from "../mark.js";
import { Answers } from "../memo/answers.js";
import type { Batches, OperatorOf, PartitionInfo } from "../partition.js";
import { after, type Trace, traced, traceOf } from "../tracing/trace.js";

/** Answers wait for a slow call before them. These bound how many, beyond those being worked on. */
const MAX_WAITING_RECORDS = 4096;
const MAX_WAITING_BYTES = 2 ** 24;
const MAX_WAITING_MARKS = 2 ** 18;
const HELD_MS = 400;

/** A record's answer, or a mark. One with a weight is finished. */
interface Entry {
  readonly mark?: Mark;
  /** Those of its record, in the batch that had it. */
  readonly trace?: Trace;
  readonly row?: number;
  value?: unknown;
  weight?: number;
  /** Under `memoize`, what saves an answer that is held up, and whether it was waiting at the last look. */
  keep?(): void;
  isHeld?: boolean;
}

interface Origin {
  readonly trace: Trace;
  readonly row: number;
}

const ofEach = (origins: readonly Origin[]) => after((at) => origins[at]?.trace(origins[at].row), undefined);

/** Reads ahead of its consumer, so that calls go on while a batch is fetched or passed on. */
export async function* mapAsync(batches: Batches, settings: OperatorOf<"mapAsync">, partition: PartitionInfo): Batches {
  const { signal, facilities } = partition.task;
  const ending = new AbortController();
  const stop = ending.signal;
  setMaxListeners(0, stop);
  const caller = new Caller(settings, new Turns(settings.pace, facilities.executor.ask, stop), stop);
  const batcher = new Batcher(settings, (records) => caller.answer(records));
  /** Gives a record's answer, or a `SetAside`. */
  const answer = (record: unknown): Promise<unknown> => batcher.answer(record);
  const answers = Answers.of(partition, settings, { call: answer, follow });
  const rejections = settings.tolerance && new Rejections("mapAsync", settings.tolerance, partition);
  const gauge = new Gauge();
  /** In order. Those before `next` have been passed on. */
  const entries: Entry[] = [];
  const waiting = { records: 0, bytes: 0, marks: 0 };
  let [next, running, exhausted] = [0, 0, false];
  const sleepers: (() => void)[] = [];
  const changed = () => new Promise<void>((resolve) => sleepers.push(resolve));
  const isCrowded = () =>
    waiting.records >= MAX_WAITING_RECORDS || waiting.bytes >= MAX_WAITING_BYTES || waiting.marks >= MAX_WAITING_MARKS;
  const isBusy = () => running >= settings.concurrency * (settings.batch ?? 1);
  const isReady = () => entries[next]?.weight !== undefined;
  const notify = () => {
    batcher.expect(exhausted ? "ended" : isCrowded() && !isReady() ? "blocked" : "flowing");
    for (const wake of sleepers.splice(0)) wake();
  };
  const fail = (error: unknown) => ending.abort(error);

  async function start(record: unknown, entry: Entry): Promise<void> {
    entries.push(entry);
    running++;
    if (answers) Object.assign(entry, await answers.answer(record));
    else entry.value = await answer(record);
    entry.weight = gauge.weigh(entry.value);
    waiting.bytes += entry.weight;
    waiting.records++;
    running--;
    notify();
  }

  /** A record that waits for another's answer gives up its place, or the batch that has the other might never fill. */
  async function follow<T>(other: Promise<T>): Promise<T> {
    [running, waiting.records] = [running - 1, waiting.records + 1];
    notify();
    const result = await other;
    [running, waiting.records] = [running + 1, waiting.records - 1];
    return result;
  }

  async function feed(): Promise<void> {
    for await (const batch of batches) {
      if (batch instanceof Mark) {
        answers?.pass(batch);
        entries.push({ mark: batch, weight: 0 });
        waiting.marks++;
        notify();
        while (isCrowded() && !stop.aborted) await changed();
      }
      const trace = traceOf(batch);
      for (const [row, record] of batch.entries()) {
        while ((isBusy() || isCrowded()) && !stop.aborted) await changed();
        if (stop.aborted) return;
        start(record, { trace, row }).catch((error) => {
          // The failure of a batch is no one record's, and that of a cancelled call is nobody's.
          if (!settings.batch && !stop.aborted) partition.task.blame(error, { record, lead: trace?.(row) });
          fail(error);
        });
      }
      if (stop.aborted) return;
    }
    exhausted = true;
    notify();
  }

  /** A mark, or the answers up to the next mark or unfinished record. */
  function takeReady(): readonly unknown[] {
    const { mark } = entries[next] as Entry;
    const values: unknown[] = [];
    const origins: Origin[] = [];
    if (mark) [next, waiting.marks] = [next + 1, waiting.marks - 1];
    while (!mark && isReady() && !entries[next]?.mark) {
      const { value, weight = 0, keep, trace, row = 0 } = entries[next++] as Entry;
      if (answers && value instanceof SetAside) partition.task.hasGaps = true;
      if (keep && partition.task.isProvisional) keep();
      waiting.records--;
      waiting.bytes -= weight;
      if (value instanceof SetAside) rejections?.add(value);
      else {
        values.push(value);
        if (trace) origins.push({ trace, row });
      }
    }
    if (2 * next >= entries.length) {
      entries.splice(0, next);
      next = 0;
    }
    notify();
    // An origin is an object, which takes as much as ten numbers.
    partition.task.tracedRows += 10 * origins.length;
    return mark ?? traced(values, origins.length === values.length ? ofEach(origins) : undefined);
  }

  function keepHeld(all = false): void {
    for (const entry of entries.slice(next)) {
      if (!entry.keep) continue;
      if (all || entry.isHeld) {
        entry.keep();
        entry.keep = undefined;
      }
      entry.isHeld = true;
    }
  }

  const cancel = () => ending.abort();
  const looking = answers && setInterval(keepHeld, HELD_MS).unref();
  signal.throwIfAborted();
  signal.addEventListener("abort", cancel);
  stop.addEventListener("abort", notify);
  feed().catch(fail);
  try {
    while (!exhausted || next < entries.length) {
      stop.throwIfAborted();
      if (isReady()) yield takeReady();
      else await changed();
    }
  } finally {
    signal.removeEventListener("abort", cancel);
    cancel();
    rejections?.end();
    clearInterval(looking);
    keepHeld(true);
    await answers?.settle();
  }
}
