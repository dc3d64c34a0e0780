import { HeddleError, invalid } from "@heddle/base";
import type { FileStatus, FileSystem, ReadOptions, Store } from "./file-system.js";
import { viewFs } from "./hdfs/address.js";
import { HdfsFileSystem } from "./hdfs/file-system.js";
import { LocalFileSystem } from "./local/file-system.js";
import { withoutLastSlash } from "./paths.js";
import { S3FileSystem } from "./s3/file-system.js";
import { WebHdfsFileSystem } from "./webhdfs/file-system.js";

/** Serves each path from the store that its scheme names. */
export class StandardFileSystems implements FileSystem {
  private readonly local = new LocalFileSystem();
  private readonly s3 = new S3FileSystem();
  private readonly webHdfs = new WebHdfsFileSystem();
  /** Made for the first path that needs it, since it reads Hadoop's files. */
  private hdfs: HdfsFileSystem | undefined;

  storeOf(path: string): Required<Pick<FileSystem, "resolve">> & Store {
    // Hadoop also writes hdfs:/path.
    if (/^hdfs:\//i.test(path)) {
      this.hdfs ??= new HdfsFileSystem();
      return this.hdfs;
    }
    const scheme = /^([a-z][a-z\d+.-]+):\/\//i.exec(path)?.[1]?.toLowerCase() ?? "file";
    if (scheme === "file") return this.local;
    if (scheme === "s3" || scheme === "s3a") return this.s3;
    if (scheme === "webhdfs" || scheme === "swebhdfs") return this.webHdfs;
    if (scheme === "viewfs") throw viewFs(path);
    const message = `No file system serves ${scheme}:// paths such as ${path}. Use a local, s3://, hdfs:// or webhdfs:// path, or pass a fileSystem option.`;
    throw new HeddleError("UNSUPPORTED_SCHEME", message);
  }

  resolve(path: string) {
    return this.storeOf(path).resolve(path);
  }

  status(path: string) {
    return this.storeOf(path).status(path);
  }

  list(directory: string, prefix?: string, after?: string) {
    return this.storeOf(directory).list(directory, prefix, after);
  }

  read(path: string, start: number, options?: ReadOptions) {
    return this.storeOf(path).read(path, start, options);
  }

  async pin(files: readonly FileStatus[]) {
    return this.local.pin((await this.hdfs?.pin(files)) ?? files, (path) => this.storeOf(path) === this.local);
  }

  async blockLocations(path: string) {
    return (await this.storeOf(path).blockLocations?.(path)) ?? [];
  }
}

/** A place to write to, in the store given or else in the one that its scheme names. */
export function locate(path: string, given: Store | undefined): { store: Store; path: string } {
  const store = given ?? new StandardFileSystems().storeOf(path);
  if (!("rename" in Object(store) || "committer" in Object(store)))
    throw invalid(`The fileSystem given for ${path} cannot be saved to: it needs a rename or a committer method.`);
  return { store, path: withoutLastSlash(store.resolve?.(path) ?? path) };
}
