import { HeddleError } from "@heddle/base";
import * as pb from "../../gen/hdfs.js";
import type { Configuration } from "../configuration/configuration.js";
import { isRemote } from "../error.js";
import { Datanodes } from "./datanodes.js";
import { download, type ReadOptions } from "./download.js";
import { Layouts, openBlockOf } from "./layouts.js";
import { Leases } from "./leases.js";
import { Namenode } from "./namenode.js";
import { requireSupported } from "./settings.js";
import { permissionsOf, upload, type WriteOptions } from "./upload.js";

export interface Block {
  readonly start: number;
  readonly length: number;
  readonly hosts: readonly string[];
}

export interface Status {
  /** The last part of its path, if it was listed. */
  readonly name: string;
  readonly isDirectory: boolean;
  /** It stays as a file is renamed or appended to, and changes when it is replaced. */
  readonly id: string;
  /** If the file `isOpen`, more may have been written: see `measure`. */
  readonly size: number;
  readonly isOpen: boolean;
  /** In milliseconds since 1970. */
  readonly modifiedAt: number;
  readonly owner: string;
  readonly mode: number;
  readonly blockSize: number;
  readonly blocks: readonly Block[];
}

const statusOf = (status: pb.HdfsFileStatus.$Properties): Status => ({
  name: Buffer.from(status.path).toString(),
  isDirectory: status.fileType === pb.HdfsFileStatus.FileType.IS_DIR,
  id: String(status.fileId),
  size: Number(status.length),
  isOpen: openBlockOf(status.locations) !== undefined,
  modifiedAt: Number(status.modificationTime),
  owner: status.owner,
  mode: status.permission.perm,
  blockSize: Number(status.blocksize),
  blocks: (status.locations?.blocks ?? []).map(({ offset, b, locs }) => ({
    start: Number(offset),
    length: Number(b.numBytes),
    hosts: (locs ?? []).map(({ id }) => id.hostName),
  })),
});

/** One cluster's files, as one user sees them. Paths are absolute, and have no scheme. It keeps no idle process alive. */
export class Hdfs {
  readonly #namenode: Namenode;
  readonly #cluster;

  /** `authority` is what follows `hdfs://`: a nameservice, or a namenode's host and perhaps its port. */
  constructor(configuration: Configuration, authority: string, user: string) {
    const namenode = new Namenode(configuration, authority, user);
    requireSupported(configuration);
    const datanodes = new Datanodes(configuration);
    this.#namenode = namenode;
    this.#cluster = { namenode, datanodes, layouts: new Layouts(namenode, datanodes), leases: new Leases(namenode) };
  }

  /** `undefined` when nothing is there. */
  async status(path: string): Promise<Status | undefined> {
    try {
      const { fs } = await this.#namenode.call("getLocatedFileInfo", { src: path });
      return fs ? statusOf(fs) : undefined;
    } catch (error) {
      // Only the superuser is simply told that there is nothing below a file.
      if (isRemote(error, "AccessControlException") && error.reason.endsWith("(is not a directory)")) return undefined;
      throw error;
    }
  }

  /** The first of a directory's children whose names sort after `after`, in order. */
  async page(directory: string, after: string): Promise<{ children: Status[]; isLast: boolean }> {
    const request = { src: directory, startAfter: Buffer.from(after), needLocation: true };
    const { dirList } = await this.#namenode.call("getListing", request);
    if (!dirList) throw new HeddleError("HADOOP_REFUSED", `${directory} does not exist.`);
    return { children: (dirList.partialListing ?? []).map(statusOf), isLast: dirList.remainingEntries === 0 };
  }

  /** How much of a file can be read, which for one that is open only its datanodes know. */
  async measure(path: string, id: string): Promise<number> {
    return (await this.#cluster.layouts.fetch(path, 0, id)).length;
  }

  read(path: string, start = 0, options: ReadOptions = {}): AsyncGenerator<Uint8Array> {
    return download(this.#cluster, path, start, options);
  }

  /** Fails if the file exists or its directory does not. A file that cannot be finished is removed. */
  write(
    path: string,
    chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
    options: WriteOptions = {},
  ): Promise<void> {
    return upload(this.#cluster, path, chunks, options);
  }

  /** Makes its missing parents too. `mode` is its permissions, whatever the umask. One that exists is left as it is. */
  async makeDirectory(path: string, { mode }: { readonly mode?: number } = {}): Promise<void> {
    await this.#namenode.call("mkdirs", {
      src: path,
      createParent: true,
      ...permissionsOf(this.#namenode, 0o777, mode),
    });
  }

  /**
   * Atomic. With `overwrite`, a file replaces a file, and a directory an empty one. Without it, a name that is taken
   * gives a FileAlreadyExistsException.
   */
  async rename(from: string, to: string, { overwrite = false } = {}): Promise<void> {
    await this.#namenode.call("rename2", { src: from, dst: to, overwriteDest: overwrite });
  }

  /** With all that it holds. A missing path is no error. */
  async remove(path: string): Promise<void> {
    const { result } = await this.#namenode.call("delete", { src: path, recursive: true });
    // For any other path, false means that it was not there.
    if (!result && path === "/") throw new HeddleError("HADOOP_REFUSED", "The root of HDFS cannot be removed.");
  }

  async touch(path: string): Promise<void> {
    await this.#namenode.call("setTimes", { src: path, mtime: Date.now(), atime: -1 });
  }

  close(): void {
    for (const part of [this.#cluster.leases, this.#cluster.datanodes, this.#namenode]) part.close();
  }
}
