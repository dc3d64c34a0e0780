/** An error raised by datasets. `code` is stable; docs/errors.md lists every one. */
export class DatasetError extends Error {
  override readonly name = "DatasetError";

  constructor(
    readonly code: string,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** Returns `value` if it is a whole number of at least `minimum`, and otherwise names the option in an error. */
export function requireInteger(name: string, value: number, minimum: number): number {
  if (Number.isSafeInteger(value) && value >= minimum) return value;
  throw new DatasetError("INVALID_ARGUMENT", `${name} must be a whole number of at least ${minimum}, not ${value}.`);
}
