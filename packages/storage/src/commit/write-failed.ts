import { HeddleError, hasCode } from "@heddle/base";
import { reasonOf, withUnseen } from "../messages.js";

/** The error for a store that could not take the output at `path`. */
export function writeFailed(path: string, cause: unknown): HeddleError {
  if (cause instanceof HeddleError) return cause;
  const advice = hasCode(cause, "ENOSPC", "EDQUOT", "EFBIG")
    ? "Free some space, or save elsewhere."
    : "The driver and every executor must be able to write in the directory that holds it.";
  const message = `Cannot write ${path} (${reasonOf(cause)}). ${advice}`;
  return withUnseen(new HeddleError("WRITE_FAILED", message, { cause }), path);
}
