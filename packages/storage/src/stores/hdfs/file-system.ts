import { checks, HeddleError, type Options } from "@heddle/base";
import { hadoopUser } from "@heddle/hadoop/environment";
import type { Hdfs, Status } from "@heddle/hadoop/hdfs";
import { type Settings, siteSettings } from "../../hadoop-site.js";
import { mapAtOnce } from "../at-once.js";
import type { BlockLocation, FileStatus, ReadOptions, Recipe, WritableFileSystem } from "../file-system.js";
import { listInPages } from "../namenode.js";
import { childOf, withoutLastSlash } from "../paths.js";
import { withDraft } from "../whole-files.js";
import { partsOf } from "./address.js";
import { asStoreError, clientOf } from "./clients.js";

export interface HdfsOptions {
  /** Whom to act as. Default: the driver's `HADOOP_USER_NAME`, or else its user. */
  readonly user?: string;
  /** Hadoop's settings, such as `dfs.replication`, over those of the driver's `HADOOP_CONF_DIR`. They are sent to executors. */
  readonly settings?: Readonly<Record<string, string | number | boolean>>;
}

const OPTIONS: Options<HdfsOptions> = { user: "any", settings: "any" };

const statusOf = (
  path: string,
  { isDirectory, id, size, blockSize, modifiedAt, blocks, isOpen }: Status,
): FileStatus =>
  isDirectory
    ? { path, type: "directory", size: 0 }
    : { path, type: "file", size, blockSize, version: id, modifiedAt, blocks, isOpen };

/** HDFS, through its own protocol. `hdfs://` paths need one only to change its options. */
export class HdfsFileSystem implements WritableFileSystem {
  private readonly user: string;
  private readonly settings: Settings;

  constructor(options: HdfsOptions = {}, ...stray: never[]) {
    checks.call("new HdfsFileSystem", [options, ...stray], [OPTIONS]);
    const given = Object.entries(options.settings ?? {}).filter(([, value]) => value !== undefined);
    // Kept from the driver, so that a path means the same on every executor.
    this.user = options.user || hadoopUser();
    this.settings = { ...siteSettings(), ...Object.fromEntries(given.map(([name, value]) => [name, String(value)])) };
  }

  resolve(path: string): string {
    const { authority, file } = partsOf(path, this.settings);
    return withoutLastSlash(`hdfs://${authority}${file}`);
  }

  async status(path: string): Promise<FileStatus | undefined> {
    const status = await this.use(path, (hdfs, file) => hdfs.status(file));
    return status && statusOf(path, status);
  }

  list(directory: string, prefix = "", after = ""): Promise<readonly FileStatus[]> {
    return listInPages(prefix, after, async (last) => {
      const { children, isLast } = await this.use(directory, (hdfs, file) => hdfs.page(file, last));
      return { children: children.map((child) => statusOf(childOf(directory, child.name), child)), isLast };
    });
  }

  /** @internal A listing leaves out what has been written to a file's last block, for as long as that is open. */
  pin(files: readonly FileStatus[]): Promise<FileStatus[]> {
    return mapAtOnce(files, async (status) => {
      const { path, version = "", isOpen } = status;
      return isOpen ? { ...status, size: await this.use(path, (hdfs, file) => hdfs.measure(file, version)) } : status;
    });
  }

  async *read(path: string, start: number, { end, version, borrows }: ReadOptions = {}): AsyncIterable<Uint8Array> {
    const chunks = await this.use(path, async (hdfs, file) => hdfs.read(file, start, { end, id: version, borrows }));
    try {
      yield* chunks;
    } catch (error) {
      throw asStoreError(path, error);
    }
  }

  async blockLocations(path: string): Promise<readonly BlockLocation[]> {
    return (await this.status(path))?.blocks ?? [];
  }

  write(path: string, chunks: AsyncIterable<Uint8Array>): Promise<void> {
    return this.use(path, (hdfs, file) => hdfs.write(file, chunks));
  }

  create(path: string, bytes: Uint8Array): Promise<boolean> {
    return withDraft(this, path, (draft) =>
      this.use(path, async (hdfs, file) => {
        const from = partsOf(draft, this.settings).file;
        await hdfs.write(from, [bytes], { sync: true });
        return hdfs.rename(from, file).then(
          () => true,
          (error) => (error.exception === "FileAlreadyExistsException" ? false : Promise.reject(error)),
        );
      }),
    );
  }

  touch(path: string): Promise<void> {
    return this.use(path, (hdfs, file) => hdfs.touch(file));
  }

  makeDirectory(path: string): Promise<void> {
    return this.use(path, (hdfs, file) => hdfs.makeDirectory(file));
  }

  rename(from: string, to: string): Promise<void> {
    return this.use(from, (hdfs, file, authority) => {
      const target = partsOf(to, this.settings);
      if (target.authority === authority) return hdfs.rename(file, target.file, { overwrite: true });
      throw new HeddleError("INVALID_PATH", `${from} cannot be renamed to ${to}, on another cluster. Copy it instead.`);
    });
  }

  remove(path: string): Promise<void> {
    return this.use(path, (hdfs, file) => hdfs.remove(file));
  }

  /** A subclass has none, unless it gives its own. */
  recipe(): Recipe | undefined {
    const { user, settings } = this;
    return this.constructor === HdfsFileSystem ? { name: "HdfsFileSystem", options: { user, settings } } : undefined;
  }

  private async use<T>(path: string, work: (hdfs: Hdfs, file: string, authority: string) => Promise<T>): Promise<T> {
    const { authority, file } = partsOf(path, this.settings);
    try {
      return await work(await clientOf(authority, this.user, this.settings), file, authority);
    } catch (error) {
      throw asStoreError(path, error);
    }
  }
}
