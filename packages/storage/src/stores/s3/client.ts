import { createHash } from "node:crypto";
import { S3 } from "@aws-sdk/client-s3";
import { HeddleError, invalid } from "@heddle/base";
import { reasonOf } from "../../messages.js";
import type { S3Options } from "./address.js";

// The SDK is pinned to a release that supports this Node, so its warning about later ones is not the user's concern.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= "true";

export async function newClient(options: S3Options): Promise<S3> {
  const { endpoint, credentials, forcePathStyle = endpoint !== undefined, timeout = 60_000 } = options;
  if (endpoint !== undefined && !(/^https?:\/\//i.test(endpoint) && URL.canParse(endpoint))) {
    throw invalid(`The S3 endpoint must be a URL such as http://host:9000, not ${endpoint}.`);
  }
  const client = new S3({
    endpoint,
    // Any region will do to start with, since redirects are followed.
    region: options.region ?? (await new S3({}).config.region().catch(() => "us-east-1")),
    followRegionRedirects: true,
    credentials: credentials && { ...credentials },
    forcePathStyle,
    // Many other stores refuse the newer checksums. Every body is still signed with its SHA-256.
    requestChecksumCalculation: "WHEN_REQUIRED",
    responseChecksumValidation: "WHEN_REQUIRED",
    requestHandler: { connectionTimeout: timeout, socketTimeout: timeout },
  });
  // The SDK now sends a CRC32 in its place, which older stores do not accept for a deletion.
  client.middlewareStack.add(
    (next, { commandName }) =>
      (args) => {
        if (commandName === "DeleteObjectsCommand") {
          const { headers, body } = args.request as { headers: Record<string, string>; body: string };
          headers["content-md5"] = createHash("md5").update(body).digest("base64");
        }
        return next(args);
      },
    { step: "build" },
  );
  return client;
}

export const statusOf = (error: unknown): number | undefined =>
  (error as { $metadata?: { httpStatusCode?: number } } | undefined)?.$metadata?.httpStatusCode;

/** Whether the store said that it is overloaded or has had a fault of its own. */
export const isOverload = (error: unknown): boolean =>
  [408, 429, 500, 502, 503, 504].includes(statusOf(error) ?? 0) ||
  /^(?:SlowDown|InternalError|RequestTimeout$|ConditionalRequestConflict|OperationAborted)/.test(Object(error).name);

/** Whether a connection failed, broke or fell silent. */
export const isDisconnection = (error: unknown): boolean =>
  Object(error).name === "TimeoutError" ||
  /^E(?:CONNRESET|CONNREFUSED|PIPE|TIMEDOUT|HOSTUNREACH|NETUNREACH|NOTFOUND|AI_AGAIN)$/.test(Object(error).code);

/** Says what an error of the SDK means for `path`. */
export function failure(path: string, { endpoint }: S3Options, cause: unknown): HeddleError {
  const name = cause instanceof Error ? cause.name : "";
  const reason = `${name}: ${reasonOf(cause)}`;
  const error = (code: string, text: string) => new HeddleError(code, `${path}: ${text}`, { cause });
  const store = endpoint === undefined ? "AWS" : new URL(endpoint).origin;
  if (name === "CredentialsProviderError") {
    const advice =
      "Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE, for the driver and every executor.";
    return error("ACCESS_DENIED", `no credentials were found (${reasonOf(cause)}). ${advice}`);
  }
  if (statusOf(cause) === 403)
    return error("ACCESS_DENIED", `${store} refused (${reason}). Check the credentials, and what they allow.`);
  if (name === "NoSuchBucket")
    return error("INVALID_PATH", `${store} has no such bucket. Check its name, and AWS_ENDPOINT_URL.`);
  return statusOf(cause) === undefined
    ? error("STORE_FAILED", `${store} did not answer (${reason}). Check AWS_ENDPOINT_URL, and the network.`)
    : error("STORE_FAILED", `${store} answered ${statusOf(cause)} (${reason}).`);
}
