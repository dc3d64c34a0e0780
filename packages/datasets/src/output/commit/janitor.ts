// A process that waits beside the driver during a commit, so that even SIGKILL leaves one whole output and nothing else.
import { spawn } from "node:child_process";
import { fileURLToPath } from "node:url";
import { LocalFileSystem } from "../../file-systems/local.js";
import type { Store } from "../../file-systems/resolve.js";
import { S3FileSystem, type S3Options } from "../../file-systems/s3/file-system.js";
import { WebHdfsFileSystem, type WebHdfsOptions } from "../../file-systems/webhdfs/file-system.js";
import { COMMIT_JANITOR_ENTRY } from "../../janitor-reference.js";
import { RenameCommitter } from "./by-rename.js";
import { UploadCommitter } from "./by-upload.js";
import type { Committer, Destination } from "./committer.js";

const STORES = { local: LocalFileSystem, s3: S3FileSystem, webHdfs: WebHdfsFileSystem };

export interface Orders {
  readonly kind: keyof typeof STORES;
  readonly options: (S3Options & WebHdfsOptions) | undefined;
  readonly destination: Destination;
  readonly job: string;
}

export const committerFor = (store: Store, destination: Destination, job: string, partitions: number): Committer =>
  store instanceof S3FileSystem
    ? new UploadCommitter(store, destination, job, partitions)
    : new RenameCommitter(store, destination, job);

/** Gives the function that dismisses it. A store of the user's own gets none, and waits for the next save. */
export function hireJanitor({ store, destination, job }: Committer): (() => void) | undefined {
  const kind = Object.entries(STORES).find(([, Class]) => store.constructor === Class)?.[0];
  if (!kind) return undefined;
  const args = [fileURLToPath(COMMIT_JANITOR_ENTRY)];
  // In a session of its own, so that it outlives Ctrl-C and a closed terminal.
  const child = spawn(process.execPath, args, { stdio: ["pipe", "ignore", "ignore"], detached: true });
  child.on("error", () => {});
  // Not as an argument, since the options may hold secrets.
  const options = "options" in store ? store.options : undefined;
  child.stdin?.on("error", () => {}).write(JSON.stringify({ kind, options, destination, job }));
  return () => void child.kill("SIGKILL");
}

export async function sweep({ kind, options, destination, job }: Orders): Promise<void> {
  const Class: new (given: typeof options) => Store = STORES[kind];
  const committer = committerFor(new Class(options), destination, job, 0);
  await committer.resume?.();
  await committer.cleanUp();
}
