const MAX_TIMER_MS = 2 ** 31 - 1;

/** Settles when `call` does, or at once on a timeout or `stop`, whether or not `call` heeds its signal. */
export function attempt(call: (signal: AbortSignal) => unknown, timeout: number, stop: AbortSignal): Promise<unknown> {
  const controller = new AbortController();
  let abort: ((reason: unknown) => void) | undefined;
  const cancel = () => abort?.(new DOMException("The call's result is no longer needed.", "AbortError"));
  const expire = () => abort?.(new DOMException(`No answer within the timeout of ${timeout} ms.`, "TimeoutError"));
  // An answer may have arrived while this process was busy, so sockets get a turn first.
  const timer = timeout <= MAX_TIMER_MS ? setTimeout(() => setImmediate(expire), timeout) : undefined;
  stop.addEventListener("abort", cancel);
  return new Promise((resolve, reject) => {
    stop.throwIfAborted();
    abort = (reason) => {
      reject(reason);
      controller.abort(reason);
    };
    Promise.resolve(call(controller.signal)).then(resolve, reject);
  }).finally(() => {
    abort = undefined;
    clearTimeout(timer);
    stop.removeEventListener("abort", cancel);
  });
}
