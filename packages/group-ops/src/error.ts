import { inspect } from "node:util";
import { gate, HeddleError } from "@heddle/base";

export type GroupErrorCode =
  | "INVALID_ARGUMENT"
  | "CALLS_DISAGREE"
  | "MEMBER_FAILED"
  | "MEMBER_LOST"
  | "MEMBER_LEFT"
  | "MEMBER_MISSING"
  | "GROUP_TOO_LARGE"
  | "GROUP_CLOSED"
  | "JOIN_REFUSED";

/** A `GroupError` as it travels. */
export interface Fault {
  readonly code: GroupErrorCode;
  readonly message: string;
  readonly members: readonly number[];
}

/** A group that could not form, or a call that could not be completed. */
export class GroupError extends HeddleError<GroupErrorCode> {
  override readonly name = "GroupError";

  constructor(
    code: GroupErrorCode,
    message: string,
    /** The ranks of the members at fault, where there are any. */
    readonly members: readonly number[] = [],
    options?: ErrorOptions,
  ) {
    super(code, message, options);
  }
}

export const toFault = ({ code, message, members }: Fault): Fault => ({ code, message, members });
export const fromFault = ({ code, message, members }: Fault): GroupError => new GroupError(code, message, members);
export const invalid = (message: string): GroupError => new GroupError("INVALID_ARGUMENT", message);

export const checks = gate(invalid);

export const show = (value: unknown): string =>
  inspect(value, { depth: 1, maxArrayLength: 8, maxStringLength: 40, breakLength: Infinity });

export const nameMembers = (ranks: readonly number[]): string =>
  `${ranks.length === 1 ? "member" : "members"} ${ranks.join(", ")}`;

export const lost = (rank: number, why: string): GroupError =>
  new GroupError("MEMBER_LOST", `The group lost member ${rank}: ${why}.`, [rank]);

export const missing = (ranks: readonly number[], what: string): GroupError =>
  new GroupError("MEMBER_MISSING", `The group gave up on ${nameMembers(ranks)}, who did not ${what}.`, ranks);

/** What the others are told when member `rank` throws. An error that already names a culprit keeps naming it. */
export function blame(rank: number, thrown: unknown): GroupError {
  if (thrown instanceof GroupError && thrown.members.length > 0) return thrown;
  const what = thrown instanceof Error ? `${thrown.name}: ${thrown.message}` : show(thrown);
  return new GroupError("MEMBER_FAILED", `The group failed because member ${rank} threw ${what}`, [rank], {
    cause: thrown,
  });
}

export function requireInteger(name: string, value: unknown, least: number, most = Number.MAX_SAFE_INTEGER): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= least && value <= most) return value;
  const range = most === Number.MAX_SAFE_INTEGER ? `of at least ${least}` : `from ${least} to ${most}`;
  throw invalid(`${name} must be a whole number ${range}, not ${show(value)}.`);
}

export function requireFunction(caller: string, fn: unknown): void {
  if (typeof fn !== "function") throw invalid(`${caller}() needs a function for the members to run, not ${show(fn)}.`);
}
