import { existsSync, mkdirSync } from "node:fs";
import { HeddleError } from "@heddle/base";
import { open, type RootDatabase } from "lmdb";

const VERSION = 1;

export const cannotStore = (path: string, cause: unknown): HeddleError =>
  new HeddleError(
    "STORE_FAILED",
    `The manager cannot write to ${path} (${Object(cause).message}). Make room on that disk, and try again.`,
    { cause },
  );

/** What the manager must not forget, in lmdb. A write is on the disk when it returns. The first one makes the files. */
export class Store {
  #database: RootDatabase<unknown, string> | undefined;

  constructor(readonly path: string) {
    if (!existsSync(path)) return;
    const version = this.#open().get("version");
    if (version === undefined || version === VERSION) return;
    void this.close();
    throw new HeddleError(
      "INVALID_STATE",
      `The store in ${path} has version ${version}, and this Heddle reads only ${VERSION}. ` +
        "Use the newer Heddle that wrote it, or name another state folder with --state.",
    );
  }

  get(key: string): unknown {
    return this.#database?.get(key);
  }

  /** The values of all keys that start with `prefix`. */
  list(prefix: string): unknown[] {
    return [...(this.#database?.getRange({ start: prefix, end: `${prefix}\x7f` }) ?? [])].map(({ value }) => value);
  }

  put(key: string, value: unknown): void {
    const database = this.#open();
    try {
      database.transactionSync(() => {
        database.putSync("version", VERSION);
        database.putSync(key, value);
      });
    } catch (cause) {
      throw cannotStore(this.path, cause);
    }
  }

  /** Makes all of these changes or none, on another thread. A value of undefined removes its key. */
  async commit(changes: readonly (readonly [key: string, value: unknown])[]): Promise<void> {
    const database = this.#open();
    try {
      await database.batch(() => {
        database.put("version", VERSION);
        for (const [key, value] of changes) value === undefined ? database.remove(key) : database.put(key, value);
      });
    } catch (error) {
      // lmdb gives the cause through a second promise.
      throw cannotStore(this.path, (await Object(error).commitError?.catch((cause: unknown) => cause)) ?? error);
    }
  }

  remove(key: string): void {
    this.#database?.removeSync(key);
  }

  async close(): Promise<void> {
    await this.#database?.close();
  }

  #open(): RootDatabase<unknown, string> {
    try {
      mkdirSync(this.path, { recursive: true, mode: 0o700 });
      // Without overlappingSync, a commit waits for its flush. With eventTurnBatching, one that fails would also reject
      // a promise that only lmdb holds, and so end the process.
      this.#database ??= open({
        path: this.path,
        noSubdir: false,
        encoding: "json",
        overlappingSync: false,
        eventTurnBatching: false,
      });
      return this.#database;
    } catch (cause) {
      const message = `Cannot open the store in ${this.path} (${cause}). Restore it, or name another state folder with --state.`;
      throw new HeddleError("INVALID_STATE", message, { cause });
    }
  }
}
