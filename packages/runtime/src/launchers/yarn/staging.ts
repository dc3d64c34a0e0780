import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { link, mkdir, rm, stat, utimes, writeFile } from "node:fs/promises";
import { join, posix, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { HeddleError, hasCode, messageOf } from "@heddle/base";
import { stateFolder } from "@heddle/client/protocol";
import { type Configuration, hadoopUser } from "@heddle/hadoop";
import type { SharedFile } from "@heddle/hadoop/yarn";
import { invalidOption } from "../../schema.js";

/** A file whose name is made from its content. */
export interface Payload {
  readonly name: string;
  read(): AsyncIterable<Uint8Array>;
}

/** What staging needs of a file system. */
interface Shelf {
  status(path: string): Promise<Pick<SharedFile, "size" | "modifiedAt"> | undefined>;
  makeDirectory(path: string): Promise<void>;
  write(path: string, chunks: AsyncIterable<Uint8Array>): Promise<void>;
  /** Fails if the name is taken. */
  rename(from: string, to: string): Promise<void>;
  remove(path: string): Promise<void>;
  close?(): void;
}

const DISK: Shelf = {
  status: (path) =>
    stat(path).then(
      ({ size, mtimeMs }) => ({ size, modifiedAt: Math.floor(mtimeMs) }),
      () => undefined,
    ),
  makeDirectory: async (path) => void (await mkdir(path, { recursive: true })),
  async write(path, chunks) {
    await writeFile(path, chunks);
    // Some JVMs see a file's time only to the second.
    const now = Math.floor(Date.now() / 1000);
    await utimes(path, now, now);
  },
  rename: link,
  remove: (path) => rm(path, { force: true }),
};

export async function nodeBinary(file = process.execPath): Promise<Payload> {
  const read = () => createReadStream(file, { highWaterMark: 2 ** 20 });
  const hash = createHash("sha256");
  await pipeline(read(), hash, { end: false }).catch((error) => {
    throw invalidOption(
      `Cannot read the Node at ${file} (${error.code}). Give --yarn-node the file of a Node for the nodes.`,
    );
  });
  return { name: `node-${hash.digest("hex")}`, read };
}

/** The folder from which nodes fetch Node and the code. Its files never change, so all of a user's jobs share them. */
export class Staging {
  readonly #place: Pick<SharedFile, "scheme" | "authority" | "path">;

  constructor(
    private readonly configuration: Configuration,
    private readonly application: string,
    given: string | undefined,
  ) {
    const partsOf = (url = "") => /^([a-z][a-z\d+.-]*):(?:\/\/([^/]*))?(.*)$/is.exec(url)?.slice(1) ?? [];
    const [usualScheme = "file", usualAuthority = ""] = partsOf(configuration.get("fs.defaultFS"));
    const home = `${configuration.get("dfs.user.home.dir.prefix") ?? "/user"}/${hadoopUser()}/.heddle/yarn`;
    const url = given ?? (usualScheme === "file" ? join(stateFolder().path, "yarn") : `${usualScheme}:${home}`);
    const [written = "file", authority, path = url] = partsOf(url);
    const scheme = written.toLowerCase();
    if (scheme === "file") this.#place = { scheme, authority: "", path: resolve(path) };
    else if (scheme === "hdfs")
      this.#place = { scheme, authority: authority || usualAuthority, path: posix.resolve("/", path) };
    else
      throw invalidOption(
        `Heddle cannot put its files on ${scheme}. Give --yarn-staging an hdfs:// folder, or one that the nodes share.`,
      );
  }

  /** Uploads what is not there yet. */
  share(payload: Payload): Promise<SharedFile> {
    const { path: folder } = this.#place;
    const [path, draft] = [`${folder}/${payload.name}`, this.#draftOf(payload.name)];
    return this.#use(async (shelf) => {
      let status = await shelf.status(path);
      if (!status) {
        await shelf.makeDirectory(folder);
        try {
          await shelf.write(draft, payload.read());
          // Another job may have got there first, and its nodes would refuse a file whose time had changed.
          await shelf.rename(draft, path).catch(async (error) => (await shelf.status(path)) ?? Promise.reject(error));
        } finally {
          await shelf.remove(draft);
        }
        status = await shelf.status(path);
      }
      return { ...this.#place, path, size: status?.size ?? 0, modifiedAt: status?.modifiedAt ?? 0 };
    }).catch((cause) => {
      const problem = `Cannot put ${payload.name.split("-")[0]} in ${this.url} for YARN's nodes. ${messageOf(cause)}`;
      const remedy = hasCode(cause, "HADOOP_UNAVAILABLE")
        ? ""
        : "\nGive --yarn-staging a folder of yours that they can read.";
      throw new HeddleError("STAGING_FAILED", problem + remedy, {
        cause,
      });
    });
  }

  /** Removes what a killed driver was uploading. */
  discardDrafts(): Promise<void> {
    return this.#use(async (shelf) => {
      for (const kind of ["node", "heddle"]) await shelf.remove(this.#draftOf(kind));
    });
  }

  get url(): string {
    const { scheme, authority, path } = this.#place;
    return `${scheme}://${authority}${path}`;
  }

  #draftOf(name: string): string {
    return `${this.#place.path}/.${name.split("-")[0]}-${this.application}`;
  }

  async #use<T>(work: (shelf: Shelf) => Promise<T>): Promise<T> {
    const { scheme, authority } = this.#place;
    const shelf: Shelf =
      scheme === "file"
        ? DISK
        : new (await import("@heddle/hadoop/hdfs")).Hdfs(this.configuration, authority, hadoopUser());
    return work(shelf).finally(() => shelf.close?.());
  }
}
