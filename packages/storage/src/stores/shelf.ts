// Work that is kept between runs: small files, in folders that are named by digests, beside whatever else is there.
import { randomUUID } from "node:crypto";
import { mkdirSync, renameSync, utimesSync, writeFileSync } from "node:fs";
import { Readable } from "node:stream";
import { crc32 } from "node:zlib";
import { mapAtOnce } from "./at-once.js";
import type { FileStatus, Store } from "./file-system.js";
import { LocalFileSystem } from "./local/file-system.js";
import { folderOf, nameOf } from "./paths.js";

/** A file is this, which holds the format's version, then a CRC-32 of its name and content, then its content. */
const MAGIC = Buffer.from("heddlememo\0\x01");
const HEADER_BYTES = MAGIC.length + 4;
const OWN_FOLDER = /^memo-(runs|[\da-f]{32})$/;
const UNFINISHED = ".unfinished-";
const OWN_NAME = /^([\da-f]{2}$|[\da-f]{16}|\.unfinished-)/;
const SWEPT = "runs/swept";
const DAY_MS = 86_400_000;
const UNUSED_DAYS = 30;

const daysOld = ({ modifiedAt = Date.now() }: FileStatus) => (Date.now() - modifiedAt) / DAY_MS;

function headerOf(name: string, content: Uint8Array): Buffer {
  const header = Buffer.concat([MAGIC], HEADER_BYTES);
  header.writeUInt32LE(crc32(content, crc32(name)), MAGIC.length);
  return header;
}

/** A busy function lets the event loop turn so seldom that a write in another thread would lag by several calls. */
function putNow(unfinished: string, path: string, bytes: Uint8Array): void {
  mkdirSync(folderOf(path), { recursive: true });
  writeFileSync(unfinished, bytes);
  // Its age is judged by this machine's clock, which a file server's may not agree with.
  utimesSync(unfinished, new Date(), new Date());
  renameSync(unfinished, path);
}

/** Files that any number of processes may put and get at once. Each is whole or absent. A name is `FOLDER/FILE`. */
export class Shelf {
  /** On a local disk, the id of the account that it was opened by. */
  readonly owner: number | undefined;

  constructor(
    private readonly store: Store,
    readonly directory: string,
  ) {
    this.owner = store instanceof LocalFileSystem ? process.getuid?.() : undefined;
  }

  find(name: string): Promise<FileStatus | undefined> {
    return this.store.status(this.pathOf(name));
  }

  /** A folder's files, by their own names. */
  async list(folder: string): Promise<Map<string, FileStatus>> {
    const files = (await this.find(folder)) ? await this.store.list(this.pathOf(folder)) : [];
    return new Map(files.map((file) => [nameOf(file.path), file]));
  }

  /** Counts as a use of the file. One that is damaged is reported and removed. */
  async get(name: string, damaged?: () => void, found?: FileStatus): Promise<Uint8Array | undefined> {
    const file = found ?? (await this.find(name));
    if (!file) return undefined;
    const chunks: Uint8Array[] = [];
    try {
      if (file.type === "file" && file.size > 0)
        for await (const chunk of this.store.read(file.path, 0)) chunks.push(chunk);
    } catch (error) {
      const now = await this.find(name);
      if (now && now.version === file.version) throw error;
      return now && this.get(name, damaged, now);
    }
    const bytes = Buffer.concat(chunks);
    const content = bytes.subarray(HEADER_BYTES);
    if (!headerOf(name, content).equals(bytes.subarray(0, HEADER_BYTES))) {
      damaged?.();
      await this.remove([name]);
      return undefined;
    }
    // Whoever may only read here can still use it.
    if (daysOld(file) > 1) await (this.store.touch?.(file.path) ?? this.put(name, content)).catch(() => {});
    return content;
  }

  async put(name: string, content: Uint8Array): Promise<void> {
    const [{ store }, path] = [this, this.pathOf(name)];
    const bytes = Buffer.concat([headerOf(name, content), content]);
    // In a store of objects, a write is whole or nothing by itself.
    if (!("rename" in store)) return this.write(path, bytes);
    const unfinished = `${folderOf(path)}${UNFINISHED}${randomUUID()}`;
    try {
      if (store.constructor === LocalFileSystem) return putNow(unfinished, path, bytes);
      await this.write(unfinished, bytes);
      // Not every store can rename onto a file.
      await store.rename(unfinished, path).catch(() => store.remove(path).then(() => store.rename(unfinished, path)));
    } catch (error) {
      await store.remove(unfinished).catch(() => {});
      throw error;
    }
  }

  /** What cannot be removed now is left to `sweep`. */
  async remove(names: readonly string[]): Promise<void> {
    await mapAtOnce(names, (name) => this.store.remove(this.pathOf(name)).catch(() => {}));
  }

  /** At most once a day, removes the files that have not been used for a month, and those that were never finished. */
  async sweep(): Promise<void> {
    const swept = await this.find(SWEPT);
    if (swept && daysOld(swept) < 1) return;
    await this.put(SWEPT, new Uint8Array());
    for (const folder of await this.store.list(this.directory, "memo-"))
      if (folder.type === "directory" && OWN_FOLDER.test(nameOf(folder.path))) await this.sweepFolder(folder.path);
  }

  /** Returns whether the folder has gone too. */
  private async sweepFolder(folder: string): Promise<boolean> {
    const removed = await mapAtOnce(await this.store.list(folder), async (child) => {
      if (!OWN_NAME.test(nameOf(child.path))) return false;
      if (child.type === "directory") return this.sweepFolder(child.path);
      const isOld = daysOld(child) > (nameOf(child.path).startsWith(UNFINISHED) ? 1 : UNUSED_DAYS);
      if (isOld) await this.store.remove(child.path);
      return isOld;
    });
    const isEmptied = removed.length > 0 && removed.every(Boolean);
    if (isEmptied && (await this.store.status(folder)) && (await this.store.list(folder)).length === 0)
      await this.store.remove(folder);
    return isEmptied;
  }

  private async write(path: string, bytes: Uint8Array): Promise<void> {
    const write = () => this.store.write(path, Readable.from([bytes]));
    await write().catch(async () => {
      await this.store.makeDirectory?.(folderOf(path).slice(0, -1));
      await this.store.remove(path);
      await write();
    });
  }

  private pathOf(name: string): string {
    return `${this.directory}/memo-${name}`;
  }
}
