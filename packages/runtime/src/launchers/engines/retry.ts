import { hasCode, type Pacing, retry } from "@heddle/base";

/** How an engine that does not answer is tried again, without keeping the process alive. */
export const PACING: Pacing = { firstMs: 200, longestMs: 5000, ref: false };

export const isPassing = (error: unknown): boolean => hasCode(error, "ENGINE_UNAVAILABLE");

/** Tries something that may be repeated safely a few times, while its failures are of a kind that passes. */
export const persist = <T>(action: () => Promise<T>): Promise<T> =>
  retry(action, { ...PACING, firstMs: 400, attempts: 3, when: isPassing });
