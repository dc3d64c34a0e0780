import { HeddleError, hasCode } from "@heddle/base";
import { Configuration, Hdfs, RemoteException } from "@heddle/hadoop/hdfs";
import type { Settings } from "../../hadoop-site.js";
import { reasonOf } from "../../messages.js";
import { refusal } from "../namenode.js";
import { fileChanged } from "../resume.js";

/** Each task has its own copy of a store, and they share connections, and what is known of the datanodes. */
const clients = new Map<string, Hdfs>();

export function clientOf(authority: string, user: string, settings: Settings): Hdfs {
  const key = JSON.stringify([authority, user, settings]);
  const client = clients.get(key) ?? new Hdfs(new Configuration(settings), authority, user);
  clients.set(key, client);
  return client;
}

/** The client's errors, as those of every store. Others, such as one from the bytes being written, stay as they are. */
export function asStoreError(path: string, error: unknown): unknown {
  if (hasCode(error, "HADOOP_FILE_CHANGED")) return fileChanged(path, error);
  if (error instanceof RemoteException) {
    const said = `${path}: HDFS refused (${error.exception}: ${reasonOf(error.reason)})`;
    if (error.exception === "InvalidPathException")
      return new HeddleError("INVALID_PATH", `${said}. A name on HDFS cannot have a colon.`, { cause: error });
    return refusal(said, error.exception, "Set HADOOP_USER_NAME, or give an HdfsFileSystem a user.", error);
  }
  if (!hasCode(error, "HADOOP_REFUSED", "HADOOP_UNAVAILABLE")) return error;
  return new HeddleError("STORE_FAILED", `${path}: ${reasonOf(error)}`, { cause: error });
}
