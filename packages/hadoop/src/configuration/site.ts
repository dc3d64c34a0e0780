import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { oneLine } from "@heddle/base";
import { misconfigured } from "../error.js";
import { Disk } from "./disk.js";
import { account, siteFolder } from "./environment.js";
import { layer } from "./layers.js";
import { Findings, javaTrim, type Place, type Property } from "./source.js";
import { expandVariables } from "./variables.js";
import { readXml } from "./xml.js";

const FILES = ["core-site.xml", "hdfs-site.xml", "yarn-site.xml"];
/** Old names that Hadoop still takes, among the settings that Heddle reads. */
const RENAMED = new Map([
  ["fs.default.name", "fs.defaultFS"],
  ["dfs.block.size", "dfs.blocksize"],
  ["dfs.federation.nameservices", "dfs.nameservices"],
  ["dfs.socket.timeout", "dfs.client.socket-timeout"],
]);

/** A site's files are its operators' business, so only what Hadoop would refuse is reported. */
class Faults extends Findings {
  add(): void {}

  stop(_: string, { file, line }: Place, message: string, remedy: string): never {
    throw misconfigured(oneLine(`${[file, line].filter(Boolean).join(":")}: ${message} ${remedy}`));
  }
}

/** The settings of the folder that Hadoop's commands would use, with their variables expanded. */
export function readSite(env: NodeJS.ProcessEnv): { properties: Record<string, string>; files: string[] } {
  const { path: folder = "", variable } = siteFolder(env);
  if (variable && !(existsSync(folder) && statSync(folder).isDirectory()))
    throw misconfigured(`${variable} is ${folder}, which is no folder. Name the one that holds core-site.xml.`);
  const files = folder ? FILES.map((name) => join(folder, name)).filter((file) => existsSync(file)) : [];
  const report = new Faults();
  const disk = new Disk(report);
  const written = files.flatMap((file): Property[] => {
    const found = disk.read(file);
    if ("cause" in found) throw misconfigured(`${file} cannot be read: ${found.cause}.`);
    // Hadoop passes over a file of no bytes.
    return found.text === "" ? [] : readXml({ text: found.text, file, report }, disk);
  });
  const { username = "", homedir = "" } = account() ?? {};
  const ofJvm = Object.entries({ "user.name": username, "user.home": homedir }).map(([name, value]) => ({
    name,
    value,
  }));
  const renamed = written.map((property) => ({
    ...property,
    name: RENAMED.get(javaTrim(property.name)) ?? property.name,
  }));
  const settled = expandVariables(layer([...ofJvm, ...renamed], report), env, report);
  return { properties: Object.fromEntries(Array.from(settled, ([name, { value }]) => [name, value])), files };
}
