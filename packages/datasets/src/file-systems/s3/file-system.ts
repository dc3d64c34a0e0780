import { HeddleError, type Options } from "@heddle/base";
import { checks } from "../../api/arguments.js";
import type { FileStatus, FileSystem, ReadOptions } from "../file-system.js";
import { withoutLastSlash } from "../paths.js";
import type { S3Bucket } from "./bucket.js";

export interface S3Options {
  /** The URL of a store other than AWS. Default: the driver's `AWS_ENDPOINT_URL_S3` or `AWS_ENDPOINT_URL`. */
  readonly endpoint?: string;
  /** Default: the driver's `AWS_REGION`, or else the profile's. A bucket in another region is still found. */
  readonly region?: string;
  /** They are sent to executors. By default each process finds its own, as every AWS program does. */
  readonly credentials?: {
    readonly accessKeyId: string;
    readonly secretAccessKey: string;
    readonly sessionToken?: string;
  };
  /** Whether the bucket is named in the URL's path rather than its host. Default: true if there is an endpoint. */
  readonly forcePathStyle?: boolean;
  /** How many milliseconds a connection may be silent before it is given up. Default: 60,000. */
  readonly timeout?: number;
  /** For how many milliseconds a request is repeated while the store is overloaded or away. Default: 130,000. */
  readonly retryFor?: number;
}

const OPTIONS: Options<S3Options> = {
  endpoint: "any",
  region: "any",
  credentials: "any",
  forcePathStyle: "boolean",
  timeout: "any",
  retryFor: "any",
};

export function partsOf(path: string): { bucket: string; key: string } {
  const [, bucket, key = ""] = /^s3a?:\/\/([\w.-]+)(?:\/(.*))?$/is.exec(path) ?? [];
  if (bucket) return { bucket, key };
  throw new HeddleError(
    "INVALID_PATH",
    `${path} is not an S3 path. Write s3://bucket/key, with no glob in the bucket.`,
  );
}

/** Amazon S3, or a store that speaks its protocol. `s3://` paths need one only to change its options. */
export class S3FileSystem implements FileSystem {
  /** @internal */
  readonly options: S3Options;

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
    return (await this.bucketOf(path)).status(path);
  }

  async list(directory: string, prefix = ""): Promise<readonly FileStatus[]> {
    return (await this.bucketOf(directory)).children(directory, prefix);
  }

  async *read(path: string, start: number, options: ReadOptions = {}): AsyncIterable<Uint8Array> {
    yield* (await this.bucketOf(path)).read(path, start, options);
  }

  /** @internal */
  async bucketOf(path: string): Promise<S3Bucket> {
    const { S3Bucket } = await import("./bucket.js");
    return S3Bucket.open(partsOf(path).bucket, this.options);
  }
}
