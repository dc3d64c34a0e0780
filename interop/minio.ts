import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { S3 } from "@aws-sdk/client-s3";
import { vi } from "vitest";
import { freePorts } from "./ports.js";
import { tool } from "./tools.js";

/** Starts MinIO, and points this process and its children at it, and at nothing else. */
export async function startMinio(program = "bin/minio") {
  const home = mkdtempSync(join(tmpdir(), "heddle-minio-"));
  const [port] = await freePorts(1);
  const address = `127.0.0.1:${port}`;
  const endpoint = `http://${address}`;
  for (const name of Object.keys(process.env)) if (name.startsWith("AWS_")) delete process.env[name];
  Object.assign(process.env, {
    AWS_ENDPOINT_URL: endpoint,
    AWS_ACCESS_KEY_ID: "test",
    AWS_SECRET_ACCESS_KEY: "testtest",
    AWS_EC2_METADATA_DISABLED: "true",
    AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: "true",
    AWS_CONFIG_FILE: join(home, "none"),
    AWS_SHARED_CREDENTIALS_FILE: join(home, "none"),
  });
  const flags = ["--address", address, "--certs-dir", join(home, "certs")];
  const child = spawn(tool("minio", program), ["server", join(home, "data"), ...flags], {
    env: {
      ...process.env,
      MINIO_ROOT_USER: "test",
      MINIO_ROOT_PASSWORD: "testtest",
      MINIO_UPDATE: "off",
      MINIO_BROWSER: "off",
      MINIO_CALLHOME_ENABLE: "off",
    },
    stdio: "ignore",
  });
  const exited = once(child, "exit");
  async function stop() {
    child.kill("SIGKILL");
    await exited;
    rmSync(home, { recursive: true, force: true });
  }
  const client = new S3({ endpoint, region: "us-east-1", forcePathStyle: true });
  await vi
    .waitFor(() => client.listBuckets({}), { timeout: 60_000, interval: 100 })
    .catch(async (error) => {
      await stop();
      throw error;
    });

  let buckets = 0;
  const addressOf = (path) => ({ Bucket: path.split("/")[2], Key: path.split("/").slice(3).join("/") });
  return {
    endpoint,
    stop,
    async place() {
      const Bucket = `bucket-${++buckets}`;
      await client.createBucket({ Bucket });
      return `s3://${Bucket}`;
    },
    put: (path, content) => client.putObject({ ...addressOf(path), Body: Buffer.from(content) }),
    remove: (path) => client.deleteObject(addressOf(path)),
    /** Lets requests without a signature do anything in a bucket. */
    makePublic(path) {
      const { Bucket } = addressOf(path);
      const Resource = [`arn:aws:s3:::${Bucket}`, `arn:aws:s3:::${Bucket}/*`];
      const Statement = [{ Effect: "Allow", Principal: "*", Action: "s3:*", Resource }];
      return client.putBucketPolicy({ Bucket, Policy: JSON.stringify({ Version: "2012-10-17", Statement }) });
    },
    /** A bucket's objects, and its unfinished uploads. */
    async tree(path) {
      const { Bucket } = addressOf(path);
      const files = {};
      for (const { Key } of (await client.listObjectsV2({ Bucket })).Contents ?? []) {
        const found = await client.getObject({ Bucket, Key }).catch(() => undefined);
        if (found) files[Key] = Buffer.from(await found.Body.transformToByteArray());
      }
      // Without a prefix, MinIO lists the uploads of every bucket.
      for (const { Key } of (await client.listMultipartUploads({ Bucket })).Uploads ?? []) {
        const { Uploads = [] } = await client.listMultipartUploads({ Bucket, Prefix: Key });
        if (Uploads.length > 0) files[`${Key} (unfinished)`] = Buffer.alloc(0);
      }
      return files;
    },
  };
}
