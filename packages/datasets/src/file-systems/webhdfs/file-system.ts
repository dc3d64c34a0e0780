import { posix } from "node:path";
import { DatasetError } from "../../error.js";
import type { BlockLocation, FileStatus, ReadOptions, WritableFileSystem } from "../file-system.js";
import { childOf, withoutLastSlash } from "../paths.js";
import { fileChanged, resuming } from "../resume.js";
import type { Operation } from "./operation.js";

export interface WebHdfsOptions {
  /** Whom to act as, on a cluster without Kerberos. Default: the driver's `HADOOP_USER_NAME`, or else its user. */
  readonly user?: string;
  /** What a secured cluster's `GETDELEGATIONTOKEN` returned. It is sent to executors. */
  readonly delegationToken?: string;
  /** How many milliseconds to wait for a server. Default: 60,000. */
  readonly timeout?: number;
}

interface Entry {
  readonly pathSuffix: string;
  readonly type: string;
  readonly length: number;
  readonly blockSize: number;
  readonly fileId: number;
}

interface Listing {
  readonly partialListing: { readonly FileStatuses: { readonly FileStatus: readonly Entry[] } };
  readonly remainingEntries: number;
}

interface Locations {
  readonly BlockLocation: readonly { readonly offset: number; readonly length: number; readonly hosts: string[] }[];
}

function partsOf(path: string): { scheme: string; server: string; file: string } {
  const [, scheme, server, file = "/"] = /^(s?webhdfs):\/\/([^/@?#\\]+)(\/.*)?$/is.exec(path) ?? [];
  if (!scheme || !server || !URL.canParse(`http://${server}`))
    throw new DatasetError("INVALID_PATH", `${path} is not a WebHDFS path. Write webhdfs://namenode:9870/path.`);
  const usualPort = scheme.length > "webhdfs".length ? 9871 : 9870;
  return {
    scheme: scheme.toLowerCase(),
    server: /:\d+$/.test(server) ? server.toLowerCase() : `${server.toLowerCase()}:${usualPort}`,
    file: posix.normalize(file),
  };
}

/** A file's id stays as it is appended to, and changes when it is replaced. */
const statusOf = (path: string, { type, length, blockSize, fileId }: Entry): FileStatus =>
  type === "DIRECTORY"
    ? { path, type: "directory", size: 0 }
    : { path, type: "file", size: length, blockSize, version: String(fileId) };

/** HDFS, through its HTTP interface. `webhdfs://` and `swebhdfs://` paths need one only to change its options. */
export class WebHdfsFileSystem implements WritableFileSystem {
  private readonly options: WebHdfsOptions;

  constructor(options: WebHdfsOptions = {}) {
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

  async list(directory: string, prefix = ""): Promise<readonly FileStatus[]> {
    const children: FileStatus[] = [];
    // Names come in order, so those with the prefix follow any shorter start of it.
    for (let startafter = [...prefix].slice(0, -1).join(""); ; ) {
      const operation = await this.operation(directory, "GET", "LISTSTATUS_BATCH", { startafter });
      const { partialListing, remainingEntries } = await operation.answer<Listing>("DirectoryListing");
      for (const entry of partialListing.FileStatuses.FileStatus) {
        startafter = entry.pathSuffix;
        children.push(statusOf(childOf(directory, startafter), entry));
      }
      const isPast = !startafter.startsWith(prefix) && Buffer.compare(Buffer.from(startafter), Buffer.from(prefix)) > 0;
      if (remainingEntries === 0 || isPast) return children;
    }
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
      return operation.download(requireSame);
    });
  }

  async blockLocations(path: string): Promise<readonly BlockLocation[]> {
    const operation = await this.operation(path, "GET", "GETFILEBLOCKLOCATIONS");
    const found = await operation.answerIfKnown<Locations>("BlockLocations");
    return found?.BlockLocation.map(({ offset, length, hosts }) => ({ start: offset, length, hosts })) ?? [];
  }

  async write(path: string, chunks: AsyncIterable<Uint8Array>): Promise<void> {
    await (await this.operation(path, "PUT", "CREATE", { overwrite: "false", createparent: "false" })).upload(chunks);
  }

  async makeDirectory(path: string): Promise<void> {
    await (await this.operation(path, "PUT", "MKDIRS")).answer("boolean");
  }

  async rename(from: string, to: string): Promise<void> {
    // Without the option, a directory would be moved into one that exists, and a failure would come with no reason.
    const parameters = { destination: partsOf(to).file, renameoptions: "OVERWRITE" };
    await (await this.operation(from, "PUT", "RENAME", parameters)).perform();
  }

  async remove(path: string): Promise<void> {
    await (await this.operation(path, "DELETE", "DELETE", { recursive: "true" })).answer("boolean");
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
