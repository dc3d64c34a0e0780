import { HeddleError, hasCode } from "@heddle/base";
import type { Hdfs, RemoteException } from "@heddle/hadoop/hdfs";
import type { Settings } from "../../hadoop-site.js";
import { reasonOf } from "../../messages.js";
import { refusal } from "../namenode.js";
import { fileChanged } from "../resume.js";

/** Each task has its own copy of a store, and they share connections, and what is known of the datanodes. */
const clients = new Map<string, Promise<Hdfs>>();

/** The client is loaded by the first call. */
export function clientOf(authority: string, user: string, settings: Settings): Promise<Hdfs> {
  const key = JSON.stringify([authority, user, settings]);
  const client =
    clients.get(key) ??
    import("@heddle/hadoop/hdfs").then(
      ({ Configuration, Hdfs }) => new Hdfs(new Configuration(settings), authority, user),
    );
  clients.set(key, client);
  return client;
}

/** The client's errors, as those of every store. Others, such as one from the bytes being written, stay as they are. */
export function asStoreError(path: string, cause: unknown): unknown {
  if (hasCode(cause, "HADOOP_FILE_CHANGED")) return fileChanged(path, cause);
  if (!hasCode(cause, "HADOOP_REFUSED", "HADOOP_UNAVAILABLE")) return cause;
  const { exception, reason } = cause as Partial<RemoteException>;
  if (!exception) return new HeddleError("STORE_FAILED", `${path}: ${reasonOf(cause)}`, { cause });
  const said = `${path}: HDFS refused (${exception}: ${reasonOf(reason)})`;
  if (exception === "InvalidPathException")
    return new HeddleError("INVALID_PATH", `${said}. A name on HDFS cannot have a colon.`, { cause });
  return refusal(said, exception, "Set HADOOP_USER_NAME, or give an HdfsFileSystem a user.", cause);
}
