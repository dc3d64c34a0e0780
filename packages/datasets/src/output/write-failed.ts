import { HeddleError } from "@heddle/base";
import { reasonOf } from "../formats/bad-record.js";

const FULL: readonly unknown[] = ["ENOSPC", "EDQUOT", "EFBIG"];

/** The error for a store that could not take the output at `path`. */
export function writeFailed(path: string, cause: unknown): HeddleError {
  if (cause instanceof HeddleError) return cause;
  const advice = FULL.includes(Object(cause).code)
    ? "Free some space, or save elsewhere."
    : "The driver and every executor must be able to write in the directory that holds it.";
  return new HeddleError("WRITE_FAILED", `Cannot write ${path} (${reasonOf(cause)}). ${advice}`, { cause });
}
