import { decodeValue, encodeValue } from "@heddle/closures";

const isPrimitive = (value: unknown): boolean => typeof value !== "object" || value === null;

/** Makes deep copies of a zero, which the user's functions are free to modify. Flat ones, needed for every key, are quick. */
export function copierOf<T>(zero: T): () => T {
  if (isPrimitive(zero)) return () => zero;
  const bytes = encodeValue(zero);
  const copy = () => decodeValue(bytes) as T;
  const model = copy();
  const prototype = Object.getPrototypeOf(model);
  if (!Object.values(model as object).every(isPrimitive)) return copy;
  if (prototype === Object.prototype) return () => ({ ...model });
  if (prototype === Array.prototype) return () => (model as unknown[]).slice() as T;
  if (prototype === Set.prototype && (model as Set<unknown>).size === 0) return () => new Set() as T;
  if (prototype === Map.prototype && (model as Map<unknown, unknown>).size === 0) return () => new Map() as T;
  return copy;
}
