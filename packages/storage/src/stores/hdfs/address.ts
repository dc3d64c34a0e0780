import { posix } from "node:path";
import { HeddleError } from "@heddle/base";
import type { Settings } from "../../hadoop-site.js";

const USUAL_PORT = 8020;

/** `finding` says where it was met. */
export const viewFs = (finding: string): HeddleError =>
  new HeddleError(
    "HADOOP_UNSUPPORTED",
    `${finding} is on viewfs, whose mount tables Heddle does not support. Name the cluster that holds the path, as in hdfs://nameservice/path.`,
  );

function defaultAuthority(path: string, settings: Settings): string {
  const given = settings["fs.defaultFS"];
  const [, scheme = "", authority] = /^(\w+):\/\/([^/]*)/.exec(given ?? "") ?? [];
  if (authority && scheme.toLowerCase() === "hdfs") return authority;
  if (scheme.toLowerCase() === "viewfs") throw viewFs(`${path} names no cluster, and fs.defaultFS`);
  throw new HeddleError(
    "INVALID_PATH",
    `${path} names no cluster, and fs.defaultFS is ${given || "not set"}. Write hdfs://namenode:8020/path, or set HADOOP_CONF_DIR.`,
  );
}

/** The authority is a nameservice or `host:port`, so that one cluster has one spelling. */
export function partsOf(path: string, settings: Settings): { authority: string; file: string } {
  const [isUrl, written, file = "/"] = /^hdfs:(?:\/\/([^/]*)|(?=\/))(\/.*)?$/is.exec(path) ?? [];
  const authority = isUrl ? written || defaultAuthority(path, settings) : "";
  const [, host, port = USUAL_PORT] = /^([\w.-]+|\[[\da-f:.]+\])(?::(\d+))?$/i.exec(authority) ?? [];
  if (!host || Number(port) > 65_535)
    throw new HeddleError("INVALID_PATH", `${path} is not an HDFS path. Write hdfs://namenode:8020/path.`);
  // Hadoop lets a nameservice have the usual port.
  const isNameservice = Number(port) === USUAL_PORT && settings[`dfs.ha.namenodes.${host}`];
  return {
    authority: isNameservice ? host : `${host.toLowerCase()}:${Number(port)}`,
    file: posix.normalize(file).replace(/(?<=.)\/$/s, ""),
  };
}
