import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { HeddleError } from "@heddle/base";

export function makeScratchFolder(parent: string): string {
  try {
    mkdirSync(parent, { recursive: true });
    return mkdtempSync(join(resolve(parent), "heddle-executor-"));
  } catch (cause) {
    const message = `Cannot make a scratch folder in ${parent} (${cause}). Set the scratch option or TMPDIR.`;
    throw new HeddleError("SCRATCH_UNUSABLE", message, { cause });
  }
}

export function removeScratchFolder(folder: string): void {
  rmSync(folder, { recursive: true, force: true, maxRetries: 5, retryDelay: 5 });
}
