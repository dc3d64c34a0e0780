import { closeSync, constants, fstatSync, openSync, readFileSync } from "node:fs";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { BOUNDS } from "../bounds.js";
import type { Report } from "../diagnostics/report.js";

const CAUSES = new Map([
  ["ENOENT", "there is no such file"],
  ["EACCES", "permission is denied"],
]);

/** Reads the files of one configuration, within one budget of bytes. */
export class Disk {
  #bytes = 0;

  constructor(private readonly report: Report) {}

  read(file: string): { readonly text: string } | { readonly cause: string } {
    let descriptor: number;
    try {
      // Opening a pipe that nobody writes to would otherwise wait for ever.
      descriptor = openSync(file, constants.O_RDONLY | constants.O_NONBLOCK);
    } catch (error) {
      const code = error instanceof Error && "code" in error ? String(error.code) : "";
      return { cause: CAUSES.get(code) ?? `it cannot be opened (${code})` };
    }
    try {
      const stats = fstatSync(descriptor);
      if (!stats.isFile()) return { cause: stats.isDirectory() ? "it is a folder" : "it is not a regular file" };
      this.#bytes += stats.size;
      if (this.#bytes > BOUNDS.bytes) this.report.stopAtBound({ file }, "The input has too many bytes", BOUNDS.bytes);
      return { text: legacyHookDecode(readFileSync(descriptor)) };
    } finally {
      closeSync(descriptor);
    }
  }
}
