import { closeSync, constants, fstatSync, openSync, readSync } from "node:fs";
import { getBOMEncoding, legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { FILE_BOUNDS as BOUNDS, type Findings } from "./source.js";

const CAUSES = new Map([
  ["ENOENT", "there is no such file"],
  ["EISDIR", "it is a folder"],
  ["EACCES", "permission is denied"],
]);

/** Reads the files of one configuration, within one budget of bytes. */
export class Disk {
  #bytes = 0;

  constructor(private readonly report: Findings) {}

  /**
   * `mayStream` is for a file that the user names, such as `<(git show ...)`; a file that a file names must be regular.
   * `mark` is the encoding that a byte-order mark names.
   */
  read(
    file: string,
    mayStream = false,
  ): { readonly text: string; readonly mark: string | null } | { readonly cause: string } {
    let descriptor: number | undefined;
    try {
      // Opening a pipe that nobody writes to would otherwise wait for ever.
      descriptor = openSync(file, constants.O_RDONLY | (mayStream ? 0 : constants.O_NONBLOCK));
      if (!mayStream && !fstatSync(descriptor).isFile()) return { cause: "it is not a regular file" };
      const chunks: Buffer[] = [];
      while (this.#bytes <= BOUNDS.bytes) {
        const chunk = Buffer.allocUnsafe(65_536);
        const length = readSync(descriptor, chunk);
        if (length === 0) {
          const bytes = Buffer.concat(chunks);
          return { text: legacyHookDecode(bytes), mark: getBOMEncoding(bytes) };
        }
        this.#bytes += length;
        chunks.push(Buffer.from(chunk.subarray(0, length)));
      }
    } catch (error) {
      const code = error instanceof Error && "code" in error ? String(error.code) : "";
      return { cause: CAUSES.get(code) ?? `the system reports ${code}` };
    } finally {
      if (descriptor !== undefined) closeSync(descriptor);
    }
    return this.report.stopAtBound({ file }, "The input has too many bytes", BOUNDS.bytes);
  }
}
