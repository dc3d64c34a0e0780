import { setMaxListeners } from "node:events";
import type { ResultPart } from "../../executor/result-part.js";
import type { Plan } from "../../plan/plan.js";
import type { Action, Session } from "../session.js";
import { prepare } from "./prepare.js";

/** How far a partition may be computed ahead of its consumer, beside the few parts on the wire. */
const READ_AHEAD_BYTES = 2 ** 21;

/** One partition on its way to a consumer. If its task is run again, what was already delivered is left out. */
class PartitionStream {
  readonly #parts: { readonly part: ResultPart; readonly taken?: () => void }[] = [];
  #bufferedBytes = 0;
  #received = 0;
  #end: { readonly error?: unknown; readonly failed: boolean } | undefined;
  #wake: (() => void) | undefined;

  constructor(action: Action, partition: number, signal: AbortSignal) {
    const finish = (failed: boolean) => (error: unknown) => {
      this.#end = { failed, error };
      this.#wake?.();
    };
    const begin = () => ({ skip: this.#received });
    action
      .run({ partitions: [partition], streaming: true, signal, begin, receive: (_, part) => this.#receive(part) })
      .then(finish(false), finish(true));
  }

  /** The next records, or undefined at the end. */
  async next(session: Session): Promise<unknown[] | undefined> {
    while (this.#parts.length === 0 && !this.#end) {
      const release = session.pool.hold();
      await new Promise<void>((resolve) => (this.#wake = resolve));
      release();
    }
    const next = this.#parts.shift();
    if (!next && this.#end?.failed) throw this.#end.error;
    this.#bufferedBytes -= next?.part.weight ?? 0;
    next?.taken?.();
    return next?.part.decode();
  }

  #receive(part: ResultPart): Promise<void> | undefined {
    this.#received += part.count;
    this.#bufferedBytes += part.weight;
    this.#wake?.();
    if (this.#bufferedBytes > READ_AHEAD_BYTES) return new Promise((taken) => this.#parts.push({ part, taken }));
    this.#parts.push({ part });
    return undefined;
  }
}

/** A dataset's records in order, with as many partitions under way as there are executors, and as its quotas allow. */
export async function* stream<T>(
  session: Session,
  plan: Plan,
  signal?: AbortSignal,
): AsyncGenerator<T, void, undefined> {
  const action = await prepare(session, plan, signal);
  const stop = new AbortController();
  const cancelled = signal ? AbortSignal.any([signal, stop.signal]) : stop.signal;
  setMaxListeners(0, cancelled);
  const window: PartitionStream[] = [];
  try {
    for (let opened = 0, head: PartitionStream | undefined; ; window.shift()) {
      const width = Math.min(session.pool.size, ...action.stage.quotas.map(({ tasks }) => tasks));
      while (window.length < width && opened < action.stage.partitions) {
        window.push(new PartitionStream(action, opened++, cancelled));
      }
      [head] = window;
      if (!head) return;
      for (let batch = await head.next(session); batch; batch = await head.next(session)) {
        for (const record of batch) {
          signal?.throwIfAborted();
          yield record as T;
        }
      }
    }
  } finally {
    stop.abort();
    action.end();
  }
}
