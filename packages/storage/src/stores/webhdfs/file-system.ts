import { posix } from "node:path";
import { Readable } from "node:stream";
import { checks, HeddleError, type Options } from "@heddle/base";
import type { BlockLocation, FileStatus, ReadOptions, Recipe, WritableFileSystem } from "../file-system.js";
import { listInPages } from "../namenode.js";
import { childOf, folderOf, withoutLastSlash } from "../paths.js";
import { fileChanged, resuming } from "../resume.js";
import { withDraft } from "../whole-files.js";
import type { Replicas } from "./datanodes.js";
import type { Operation } from "./operation.js";

export interface WebHdfsOptions {
  /** Whom to act as, on a cluster without Kerberos. Default: the driver's `HADOOP_USER_NAME`, or else its user. */
  readonly user?: string;
  /** What a secured cluster's `GETDELEGATIONTOKEN` returned. It is sent to executors. */
  readonly delegationToken?: string;
  /** How many milliseconds to wait for a server. Default: 60,000. */
  readonly timeout?: number;
}

const OPTIONS: Options<WebHdfsOptions> = { user: "any", delegationToken: "any", timeout: "any" };

interface Entry {
  readonly pathSuffix: string;
  readonly type: string;
  readonly length: number;
  readonly blockSize: number;
  readonly fileId?: number;
  readonly modificationTime: number;
}

interface Listing {
  readonly partialListing: { readonly FileStatuses: { readonly FileStatus: readonly Entry[] } };
  readonly remainingEntries: number;
}

interface Locations {
  readonly BlockLocation: readonly (Replicas & { readonly offset: number; readonly length: number })[];
}

function partsOf(path: string): { scheme: string; server: string; file: string } {
  const [, scheme, server, file = "/"] = /^(s?webhdfs):\/\/([^/@?#\\]+)(\/.*)?$/is.exec(path) ?? [];
  if (!scheme || !server || !URL.canParse(`http://${server}`))
    throw new HeddleError("INVALID_PATH", `${path} is not a WebHDFS path. Write webhdfs://namenode:9870/path.`);
  const usualPort = scheme.length > "webhdfs".length ? 9871 : 9870;
  return {
    scheme: scheme.toLowerCase(),
    server: /:\d+$/.test(server) ? server.toLowerCase() : `${server.toLowerCase()}:${usualPort}`,
    file: posix.normalize(file),
  };
}

/** A file's id stays as it is appended to, and changes when it is replaced. An old HttpFS gives none. */
const statusOf = (path: string, { type, length, blockSize, fileId, modificationTime }: Entry): FileStatus =>
  type === "DIRECTORY"
    ? { path, type: "directory", size: 0 }
    : {
        path,
        type: "file",
        size: length,
        blockSize,
        version: String(fileId || modificationTime),
        modifiedAt: modificationTime,
      };

/** The servers that have been seen to heed `renameoptions`. A namenode does, and HttpFS does not. */
const heedful = new Set<string>();

const notDone = (path: string, what: string, advice: string) =>
  new HeddleError("STORE_FAILED", `${path}: HDFS did not ${what}. ${advice}`);

/** HDFS, through its HTTP interface. `webhdfs://` and `swebhdfs://` paths need one only to change its options. */
export class WebHdfsFileSystem implements WritableFileSystem {
  private readonly options: WebHdfsOptions;

  constructor(options: WebHdfsOptions = {}, ...stray: never[]) {
    checks.call("new WebHdfsFileSystem", [options, ...stray], [OPTIONS]);
    const { env } = process;
    this.options = { ...options, user: options.user ?? (env.HADOOP_USER_NAME || env.USER || env.LOGNAME || undefined) };
  }

  resolve(path: string): string {
    const { scheme, server, file } = partsOf(path);
    return withoutLastSlash(`${scheme}://${server}${file}`);
  }

  async status(path: string): Promise<FileStatus | undefined> {
    const operation = await this.operation(path, "GET", "GETFILESTATUS");
    const entry = await operation.answerIfFound<Entry>("FileStatus");
    return entry && statusOf(path, entry);
  }

  list(directory: string, prefix = "", after = ""): Promise<readonly FileStatus[]> {
    return listInPages(prefix, after, async (startafter) => {
      const operation = await this.operation(directory, "GET", "LISTSTATUS_BATCH", { startafter });
      const { partialListing, remainingEntries } = await operation.answer<Listing>("DirectoryListing");
      const entries = partialListing.FileStatuses.FileStatus;
      const children = entries.map((entry) => statusOf(childOf(directory, entry.pathSuffix), entry));
      return { children, isLast: remainingEntries === 0 };
    });
  }

  read(path: string, start: number, { end, version }: ReadOptions = {}): AsyncIterable<Uint8Array> {
    let expected = version;
    const requireSame = async () => {
      const status = await this.status(path);
      expected ??= status?.version;
      if (status?.version !== expected) throw fileChanged(path);
    };
    return resuming(start, end, async (offset) => {
      const operation = await this.operation(path, "GET", "OPEN", { offset, length: end && end - offset });
      // Checked once the file is open, when it can no longer be swapped for another.
      return operation.download(requireSame, async () => (await this.blocks(path, { offset, length: 1 }))[0]);
    });
  }

  async blockLocations(path: string): Promise<readonly BlockLocation[]> {
    return (await this.blocks(path)).map(({ offset, length, hosts }) => ({ start: offset, length, hosts }));
  }

  async write(path: string, chunks: AsyncIterable<Uint8Array>): Promise<void> {
    const operation = await this.operation(path, "PUT", "CREATE", { overwrite: "false", createparent: "false" });
    await operation.upload(chunks, async () => {
      if (!(await this.status(folderOf(path)))) throw notDone(path, "create it", "Its directory does not exist.");
    });
  }

  async create(path: string, bytes: Uint8Array): Promise<boolean> {
    // This spares an upload, and keeps HttpFS from moving the draft into a directory of that name.
    if (await this.status(path)) return false;
    return withDraft(this, path, async (draft) => {
      await this.write(draft, Readable.from([bytes]));
      // With no options, a rename never replaces a file, and answers false whatever stopped it.
      const rename = await this.operation(draft, "PUT", "RENAME", { destination: partsOf(path).file });
      if (await rename.answer("boolean")) return true;
      if (await this.status(path)) return false;
      throw notDone(path, "create it", "The server's log has the reason.");
    });
  }

  async touch(path: string): Promise<void> {
    await (await this.operation(path, "PUT", "SETTIMES", { modificationtime: Date.now() })).verdict();
  }

  async makeDirectory(path: string): Promise<void> {
    if (await (await this.operation(path, "PUT", "MKDIRS")).answer("boolean")) return;
    throw notDone(path, "make the directory", "The server's log has the reason.");
  }

  /** HttpFS cannot replace a file, and so fails to. */
  async rename(from: string, to: string): Promise<void> {
    const { server, file } = partsOf(to);
    // Without the option, a directory would be moved into one that exists, and a failure would come with no reason.
    if (!heedful.has(server) && (await this.status(to))?.type === "directory") {
      if ((await this.status(from))?.type !== "directory")
        throw notDone(from, `rename it to ${to}`, "That is a directory.");
      await this.delete(to, "false");
    }
    const operation = await this.operation(from, "PUT", "RENAME", { destination: file, renameoptions: "OVERWRITE" });
    const verdict = await operation.verdict();
    if (verdict === undefined) heedful.add(server);
    if (verdict !== false) return;
    throw notDone(
      from,
      `rename it to ${to}`,
      "Check that it exists, and that the new name is free and has a directory.",
    );
  }

  remove(path: string): Promise<void> {
    return this.delete(path, "true");
  }

  /** A subclass has none, unless it gives its own. */
  recipe(): Recipe | undefined {
    return this.constructor === WebHdfsFileSystem ? { name: "WebHdfsFileSystem", options: this.options } : undefined;
  }

  private async delete(path: string, recursive: "true" | "false"): Promise<void> {
    // False is also the answer for a path that is not there.
    if (await (await this.operation(path, "DELETE", "DELETE", { recursive })).answer("boolean")) return;
    if (await this.status(path)) throw notDone(path, "delete it", "The server's log has the reason.");
  }

  private async blocks(path: string, range?: Record<"offset" | "length", number>): Promise<Locations["BlockLocation"]> {
    const operation = await this.operation(path, "GET", "GETFILEBLOCKLOCATIONS", range);
    return (await operation.answerIfKnown<Locations>("BlockLocations"))?.BlockLocation ?? [];
  }

  private async operation(
    path: string,
    method: string,
    op: string,
    parameters: Record<string, string | number | undefined> = {},
  ): Promise<Operation> {
    const { Operation } = await import("./operation.js");
    const { scheme, server, file } = partsOf(path);
    const { user, delegationToken, timeout = 60_000 } = this.options;
    const identity = delegationToken === undefined ? { "user.name": user } : { delegation: delegationToken };
    const query = Object.entries({ op, ...identity, ...parameters })
      .flatMap(([name, value]) => (value === undefined || value === "" ? [] : `${name}=${encodeURIComponent(value)}`))
      .join("&");
    const encoded = file.split("/").map(encodeURIComponent).join("/");
    const url = new URL(`${scheme === "webhdfs" ? "http" : "https"}://${server}/webhdfs/v1${encoded}?${query}`);
    return new Operation(path, method, url, timeout);
  }
}
