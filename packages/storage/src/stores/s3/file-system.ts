import { buffer } from "node:stream/consumers";
import { checks, HeddleError, type Options } from "@heddle/base";
import type { Commit, Committer } from "../committer.js";
import type { CommittingFileSystem, FileStatus, ReadOptions, Recipe } from "../file-system.js";
import { isWithin, withoutLastSlash } from "../paths.js";
import { withDraft } from "../whole-files.js";
import { partsOf, type S3Options } from "./address.js";
import type { S3Bucket } from "./bucket.js";
import { UploadCommitter } from "./committer.js";
import { temporaryOf } from "./object-swap.js";
import { bucketOf } from "./open.js";

const OPTIONS: Options<S3Options> = {
  endpoint: "any",
  region: "any",
  credentials: "any",
  forcePathStyle: "boolean",
  timeout: "any",
  retryFor: "any",
};

/** The buckets that have been seen to refuse a conditional write to a key that is taken. */
const heedful = new WeakSet<S3Bucket>();

function unsafe(path: string): HeddleError {
  const message = `Cannot make ${path} safely: the store does not honour If-None-Match, so one writer could replace another's file. Use a store, or a release of it, that has conditional writes.`;
  return new HeddleError("UNSAFE_STORE", message);
}

/** Amazon S3, or a store that speaks its protocol. `s3://` paths need one only to change its options. */
export class S3FileSystem implements CommittingFileSystem {
  private readonly options: S3Options;

  constructor(options: S3Options = {}, ...stray: never[]) {
    checks.call("new S3FileSystem", [options, ...stray], [OPTIONS]);
    const { env } = process;
    // Kept from the driver, so that a path means the same on every executor.
    this.options = {
      ...options,
      endpoint: options.endpoint ?? (env.AWS_ENDPOINT_URL_S3 || env.AWS_ENDPOINT_URL || undefined),
      region: options.region ?? (env.AWS_REGION || env.AWS_DEFAULT_REGION || undefined),
    };
  }

  resolve(path: string): string {
    const { bucket, key } = partsOf(path);
    return withoutLastSlash(`s3://${bucket}/${key}`);
  }

  async status(path: string): Promise<FileStatus | undefined> {
    return (await bucketOf(path, this.options)).status(path);
  }

  async list(directory: string, prefix = "", after?: string): Promise<readonly FileStatus[]> {
    return (await bucketOf(directory, this.options)).children(directory, prefix, after);
  }

  async *read(path: string, start: number, options?: ReadOptions): AsyncIterable<Uint8Array> {
    yield* (await bucketOf(path, this.options)).read(path, start, options);
  }

  /** In one request, so the bytes must fit in memory. Saves upload in parts, through the committer. */
  async write(path: string, chunks: AsyncIterable<Uint8Array>): Promise<void> {
    await (await bucketOf(path, this.options)).put(path, await buffer(chunks));
  }

  async create(path: string, bytes: Uint8Array): Promise<boolean> {
    const bucket = await bucketOf(path, this.options);
    // A store that ignores the condition says nothing, so it is first tried on a key that does not matter.
    if (!heedful.has(bucket)) {
      await withDraft(this, path, async (draft) => {
        await bucket.putIfAbsent(draft);
        if ((await bucket.putIfAbsent(draft)) !== "taken") throw unsafe(path);
      });
      heedful.add(bucket);
    }
    const outcome = await bucket.putIfAbsent(path, bytes);
    if (outcome === "unsupported") throw unsafe(path);
    return outcome === "written";
  }

  async touch(path: string): Promise<void> {
    await (await bucketOf(path, this.options)).copy(path, path);
  }

  /** A directory's `_temporary` is left to committers, since it holds the only record of their unfinished uploads. */
  async remove(path: string): Promise<void> {
    const bucket = await bucketOf(path, this.options);
    const status = await bucket.status(path);
    const objects = status?.type === "directory" ? await bucket.descendants(path) : status ? [status] : [];
    await bucket.remove(objects.map((each) => each.path).filter((each) => !isWithin(each, temporaryOf(`${path}/`))));
  }

  committer(commit: Commit): Committer {
    return new UploadCommitter(this.options, commit);
  }

  /** A subclass has none, unless it gives its own. */
  recipe(): Recipe | undefined {
    return this.constructor === S3FileSystem ? { name: "S3FileSystem", options: this.options } : undefined;
  }
}
