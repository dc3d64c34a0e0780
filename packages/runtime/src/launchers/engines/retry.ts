import { setTimeout } from "node:timers/promises";

const LONGEST_PAUSE_MS = 5000;

export const isPassing = (error: unknown): boolean => Object(error).code === "ENGINE_UNAVAILABLE";

/** Waits longer after each failure, without keeping the process alive. It returns early once `signal` aborts. */
export const backOff = (failures: number, signal?: AbortSignal): Promise<void> =>
  setTimeout(Math.min(LONGEST_PAUSE_MS, 200 * 2 ** failures), undefined, { ref: false, signal }).catch(() => {});

/** Tries something that may be repeated safely a few times, while its failures are of a kind that passes. */
export async function persist<T>(action: () => Promise<T>): Promise<T> {
  for (let failures = 0; ; failures++) {
    try {
      return await action();
    } catch (error) {
      if (failures === 2 || !isPassing(error)) throw error;
      await backOff(failures + 1);
    }
  }
}
