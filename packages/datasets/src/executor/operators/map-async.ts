// mapAsync on an executor. It travels by name.

import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { excerpt, HeddleError, requireInteger } from "@heddle/base";
import { requireFunction } from "../../api/arguments.js";
import { framesOf, isPermanent } from "../../error.js";
import { Gauge } from "../memory/gauge.js";
import type { Batches, PartitionInfo } from "../operator.js";

export interface MapAsyncOptions {
  /** How many records each executor works on at once. Default: 8. */
  readonly concurrency?: number;
  /** How often a call that fails or times out is made again, after a growing pause. Default: 3. */
  readonly retries?: number;
  /** Milliseconds that one call may take, or `Infinity`. Default: a minute. */
  readonly timeout?: number;
}

type Settings = Required<MapAsyncOptions>;
type Call = (record: never, options: { readonly signal: AbortSignal }) => unknown;

const FIRST_BACKOFF_MS = 100;
const MAX_BACKOFF_MS = 10_000;
const MAX_TIMER_MS = 2 ** 31 - 1;
/** Results wait for a slow call before them. These bound how many, beyond those being worked on. */
const MAX_WAITING_RECORDS = 4096;
const MAX_WAITING_BYTES = 2 ** 24;

/** Checks the arguments, on the driver, and fills in what the options leave out. */
export function mapAsyncSettings(fn: unknown, options: MapAsyncOptions): Settings {
  requireFunction("mapAsync", fn);
  const { concurrency = 8, retries = 3, timeout = 60_000 } = options;
  requireInteger("concurrency", concurrency, 1);
  requireInteger("retries", retries, 0);
  if (timeout !== Number.POSITIVE_INFINITY) requireInteger("timeout, in milliseconds,", timeout, 1);
  return { concurrency, retries, timeout };
}

/** Settles when `fn` does, or at once on a timeout or `stop`, whether or not `fn` heeds its signal. */
function callOnce(fn: Call, record: unknown, timeout: number, stop: AbortSignal): Promise<unknown> {
  const { resolve, reject, promise } = deferred();
  const controller = new AbortController();
  let settled = false;
  const abort = (reason: unknown) => {
    if (settled) return;
    reject(reason);
    controller.abort(reason);
  };
  const cancel = () => abort(new DOMException("The call's result is no longer needed.", "AbortError"));
  const expire = () => abort(new DOMException(`No answer within the timeout of ${timeout} ms.`, "TimeoutError"));
  // An answer may have arrived while this process was busy, so sockets get a turn first.
  const timer = timeout <= MAX_TIMER_MS ? setTimeout(() => setImmediate(expire), timeout) : undefined;
  stop.addEventListener("abort", cancel);
  (async () => fn(record as never, { signal: controller.signal }))().then(resolve, reject);
  return promise.finally(() => {
    settled = true;
    clearTimeout(timer);
    stop.removeEventListener("abort", cancel);
  });
}

function deferred() {
  let resolve: (value?: unknown) => void = () => {};
  let reject: (reason: unknown) => void = () => {};
  const promise = new Promise((...settlers) => ([resolve, reject] = settlers));
  return { resolve, reject, promise };
}

function callFailure(record: unknown, calls: number, cause: unknown): HeddleError {
  const [frame] = cause instanceof Error && cause.name !== "TimeoutError" ? framesOf(cause) : [];
  const message =
    `mapAsync() failed ${calls === 1 ? "once" : `${calls} times`} on the record ${excerpt(record)}: ` +
    `${cause instanceof Error ? cause : excerpt(cause)}${frame ? `\n  ${frame.trim()}` : ""}`;
  return new HeddleError("MAP_ASYNC_FAILED", message, { cause });
}

async function callWithRetries(fn: Call, record: unknown, { retries, timeout }: Settings, stop: AbortSignal) {
  for (let calls = 1; ; calls++) {
    try {
      return await callOnce(fn, record, timeout, stop);
    } catch (error) {
      if (stop.aborted || isPermanent(error)) throw error;
      if (calls > retries) throw callFailure(record, calls, error);
    }
    // Calls that failed together must not all come back together.
    const backoff = Math.min(MAX_BACKOFF_MS, FIRST_BACKOFF_MS * 2 ** (calls - 1));
    await sleep(backoff * (0.5 + Math.random() / 2), undefined, { signal: stop });
  }
}

/** Reads ahead of its consumer, so that calls go on while a batch is fetched or passed on. */
export async function* mapAsync(batches: Batches, { signal }: PartitionInfo, fn: Call, settings: Settings): Batches {
  const ending = new AbortController();
  const stop = ending.signal;
  setMaxListeners(0, stop);
  const gauge = new Gauge();
  /** In order of record. One with a weight is finished. */
  const started: { value?: unknown; weight?: number }[] = [];
  let [running, waitingBytes, exhausted] = [0, 0, false];
  let change: ReturnType<typeof deferred> | undefined;
  const changed = () => {
    change ??= deferred();
    return change.promise;
  };
  const notify = () => {
    change?.resolve();
    change = undefined;
  };
  const fail = (error: unknown) => ending.abort(error);
  const isFull = () =>
    running >= settings.concurrency ||
    started.length - running >= MAX_WAITING_RECORDS ||
    waitingBytes >= MAX_WAITING_BYTES;

  async function start(record: unknown): Promise<void> {
    const result: (typeof started)[number] = {};
    started.push(result);
    running++;
    result.value = await callWithRetries(fn, record, settings, stop);
    result.weight = gauge.weigh(result.value);
    waitingBytes += result.weight;
    running--;
    notify();
  }

  async function feed(): Promise<void> {
    for await (const batch of batches) {
      for (const record of batch) {
        while (isFull() && !stop.aborted) await changed();
        if (stop.aborted) return;
        start(record).catch(fail);
      }
    }
    exhausted = true;
    notify();
  }

  const cancel = () => ending.abort();
  signal.throwIfAborted();
  signal.addEventListener("abort", cancel);
  stop.addEventListener("abort", notify);
  feed().catch(fail);
  try {
    while (!exhausted || started.length > 0) {
      stop.throwIfAborted();
      const unfinished = started.findIndex(({ weight }) => weight === undefined);
      const finished = started.splice(0, unfinished < 0 ? started.length : unfinished);
      if (finished.length === 0) {
        await changed();
        continue;
      }
      for (const { weight = 0 } of finished) waitingBytes -= weight;
      notify();
      yield finished.map(({ value }) => value);
    }
  } finally {
    signal.removeEventListener("abort", cancel);
    cancel();
  }
}
