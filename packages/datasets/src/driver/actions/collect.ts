import { HeddleError } from "@heddle/base";
import type { ResultPart } from "../../executor/result-part.js";
import type { PlanNode } from "../../plan/node.js";
import type { StagePlan } from "../../plan/stages.js";
import type { Session } from "../session.js";

/** Each further round of `take` reads this many times the partitions read so far. */
const TAKE_GROWTH = 4;

export interface ActionOptions {
  /** Cancels the job. The action then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
}

function tooLarge(limit: number): HeddleError {
  return new HeddleError(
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

/** What one attempt at a partition has sent. */
interface Delivery {
  readonly attempt: number;
  readonly parts: ResultPart[];
  weight: number;
}

const heaviest = (deliveries: readonly Delivery[]) =>
  deliveries.reduce((most, { weight }) => Math.max(most, weight), 0);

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
    const received = new Map<number, Delivery[]>();
    await this.#session.run({
      stage,
      partitions,
      signal,
      streaming: false,
      begin: ({ partition, attempt, isCopy }) => {
        const known = received.get(partition) ?? [];
        // A copy can begin before its original, if that one's executor is slow to take the stage.
        const live = isCopy ? known : known.filter((one) => one.attempt > attempt);
        this.#weight -= heaviest(known) - heaviest(live);
        received.set(partition, [...live, { attempt, parts: [], weight: 0 }]);
        return { limit };
      },
      receive: ({ partition, attempt }, part) => {
        const attempts = received.get(partition) ?? [];
        const delivery = attempts.find((one) => one.attempt === attempt);
        if (!delivery) return undefined;
        // Two attempts at one partition bring the same records, which count once.
        const before = heaviest(attempts);
        delivery.parts.push(part);
        delivery.weight += part.weight;
        this.#weight += heaviest(attempts) - before;
        if (this.#weight > this.#limit.bytes) throw this.#limit.refusal(this.#limit.bytes);
        return undefined;
      },
      accept: ({ partition, attempt }) => {
        const attempts = received.get(partition) ?? [];
        if (attempts.length > 1)
          received.set(
            partition,
            attempts.filter((one) => one.attempt === attempt),
          );
      },
    });
    for (const partition of partitions) {
      for (const part of received.get(partition)?.[0]?.parts ?? [])
        for (const record of part.decode()) this.records.push(record);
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
