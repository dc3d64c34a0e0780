import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { mkdir, open as openFile, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { HeddleError, messageOf } from "@heddle/base";
import { type Disk, KEYS, PAST, STORE_VERSION, type Write } from "@heddle/manager";
import { open, type RootDatabase } from "lmdb";

type Database = RootDatabase<string, string>;

/** An archive is too large for lmdb, and a master's secrets would stay in its freed pages. So each is a file. */
const FOLDERS = [KEYS.archive, KEYS.master];
const isFile = ([key]: Write) => [...FOLDERS, PAST.output].some((folder) => key.startsWith(folder));

/** The manager's records, in lmdb and in files beside it. The first commit makes the folder. */
export class Store implements Disk {
  #database: Database | undefined;
  #isRewriting = false;
  #snapshots = 0;
  /** Files that a snapshot may still need. */
  readonly #unremoved = new Set<string>();

  constructor(readonly path: string) {}

  /** Every record but those of the past, and the key of every archive. */
  *read(): Iterable<[string, string]> {
    for (const range of [{ end: PAST.all }, { start: `${PAST.all}~` }])
      for (const { key, value } of this.#readable()?.getRange(range) ?? []) yield [key, value];
    for (const key of this.#keysUnder(KEYS.master)) yield [key, readFileSync(join(this.path, key), "utf8")];
    for (const key of this.#keysUnder(KEYS.archive)) yield [key, ""];
  }

  get(key: string): string | undefined {
    return this.#readable()?.get(key);
  }

  keys(start: string, end: string, limit: number): string[] {
    return [...(this.#readable()?.getKeys({ start, end, limit: limit < Infinity ? limit : undefined }) ?? [])];
  }

  /** All but logs that is stored as it begins, read a little at a time while commits go on. It may have files of later records. */
  async *snapshot(): AsyncGenerator<readonly [key: string, value: string | Buffer]> {
    this.#snapshots++;
    try {
      for (const { key, value } of this.#open().getRange()) yield [key, value];
      for (const key of FOLDERS.flatMap((folder) => this.#keysUnder(folder)))
        yield [key, await readFile(join(this.path, key))];
    } finally {
      this.#snapshots--;
      await this.#remove([]);
    }
  }

  readArchive(applicationId: string): Buffer {
    return readFileSync(join(this.path, KEYS.archive, applicationId));
  }

  /** Resolves once they are on the disk. A file is there before the record that names it, and outlasts that. */
  async commit(writes: readonly Write[]): Promise<void> {
    const database = this.#open();
    const [files, records] = [writes.filter(isFile), writes.filter((write) => !isFile(write))];
    try {
      // Together, since each step of each waits for a turn of a busy event loop.
      const written = await Promise.allSettled(files.map((write) => this.#writeFile(write)));
      for (const each of written) if (each.status === "rejected") throw each.reason;
      if (files.some(([, contents]) => contents !== undefined)) await this.#flushFolders();
      const isOld = Number(database.get(KEYS.version) ?? STORE_VERSION) < STORE_VERSION;
      await (isOld ? this.#rewrite(database, records) : put(database, records));
    } catch (error) {
      await this.#remove(files.filter(([, contents]) => contents !== undefined));
      // lmdb gives the cause through a second promise.
      const cause = (await Object(error).commitError?.catch((cause: unknown) => cause)) ?? error;
      const message = `The manager cannot write to ${this.path} (${messageOf(cause)}). Make room on that disk, and try again.`;
      throw new HeddleError("STORE_FAILED", message, { cause });
    }
    await this.#remove(files.filter(([, contents]) => contents === undefined));
  }

  async close(): Promise<void> {
    await this.#database?.close();
  }

  /** The first commit to a store of an older version makes a new file, since the old one's freed pages hold secrets. */
  async #rewrite(old: Database, writes: readonly Write[]): Promise<void> {
    const draft = join(this.path, "draft");
    await rm(draft, { recursive: true, force: true });
    try {
      const next = openDatabase(draft);
      const all = new Map([...old.getRange().map(({ key, value }): Write => [key, value]), ...writes]);
      await put(next, [...all]).finally(() => next.close());
      this.#isRewriting = true;
      await old.close();
      this.#database = undefined;
      await rename(join(draft, "data.mdb"), join(this.path, "data.mdb"));
      await this.#flushFolders();
    } finally {
      this.#isRewriting = false;
      await rm(draft, { recursive: true, force: true });
    }
  }

  async #writeFile([key, contents]: Write): Promise<void> {
    if (contents === undefined) return;
    this.#unremoved.delete(key);
    await mkdir(dirname(join(this.path, key)), { recursive: true, mode: 0o700 });
    await writeFile(join(this.path, key), contents, { mode: 0o600, flush: true });
  }

  async #flushFolders(): Promise<void> {
    const folders = [...FOLDERS, ""].map((name) => join(this.path, name));
    await Promise.all(folders.filter(existsSync).map(flushFolder));
  }

  #keysUnder(prefix: string): string[] {
    const folder = join(this.path, prefix);
    return existsSync(folder) ? readdirSync(folder).map((id) => prefix + id) : [];
  }

  /** One that cannot be deleted now is left to the next start. */
  #remove(files: readonly Write[]): Promise<unknown> {
    for (const [key] of files) this.#unremoved.add(key);
    const due = this.#snapshots === 0 ? [...this.#unremoved] : [];
    for (const key of due) this.#unremoved.delete(key);
    return Promise.allSettled(due.map((key) => rm(join(this.path, key), { recursive: true, force: true })));
  }

  /** Reading makes no folder. A store that is being rewritten is from before there was a past to read. */
  #readable(): Database | undefined {
    return !this.#isRewriting && (this.#database || existsSync(this.path)) ? this.#open() : undefined;
  }

  #open(): Database {
    try {
      this.#database ??= openDatabase(this.path);
      return this.#database;
    } catch (cause) {
      const message = `Cannot open the store in ${this.path} (${cause}). Restore it, or name another state folder with --state.`;
      throw new HeddleError("INVALID_STATE", message, { cause });
    }
  }
}

/** A new name is durable only once its folder is. */
export async function flushFolder(path: string): Promise<void> {
  const folder = await openFile(path);
  await folder.sync().finally(() => folder.close());
}

function openDatabase(path: string): Database {
  mkdirSync(path, { recursive: true, mode: 0o700 });
  // Without overlappingSync, a commit waits for its flush. With eventTurnBatching, one that fails would also reject
  // a promise that only lmdb holds, and so end the process.
  return open({ path, noSubdir: false, encoding: "string", overlappingSync: false, eventTurnBatching: false });
}

const put = (database: Database, writes: readonly Write[]): Promise<unknown> =>
  database.batch(() => {
    for (const [key, value] of writes) typeof value === "string" ? database.put(key, value) : database.remove(key);
  });
