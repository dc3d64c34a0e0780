import { HeddleError } from "@heddle/base";

/** Whether `await` would wait for it, as for a promise or a query builder. */
export const isThenable = (value: unknown): value is PromiseLike<unknown> =>
  (typeof value === "object" || typeof value === "function") &&
  typeof (value as Partial<PromiseLike<unknown>> | null)?.then === "function";

/** What a function that combines values returned. Nothing awaits it, so it would be added up as an object. */
export function settled<T>(total: T): T {
  if (!isThenable(total)) return total;
  if (total instanceof Promise) total.catch(() => {});
  const message = "A function that combines values must return its result, not a promise. Do the waiting in a map().";
  throw new HeddleError("INVALID_ARGUMENT", message);
}
