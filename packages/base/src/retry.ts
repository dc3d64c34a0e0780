import { setTimeout } from "node:timers/promises";

export interface Pacing {
  /** The first pause. Each one after it is twice as long, up to `longestMs`. */
  readonly firstMs: number;
  /** Default: `firstMs`, for an even pace. */
  readonly longestMs?: number;
  /** Shortens each pause by up to half, so that calls which failed together do not all come back together. */
  readonly jitter?: boolean;
  /** Ends a pause early. */
  readonly signal?: AbortSignal | undefined;
  /** False lets the process end during a pause. */
  readonly ref?: boolean;
}

export interface RetryPolicy extends Pacing {
  /** The most calls. Default: no limit. */
  readonly attempts?: number;
  /** No pause starts once this long has passed since the first call. Default: no limit. */
  readonly withinMs?: number;
  /** Whether a failure may pass. Default: any may. */
  readonly when?: (error: unknown) => boolean;
}

/** The pause that follows so many failures in a row. It never rejects. */
export function backoff(failures: number, pacing: Pacing): Promise<void> {
  const { firstMs, longestMs = firstMs, jitter, signal, ref } = pacing;
  const pause = Math.min(longestMs, firstMs * 2 ** Math.min(32, failures - 1));
  return setTimeout(jitter ? pause * (1 - Math.random() / 2) : pause, undefined, { signal, ref }).catch(() => {});
}

/** Calls `action` until it succeeds. Once the policy is spent or its signal aborts, the last failure is thrown. */
export async function retry<T>(action: (attempt: number) => T | Promise<T>, policy: RetryPolicy): Promise<T> {
  const { attempts = Infinity, withinMs = Infinity, when, signal } = policy;
  const deadline = performance.now() + withinMs;
  for (let attempt = 1; ; attempt++) {
    try {
      return await action(attempt);
    } catch (error) {
      if (when?.(error) === false || attempt >= attempts || performance.now() >= deadline) throw error;
      await backoff(attempt, policy);
      if (signal?.aborted) throw error;
    }
  }
}

/** Asks until the answer is true, and says whether it was before the time ran out or the signal aborted. */
export async function poll(
  isDone: () => boolean | Promise<boolean>,
  pacing: Pacing & { readonly withinMs?: number },
): Promise<boolean> {
  const deadline = performance.now() + (pacing.withinMs ?? Infinity);
  for (let misses = 1; !(await isDone()); misses++) {
    await backoff(misses, pacing);
    if (pacing.signal?.aborted || performance.now() >= deadline) return false;
  }
  return true;
}

/** Stops waiting for `work`, which goes on, when `signal` aborts. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal?.reason);
    signal?.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}
