import { HeddleError, isThenable } from "@heddle/base";

/** What a function that combines values returned. Nothing awaits it, so it would be added up as an object. */
export function settled<T>(total: T): T {
  if (!isThenable(total)) return total;
  if (total instanceof Promise) total.catch(() => {});
  const message = "A function that combines values must return its result, not a promise. Do the waiting in a map().";
  throw new HeddleError("INVALID_ARGUMENT", message);
}
