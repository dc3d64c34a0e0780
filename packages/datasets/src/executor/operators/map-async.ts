import { setMaxListeners } from "node:events";
import { excerpt, HeddleError, retry } from "@heddle/base";
import { framesOf, isPermanent } from "../../error.js";
import { Gauge } from "../../records/gauge.js";
import type { Batches, OperatorOf, PartitionInfo } from "../partition.js";

type Settings = OperatorOf<"mapAsync">;

const PACING = { firstMs: 100, longestMs: 10_000, jitter: true };
const MAX_TIMER_MS = 2 ** 31 - 1;
/** Results wait for a slow call before them. These bound how many, beyond those being worked on. */
const MAX_WAITING_RECORDS = 4096;
const MAX_WAITING_BYTES = 2 ** 24;

/** Settles when `fn` does, or at once on a timeout or `stop`, whether or not `fn` heeds its signal. */
function callOnce(record: unknown, { fn, timeout }: Settings, stop: AbortSignal): Promise<unknown> {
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
  (async () => fn(record, { signal: controller.signal }))().then(resolve, reject);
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

function callWithRetries(record: unknown, settings: Settings, stop: AbortSignal): Promise<unknown> {
  const attempts = settings.retries + 1;
  const mayPass = (error: unknown) => !stop.aborted && !isPermanent(error);
  return retry(() => callOnce(record, settings, stop), { ...PACING, attempts, when: mayPass, signal: stop }).catch(
    (error) => Promise.reject(mayPass(error) ? callFailure(record, attempts, error) : error),
  );
}

/** Reads ahead of its consumer, so that calls go on while a batch is fetched or passed on. */
export async function* mapAsync(batches: Batches, settings: Settings, { task: { signal } }: PartitionInfo): Batches {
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
    result.value = await callWithRetries(record, settings, stop);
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
