import { gate, HeddleError } from "@heddle/base";

/** Why a well-formed request does not fit. */
export interface Refusal {
  readonly limit: "window" | "capacity" | "instantaneous-quota" | "average-quota" | "no-gap";
  /** When the limit is hit. For the average quota, this is the end of the window that is over. */
  readonly at: number;
  /** What happens then, in words and without any time, so that a caller can write times in its own zone. */
  readonly reason: string;
  /** The first later deadline with which the same request is accepted. Absent if the search found none. */
  readonly earliestDeadline?: number;
}

export type ReservationErrorCode =
  | "RESERVATION_REFUSED"
  | "INVALID_ARGUMENT"
  | "INVALID_DEFINITION"
  | "INVALID_PLAN"
  | "INVALID_RECORD"
  | "CORRUPT_RECORD"
  | "TOO_LARGE"
  | "UNKNOWN_RESERVATION"
  | "DUPLICATE_RESERVATION";

/** A request, a setting or a record that the planner cannot take. */
export class ReservationError extends HeddleError<ReservationErrorCode> {
  override readonly name = "ReservationError";

  constructor(
    code: ReservationErrorCode,
    message: string,
    /** Present when the code is RESERVATION_REFUSED. */
    readonly refusal?: Refusal,
  ) {
    super(code, message);
  }
}

export const checks = gate((message) => new ReservationError("INVALID_ARGUMENT", message));

export const isoTime = (time: number): string => new Date(time).toISOString().replace(".000Z", "Z");

export function refusalError(refusal: Refusal): ReservationError {
  const remedy =
    refusal.earliestDeadline === undefined
      ? "No later deadline was found to help; ask for less, or change the arrival."
      : `The earliest deadline that would be accepted is ${isoTime(refusal.earliestDeadline)}.`;
  // YARN's clients look for the opening words.
  const message = `The request cannot be satisfied: at ${isoTime(refusal.at)}, ${refusal.reason}. ${remedy}`;
  return new ReservationError("RESERVATION_REFUSED", message, refusal);
}
