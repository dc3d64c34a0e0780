import { rmSync } from "node:fs";
import { chmod, mkdir, readdir, realpath, rename, rm, utimes, writeFile } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { HeddleError, hasCode } from "@heddle/base";
import type { FileStatus, ReadOptions, Recipe, WritableFileSystem } from "../file-system.js";
import { childOf, sortsAfter } from "../paths.js";
import { withDraft } from "../whole-files.js";
import { stat } from "./calls.js";
import { readChunks } from "./chunks.js";
import { createThrough, sync } from "./durable.js";
import { hashNewest, versionOf } from "./version.js";

/** Every other path is absolute and normal already, as those of a listing are. */
const NEEDS_RESOLVING = /^(?!\/)|\/\.{0,2}(?:\/|$)/;

const WHOLLY = { recursive: true, force: true, maxRetries: 3 };

/** The files of the machine that it is used on. It takes paths and `file://` URLs. */
export class LocalFileSystem implements WritableFileSystem {
  /** Kept from the driver, so that a relative path means the same on every executor. */
  private readonly workingDirectory = process.cwd();

  resolve(path: string): string {
    if (sep === "/" && !NEEDS_RESOLVING.test(path)) return path;
    if (!/^file:\//i.test(path)) return resolve(this.workingDirectory, path);
    try {
      return resolve(fileURLToPath(path.replace(/[?#]|%(?![\da-f]{2})/gi, encodeURIComponent)));
    } catch (cause) {
      throw new HeddleError("INVALID_PATH", `${path} is not a local URL. Write file:///absolute/path.`, { cause });
    }
  }

  async status(path: string): Promise<FileStatus | undefined> {
    const resolved = this.resolve(path);
    try {
      const stats = await stat(resolved);
      if (stats.isDirectory())
        return { path: resolved, type: "directory", size: 0, realPath: await realpath(resolved) };
      if (!stats.isFile()) return { path: resolved, type: "file", size: stats.size, isSpecial: true };
      return { path: resolved, type: "file", size: stats.size, version: versionOf(stats), modifiedAt: stats.mtimeMs };
    } catch (error) {
      if (hasCode(error, "ENOENT", "ENOTDIR", "ENAMETOOLONG")) return undefined;
      throw error;
    }
  }

  async list(directory: string, prefix = "", after = ""): Promise<readonly FileStatus[]> {
    const resolved = this.resolve(directory);
    const paths = (await readdir(resolved))
      .filter((name) => name.startsWith(prefix) && sortsAfter(name, after))
      .map((name) => childOf(resolved, name));
    // A broken link is listed as a file: it fails whoever reads it, and troubles nobody else.
    return Promise.all(paths.map(async (path) => (await this.status(path)) ?? { path, type: "file", size: 0 }));
  }

  /** @internal */
  pin(files: readonly FileStatus[], isLocal = (_path: string) => true): Promise<FileStatus[]> {
    return hashNewest(files, isLocal);
  }

  read(path: string, start: number, options: ReadOptions = {}): AsyncGenerator<Uint8Array> {
    return readChunks(path, this.resolve(path), start, options);
  }

  write(path: string, chunks: AsyncIterable<Uint8Array>): Promise<void> {
    return writeFile(this.resolve(path), chunks, { flag: "wx" });
  }

  create(path: string, bytes: Uint8Array): Promise<boolean> {
    const resolved = this.resolve(path);
    return withDraft(this, resolved, (draft) => createThrough(draft, resolved, bytes));
  }

  sync(path: string): Promise<void> {
    return sync(this.resolve(path));
  }

  touch(path: string): Promise<void> {
    return utimes(this.resolve(path), new Date(), new Date());
  }

  async makeDirectory(path: string): Promise<void> {
    await mkdir(this.resolve(path), { recursive: true });
  }

  /** @internal */
  async makeDropBox(path: string): Promise<void> {
    const resolved = this.resolve(path);
    await chmod(dirname(resolved), 0o711);
    await mkdir(resolved);
    await chmod(resolved, 0o733);
  }

  rename(from: string, to: string): Promise<void> {
    return rename(this.resolve(from), this.resolve(to));
  }

  remove(path: string): Promise<void> {
    return rm(this.resolve(path), WHOLLY);
  }

  removeNow(path: string): void {
    rmSync(this.resolve(path), WHOLLY);
  }

  async realPath(path: string): Promise<string> {
    if (!isAbsolute(path)) return path;
    return realpath(path).catch(async () => join(await this.realPath(dirname(path)), basename(path)));
  }

  /** A subclass has none, unless it gives its own. */
  recipe(): Recipe | undefined {
    return this.constructor === LocalFileSystem ? { name: "LocalFileSystem" } : undefined;
  }
}
