const GUARD_FAILED = Symbol("A guard failed");

export function fail(): never {
  throw GUARD_FAILED;
}

/** A value that can be compared with any other, since it is no object of which there may be copies. */
export const primitive = <T>(value: T): T => (typeof value === "object" && value !== null ? fail() : value);

export function primitives<T>(values: Iterable<T> | undefined): Iterable<T> | undefined {
  if (values) for (const value of values) primitive(value);
  return values;
}

/** The double that stands for the result of arithmetic on bigints, which have no -0. */
export const exact = (value: number): number => (Math.abs(value) <= Number.MAX_SAFE_INTEGER ? value + 0 : fail());
