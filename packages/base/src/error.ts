/** What Heddle refuses or cannot do. `code` is stable; the message says what was wrong, where, and what to do. */
export class HeddleError<Code extends string = string> extends Error {
  override readonly name: string = "HeddleError";

  constructor(
    readonly code: Code,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** Whether `error`, which may be Heddle's or the system's, has one of these codes. */
export const hasCode = (error: unknown, ...codes: readonly string[]): boolean => codes.includes(Object(error).code);

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

const MOST_CAUSES = 8;

/** What was thrown, and then its causes, which may form a cycle. */
export function causesOf(thrown: unknown): unknown[] {
  const chain = [thrown];
  for (let cause = Object(thrown).cause; cause !== undefined; cause = Object(cause).cause)
    if (chain.includes(cause) || chain.push(cause) === MOST_CAUSES) break;
  return chain;
}

/** Returns `value` if it is a whole number within the bounds, and otherwise names the option in an error. */
export function requireInteger(name: string, value: unknown, least: number, most = Number.MAX_SAFE_INTEGER): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= least && value <= most) return value;
  const range = most === Number.MAX_SAFE_INTEGER ? `of at least ${least}` : `from ${least} to ${most}`;
  const given = typeof value === "string" ? JSON.stringify(value) : String(value);
  throw new HeddleError("INVALID_ARGUMENT", `${name} must be a whole number ${range}, not ${given}.`);
}
