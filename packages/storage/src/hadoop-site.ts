import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { HeddleError } from "@heddle/base";
import { siteFolder } from "@heddle/hadoop/environment";

export type Settings = Readonly<Record<string, string>>;

/** By where they were read from. */
const sites = new Map<string, Settings>();

/**
 * What an HDFS client needs of the site files that Hadoop's commands would use here. A store is captured for executors at
 * the line that names it, so they cannot be awaited. Another process reads them, and no other job loads Hadoop's code.
 */
export function siteSettings(): Settings {
  const place = siteFolder().path;
  if (!place) return {};
  const settings = sites.get(place) ?? read();
  sites.set(place, settings);
  return settings;
}

function read(): Settings {
  const entry = fileURLToPath(new URL("./hadoop-site.entry.js", import.meta.url));
  // Without NODE_OPTIONS, so that this process's loaders and preloads do not run a second time.
  const env = { ...process.env, NODE_OPTIONS: "" };
  const { settings, fault } = JSON.parse(execFileSync(process.execPath, [entry], { env, encoding: "utf8" }));
  if (!settings) throw new HeddleError("HADOOP_MISCONFIGURED", fault);
  return settings;
}
