import { DatasetError } from "../error.js";
import type { ResultPart } from "../execution/result-part.js";
import type { PlanNode } from "../plan/node.js";
import type { StagePlan } from "../plan/stages.js";
import type { Session } from "../session.js";

/** Each further round of `take` reads this many times the partitions read so far. */
const TAKE_GROWTH = 4;

export interface ActionOptions {
  /** Cancels the job. The action then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
}

function tooLarge(limit: number): DatasetError {
  return new DatasetError(
    "RESULT_TOO_LARGE",
    `The result needs more than ${Math.round(limit / 2 ** 20)} MiB on the driver. Read it with "for await (const record ` +
      'of dataset)", which holds little at a time, or save it to files, or raise the maxResultSize option of connect().',
  );
}

/** The most that may come to the driver, and the error for more. */
interface ResultLimit {
  readonly bytes: number;
  refusal(bytes: number): Error;
}

/** Gathers one action's results, job after job, in order of partition. */
class Collector {
  readonly records: unknown[] = [];
  readonly #session: Session;
  readonly #limit: ResultLimit;
  #weight = 0;

  constructor(session: Session, limit: ResultLimit = { bytes: session.maxResultBytes, refusal: tooLarge }) {
    this.#limit = limit;
    this.#session = session;
  }

  async read(
    stage: StagePlan,
    partitions: readonly number[],
    signal: AbortSignal | undefined,
    limit?: number,
  ): Promise<void> {
    const received = new Map<number, ResultPart[]>();
    await this.#session.run({
      stage,
      partitions,
      signal,
      streaming: false,
      begin: (partition) => {
        for (const part of received.get(partition) ?? []) this.#weight -= part.weight;
        received.set(partition, []);
        return { limit };
      },
      receive: (partition, part) => {
        received.get(partition)?.push(part);
        this.#weight += part.weight;
        if (this.#weight > this.#limit.bytes) throw this.#limit.refusal(this.#limit.bytes);
        return undefined;
      },
    });
    for (const partition of partitions) {
      for (const part of received.get(partition) ?? []) for (const record of part.decode()) this.records.push(record);
      received.delete(partition);
    }
  }
}

/** Runs one action, which may take several jobs over the same stage. */
async function act(
  session: Session,
  node: PlanNode,
  signal: AbortSignal | undefined,
  action: (collector: Collector, stage: StagePlan, all: number[]) => Promise<void>,
  limit?: ResultLimit,
): Promise<unknown[]> {
  const stage = await session.prepare(node, signal);
  const collector = new Collector(session, limit);
  try {
    await action(collector, stage, [...Array(stage.partitions).keys()]);
    return collector.records;
  } finally {
    session.scheduler.releaseIdleStages();
  }
}

/** Every partition, or `only` one. */
export const collect = (
  session: Session,
  node: PlanNode,
  { signal }: ActionOptions = {},
  only?: number,
): Promise<unknown[]> =>
  act(session, node, signal, (collector, stage, all) =>
    collector.read(stage, only === undefined ? all : [only], signal),
  );

export const collectWithin = (
  session: Session,
  node: PlanNode,
  limit: ResultLimit,
  signal: AbortSignal | undefined,
): Promise<unknown[]> =>
  act(session, node, signal, (collector, stage, all) => collector.read(stage, all, signal), limit);

export const take = (
  session: Session,
  node: PlanNode,
  count: number,
  { signal }: ActionOptions = {},
): Promise<unknown[]> =>
  act(session, node, signal, async (collector, stage, all) => {
    const { records } = collector;
    for (let read = 0; read < all.length && records.length < count; ) {
      const partitions = all.slice(read, Math.max(1, read * TAKE_GROWTH));
      await collector.read(stage, partitions, signal, count - records.length);
      read += partitions.length;
    }
    records.length = Math.min(records.length, count);
  });
