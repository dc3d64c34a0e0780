import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { HeddleError, messageOf } from "@heddle/base";
import { KEYS, type Write } from "@heddle/manager";
import { open, type RootDatabase } from "lmdb";

/** The manager's records, in lmdb. An archive is too large for that, so it is a file. The first commit makes the folder. */
export class Store {
  readonly #archives: string;
  #database: RootDatabase<string, string> | undefined;

  constructor(readonly path: string) {
    this.#archives = join(path, KEYS.archive);
  }

  /** Every record, and the key of every archive. */
  *read(): Iterable<[string, string]> {
    if (existsSync(this.path)) for (const { key, value } of this.#open().getRange()) yield [key, value];
    if (existsSync(this.#archives)) for (const id of readdirSync(this.#archives)) yield [KEYS.archive + id, ""];
  }

  readArchive(applicationId: string): Buffer {
    return readFileSync(join(this.#archives, applicationId));
  }

  /** Resolves once they are on the disk. An archive is there before the record that names it, and outlasts that. */
  async commit(writes: readonly Write[]): Promise<void> {
    const database = this.#open();
    const archives = writes.filter(([key]) => key.startsWith(KEYS.archive));
    try {
      for (const [key, bytes] of archives) {
        if (bytes === undefined) continue;
        await mkdir(this.#archives, { recursive: true, mode: 0o700 });
        await writeFile(join(this.path, key), bytes, { flush: true });
      }
      await database.batch(() => {
        for (const [key, value] of writes) typeof value === "string" ? database.put(key, value) : database.remove(key);
      });
    } catch (error) {
      await this.#remove(archives.filter(([, bytes]) => bytes !== undefined));
      // lmdb gives the cause through a second promise.
      const cause = (await Object(error).commitError?.catch((cause: unknown) => cause)) ?? error;
      const message = `The manager cannot write to ${this.path} (${messageOf(cause)}). Make room on that disk, and try again.`;
      throw new HeddleError("STORE_FAILED", message, { cause });
    }
    await this.#remove(archives.filter(([, bytes]) => bytes === undefined));
  }

  async close(): Promise<void> {
    await this.#database?.close();
  }

  /** One that cannot be deleted now is left to the next start. */
  #remove(archives: readonly Write[]): Promise<unknown> {
    return Promise.allSettled(archives.map(([key]) => rm(join(this.path, key), { force: true })));
  }

  #open(): RootDatabase<string, string> {
    if (this.#database) return this.#database;
    try {
      mkdirSync(this.path, { recursive: true, mode: 0o700 });
      // Without overlappingSync, a commit waits for its flush. With eventTurnBatching, one that fails would also reject
      // a promise that only lmdb holds, and so end the process.
      const committing = { overlappingSync: false, eventTurnBatching: false };
      this.#database = open({ path: this.path, noSubdir: false, encoding: "string", ...committing });
      return this.#database;
    } catch (cause) {
      const message = `Cannot open the store in ${this.path} (${cause}). Restore it, or name another state folder with --state.`;
      throw new HeddleError("INVALID_STATE", message, { cause });
    }
  }
}
