import { randomUUID } from "node:crypto";
import { posix } from "node:path";
import { DatasetError } from "../error.js";
import type { WritableFileSystem } from "../file-systems/file-system.js";
import type { Leftover } from "./leftover.js";

const RENAMES_AT_ONCE = 32;

async function* nothing(): AsyncGenerator<Uint8Array> {}

/** An output directory between its job's start and end. Readers see it empty, and then complete with `_SUCCESS`. */
export class PendingOutput {
  /** Where attempts write. */
  readonly temporary: string;
  readonly #fileSystem: WritableFileSystem;
  readonly #directory: string;
  /** A hidden sibling, in which the result is assembled. */
  readonly #ready: string;

  static async claim(fileSystem: WritableFileSystem, path: string): Promise<PendingOutput> {
    const directory = (fileSystem.resolve?.(path) ?? path).replace(/(?<=.)\/+$/, "");
    if (!(await fileSystem.makeDirectory(directory))) {
      throw new DatasetError("OUTPUT_EXISTS", `${directory} already exists. Remove it, or save to another path.`);
    }
    const output = new PendingOutput(fileSystem, directory);
    await fileSystem.makeDirectory(output.temporary);
    return output;
  }

  private constructor(fileSystem: WritableFileSystem, directory: string) {
    this.#fileSystem = fileSystem;
    this.#directory = directory;
    this.temporary = `${directory}/_temporary`;
    this.#ready = `${directory.slice(0, -posix.basename(directory).length)}.heddle-commit-${randomUUID()}`;
  }

  /** Publishes the chosen attempt of each partition, all with one rename. */
  async commit(attempts: readonly string[], suffix: string): Promise<void> {
    const files = this.#fileSystem;
    // Wide enough that the order of names is the order of partitions.
    const digits = Math.max(5, String(attempts.length - 1).length);
    const partPath = (index: number) => `${this.#ready}/part-${String(index).padStart(digits, "0")}${suffix}`;
    await files.makeDirectory(this.#ready);
    for (let first = 0; first < attempts.length; first += RENAMES_AT_ONCE) {
      const some = attempts.slice(first, first + RENAMES_AT_ONCE);
      await Promise.all(some.map((attempt, offset) => files.rename(attempt, partPath(first + offset))));
    }
    await files.write(`${this.#ready}/_SUCCESS`, nothing());
    await files.remove(this.temporary);
    await files.rename(this.#ready, this.#directory);
  }

  /** All that a failed job must remove, so that it can simply be run again. */
  get leftover(): Leftover {
    return { fileSystem: this.#fileSystem, paths: [this.#ready, this.temporary], ifEmpty: this.#directory };
  }
}
