import { HeddleError } from "@heddle/base";
import type { ResultPart } from "../../executor/result-part.js";
import type { Action, Session } from "../session.js";

/** Each further round of `take` reads this many times the partitions read so far. */
const TAKE_GROWTH = 4;

export interface ActionOptions {
  /** Cancels the job. The action then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
}

export interface Reading extends ActionOptions {
  /** The one partition to read. */
  readonly only?: number;
  /** Stops after this many records. */
  readonly count?: number;
  /** The most that may come to the driver, and the error for more. Default: `maxResultSize`. */
  readonly limit?: { readonly bytes: number; refusal(bytes: number): Error };
}

function tooLarge(limit: number): HeddleError {
  return new HeddleError(
    "RESULT_TOO_LARGE",
    `The result needs more than ${Math.round(limit / 2 ** 20)} MiB on the driver. Read it with "for await (const record ` +
      'of dataset)", which holds little at a time, or save it to files, or raise the maxResultSize option of connect().',
  );
}

/** What one attempt at a partition has sent. */
interface Delivery {
  readonly attempt: number;
  readonly parts: ResultPart[];
  weight: number;
}

const heaviest = (deliveries: readonly Delivery[]) =>
  deliveries.reduce((most, { weight }) => Math.max(most, weight), 0);

/** Gathers an action's records, job after job, in order of partition, and ends it. */
export async function read(session: Session, action: Action, reading: Reading): Promise<unknown[]> {
  const { signal, only, count, limit = { bytes: session.maxResultBytes, refusal: tooLarge } } = reading;
  const records: unknown[] = [];
  let weight = 0;

  async function run(partitions: readonly number[], wanted?: number): Promise<void> {
    const received = new Map<number, Delivery[]>();
    await action.run({
      partitions,
      signal,
      begin({ partition, attempt, isCopy }) {
        const known = received.get(partition) ?? [];
        // A copy can begin before its original, if that one's executor is slow to take the stage.
        const live = isCopy ? known : known.filter((one) => one.attempt > attempt);
        weight -= heaviest(known) - heaviest(live);
        received.set(partition, [...live, { attempt, parts: [], weight: 0 }]);
        return { limit: wanted };
      },
      receive({ partition, attempt }, part) {
        const attempts = received.get(partition) ?? [];
        const delivery = attempts.find((one) => one.attempt === attempt);
        if (!delivery) return;
        // Two attempts at one partition bring the same records, which count once.
        const before = heaviest(attempts);
        delivery.parts.push(part);
        delivery.weight += part.weight;
        weight += heaviest(attempts) - before;
        if (weight > limit.bytes) throw limit.refusal(limit.bytes);
      },
      accept({ partition, attempt }) {
        const accepted = received.get(partition)?.filter((one) => one.attempt === attempt);
        received.set(partition, accepted ?? []);
      },
    });
    for (const partition of partitions) {
      for (const part of received.get(partition)?.[0]?.parts ?? [])
        for (const record of part.decode()) records.push(record);
      received.delete(partition);
    }
  }

  const all = only === undefined ? [...Array(action.stage.partitions).keys()] : [only];
  try {
    if (count === undefined) await run(all);
    for (let done = 0; count !== undefined && done < all.length && records.length < count; ) {
      const partitions = all.slice(done, Math.max(1, done * TAKE_GROWTH));
      await run(partitions, count - records.length);
      done += partitions.length;
    }
    records.length = Math.min(records.length, count ?? records.length);
    return records;
  } finally {
    action.end();
  }
}
