import { partsOf, type S3Options } from "./address.js";
import type { S3Bucket } from "./bucket.js";

/** The bucket that holds a path. The SDK is loaded by the first call. */
export async function bucketOf(path: string, options: S3Options): Promise<S3Bucket> {
  const { S3Bucket } = await import("./bucket.js");
  return S3Bucket.open(partsOf(path).bucket, options);
}
