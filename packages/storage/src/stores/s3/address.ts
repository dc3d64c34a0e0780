import { HeddleError } from "@heddle/base";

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

export function partsOf(path: string): { bucket: string; key: string } {
  const [, bucket, key = ""] = /^s3a?:\/\/([\w.-]+)(?:\/(.*))?$/is.exec(path) ?? [];
  if (bucket) return { bucket, key };
  throw new HeddleError(
    "INVALID_PATH",
    `${path} is not an S3 path. Write s3://bucket/key, with no glob in the bucket.`,
  );
}
