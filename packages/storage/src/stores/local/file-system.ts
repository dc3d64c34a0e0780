import { fstatSync, rmSync, stat as statWithCallback } from "node:fs";
import { mkdir, open, readdir, realpath, rename, rm, writeFile } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { HeddleError, hasCode } from "@heddle/base";
import { withUnseen } from "../../messages.js";
import type { FileStatus, ReadOptions, Recipe, WritableFileSystem } from "../file-system.js";
import { fileChanged } from "../resume.js";
import { hashNewest, READING, versionOf, watchVersion } from "./version.js";

// Reads start small, for those who want only a header, and grow for those who keep going.
const FIRST_READ = 64 * 1024;
const LARGEST_READ = 1024 * 1024;

const WHOLLY = { recursive: true, force: true, maxRetries: 3 };

// Over many files, this takes half as long as the one in fs/promises.
const stat = promisify(statWithCallback);

/** The files of the machine that it is used on. It takes paths and `file://` URLs. */
export class LocalFileSystem implements WritableFileSystem {
  /** Kept from the driver, so that a relative path means the same on every executor. */
  private readonly workingDirectory = process.cwd();

  resolve(path: string): string {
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
      return { path: resolved, type: "file", size: stats.size, version: versionOf(stats) };
    } catch (error) {
      if (hasCode(error, "ENOENT", "ENOTDIR", "ENAMETOOLONG")) return undefined;
      throw error;
    }
  }

  async list(directory: string, prefix = ""): Promise<readonly FileStatus[]> {
    const resolved = this.resolve(directory);
    const paths = (await readdir(resolved))
      .filter((name) => name.startsWith(prefix))
      .map((name) => join(resolved, name));
    // A broken link is listed as a file: it fails whoever reads it, and troubles nobody else.
    return Promise.all(paths.map(async (path) => (await this.status(path)) ?? { path, type: "file", size: 0 }));
  }

  /** @internal */
  pin(files: readonly FileStatus[], isLocal = (_path: string) => true): Promise<FileStatus[]> {
    return hashNewest(files, isLocal);
  }

  async *read(path: string, start: number, { version }: ReadOptions = {}): AsyncGenerator<Uint8Array> {
    const file = await open(this.resolve(path), READING).catch((error) => {
      throw version && hasCode(error, "ENOENT", "ENOTDIR") ? withUnseen(fileChanged(path, error), path) : error;
    });
    try {
      const isSame = version === undefined ? undefined : watchVersion(file.fd, version);
      if (isSame && !(await isSame())) throw fileChanged(path);
      const stats = fstatSync(file.fd);
      if (!stats.isFile()) {
        throw new HeddleError("NOT_A_FILE", `${path} is not a regular file. Save its content to a file first.`);
      }
      const readAt = async (position: number) => {
        const length = Math.min(Math.max(position - start, FIRST_READ), LARGEST_READ, stats.size - position);
        const { buffer, bytesRead } = await file.read(Buffer.allocUnsafeSlow(length), 0, length, position);
        return buffer.subarray(0, bytesRead);
      };
      for (let position = start, ahead: Promise<Buffer> | undefined; position < stats.size; ) {
        const chunk: Buffer = await (ahead ?? readAt(position));
        // Asked after each read, since the file may be rewritten while it is open.
        if (isSame && !(await isSame())) throw fileChanged(path);
        if (chunk.length === 0) return;
        position += chunk.length;
        // The disk works while the reader does. A failure is seen when, and if, the chunk is wanted.
        ahead = chunk.length > FIRST_READ && position < stats.size ? readAt(position) : undefined;
        ahead?.catch(() => {});
        yield chunk;
      }
    } finally {
      await file.close();
    }
  }

  write(path: string, chunks: AsyncIterable<Uint8Array>): Promise<void> {
    return writeFile(this.resolve(path), chunks, { flag: "wx" });
  }

  async makeDirectory(path: string): Promise<void> {
    await mkdir(this.resolve(path), { recursive: true });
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
