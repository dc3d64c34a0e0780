// What a save replaces, and what it refuses to.

import { HeddleError } from "@heddle/base";
import { hasLog, LOGS } from "../formats/parquet/tables.js";
import { mapAtOnce } from "../stores/at-once.js";
import type { Commit, Committer, Replaced } from "../stores/committer.js";
import type { FileSystem } from "../stores/file-system.js";
import { isHidden } from "../stores/hidden.js";
import { JOURNAL, SUCCESS, tablesAbove, unfinishedOutput } from "../stores/journal.js";
import { Explorer } from "../stores/listing/explorer.js";
import { folderColumns, isPartitionFolder, partitionFolder } from "../stores/partition-folders.js";
import type { SaveMode } from "./saving.js";

/** What Heddle, Hadoop and Spark leave in an output directory, and what a Mac adds. */
const JOB_FILE = /^(?:part-(?:[mr]-)?\d{5}|\..+\.crc$|_temporary|\.heddle-|_(?:common_)?metadata$|\.DS_Store$)/;
/** What a partition folder may hold besides: Hive's parts, and data of any name. */
const TABLE_FILE = /^\d+_\d+|\.(?:[ct]sv|jsonl?|ndjson|parquet)(?:\.\w+)?$/i;

export interface Intent {
  readonly mode: SaveMode;
  readonly partitionBy: readonly string[];
  /** The job's input files that are in the destination, relative to it. */
  readonly inputs: readonly string[];
}

/** Something in the destination: the partition folders that it is in, and its name, which is empty for such a folder. */
interface Entry {
  readonly folder: string;
  readonly name: string;
  readonly type: "file" | "directory";
}

export function entryOf(path: string): Entry {
  const names = path.split("/");
  const isPartition = (name: string) => isPartitionFolder(name) && !isHidden({ path: name, type: "directory" });
  const at = names.findIndex((name, index) => index === names.length - 1 || !isPartition(name));
  const folder = names.slice(0, at).map((name) => `${name}/`);
  return { folder: folder.join(""), name: names[at] ?? "", type: at < names.length - 1 ? "directory" : "file" };
}

export const isData = ({ name, type }: Entry) => name !== "" && !isHidden({ path: name, type });

/** Writers escape different characters, so folders are compared as Heddle would spell them. */
const spelt = (folder: string) =>
  [...folderColumns(folder)].map(([column, value]) => `${partitionFolder(column, value)}/`).join("");

const refusal = (path: string, reason: string, advice = "Remove it, or save to another path.") =>
  new HeddleError("OVERWRITE_REFUSED", `${path} is not replaced, since ${reason}. ${advice}`);

export async function requireNoCommitAbove(store: FileSystem, path: string): Promise<void> {
  for (const table of tablesAbove(path)) {
    const journal = await new Explorer(store).guess(`${table}/${JOURNAL}`);
    if (journal) throw unfinishedOutput(journal.path);
  }
}

/** Why files cannot simply be put in a directory or taken from it, if it belongs to a table that has a log. */
export async function ownedByLog(store: FileSystem, path: string): Promise<string | undefined> {
  const logs = Object.entries({ ...LOGS, _spark_metadata: "Spark streaming" });
  const places = [path, ...tablesAbove(path)].flatMap((table) => logs.map(([log, format]) => ({ table, log, format })));
  const reasons = await mapAtOnce(places, async ({ table, log, format }) => {
    const advice = log === "_delta_log" ? "Use saveAsDelta() on the table." : "Save to another path.";
    return (
      (await hasLog(store, table, log)) &&
      `${table} is a ${format} table, whose readers see only the files in its ${log}. ${advice}`
    );
  });
  return reasons.find(Boolean) || undefined;
}

/** `folders` are those of the new output. Until the job has run they are not known, and less can be refused. */
export async function chooseReplaced(
  store: FileSystem,
  committer: Committer,
  { path, isFile }: Commit,
  { mode, partitionBy, inputs }: Intent,
  folders: readonly string[] | undefined,
): Promise<Replaced> {
  await requireNoCommitAbove(store, path);
  if (!(await committer.isTaken())) return "nothing";
  if (mode === "error") {
    const message = `${path} already exists. Pass mode: "overwrite" to replace it, or save to another path.`;
    throw new HeddleError("OUTPUT_EXISTS", message);
  }
  if (mode !== "overwritePartitions") requireUnread(path, inputs);
  const status = await store.status(path);
  if (status?.isSpecial) throw refusal(path, "it is not a regular file");
  const wasFile = status?.type === "file";
  if (wasFile !== isFile) {
    const [was, is] = wasFile ? ["file", "directory"] : ["directory", "file"];
    throw refusal(path, `it is a ${was}, and the output is a ${is}`);
  }
  if (isFile) return "all";

  const owned = await ownedByLog(store, path);
  if (owned) throw new HeddleError("OVERWRITE_REFUSED", `${path} is not replaced, since ${owned}`);
  const contents = await committer.contents();
  if (contents.includes(JOURNAL)) throw unfinishedOutput(`${path}/${JOURNAL}`);
  const entries = contents.map(entryOf);
  requireOutput(path, entries);
  if (mode === "overwrite" && (folders || partitionBy.length === 0)) requireNoneVanish(path, entries, folders ?? []);
  if (mode !== "overwritePartitions") return "all";

  requireSameColumns(path, entries, partitionBy);
  const fresh = new Set(folders);
  const replaced = new Set([...new Set(entries.map(({ folder }) => folder))].filter((old) => fresh.has(spelt(old))));
  requireUnread(
    path,
    inputs.filter((input) => replaced.has(entryOf(input).folder)),
  );
  return [...replaced];
}

function requireUnread(path: string, [input]: readonly string[]): void {
  if (input === undefined) return;
  throw refusal(path, `the job reads ${input === "" ? path : `${path}/${input}`}`, "Save to another path.");
}

/** Without `_SUCCESS`, a directory must look like an unfinished job's, or like a table that was saved folder by folder. */
function requireOutput(path: string, entries: readonly Entry[]): void {
  const saved = new Set(entries.filter(({ name }) => name === SUCCESS).map(({ folder }) => folder));
  if (saved.has("")) return;
  const stranger = entries.find(
    ({ folder, name }) =>
      name !== "" && !saved.has(folder) && !JOB_FILE.test(name) && !(folder !== "" && TABLE_FILE.test(name)),
  );
  if (!stranger) return;
  const held = `${path}/${stranger.folder}${stranger.name}`;
  throw refusal(path, `it does not look like one job's output: it has no _SUCCESS, and holds ${held}`);
}

function requireNoneVanish(path: string, entries: readonly Entry[], folders: readonly string[]): void {
  const kept = new Set(
    folders.flatMap((folder) => [...folder.matchAll(/\//g)].map(({ index }) => folder.slice(0, index + 1))),
  );
  const held = entries
    .filter(isData)
    .map(({ folder, name, type }) => (type === "directory" ? `${folder}${name}/` : folder));
  const isKept = (folder: string) => folder === "" || (entryOf(folder).name === "" && kept.has(spelt(folder)));
  const lost = [...new Set(held)].filter((folder) => !isKept(folder)).sort();
  if (lost.length === 0) return;
  const more = lost.length > 3 ? ` and ${lost.length - 3} more` : "";
  throw refusal(
    path,
    `the new output has nothing for ${lost.slice(0, 3).join(", ")}${more}, which would vanish`,
    'Pass mode: "overwritePartitions", with partitionBy, to replace only the folders that are written, or "overwriteAll" to remove the others.',
  );
}

/** Records that are kept by other columns, or by none, would be read together with those that replace them. */
function requireSameColumns(path: string, entries: readonly Entry[], partitionBy: readonly string[]): void {
  const wanted = JSON.stringify(partitionBy);
  const isTable = ({ folder, name }: Entry) => folder !== "" || JOB_FILE.test(name) || TABLE_FILE.test(name);
  const samples = new Map(
    entries.filter((entry) => isData(entry) && isTable(entry)).map(({ folder, name }) => [folder, name]),
  );
  for (const [folder, name] of samples) {
    if (JSON.stringify([...folderColumns(folder).keys()]) === wanted) continue;
    throw refusal(
      path,
      `${folder}${name} is not in folders by ${partitionBy.join(", ")}`,
      'Pass the partitionBy that it was saved with, or mode: "overwriteAll".',
    );
  }
}
