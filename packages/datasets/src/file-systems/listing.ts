import { unescape as percentDecode } from "node:querystring";
import { DatasetError } from "../error.js";
import { isPartitionFolder } from "../formats/partition-folders.js";
import { mapAtOnce } from "./at-once.js";
import type { FileStatus, FileSystem } from "./file-system.js";
import { expandBraces, hasWildcard, nameMatcher, plainStart, removeEscapes, splitList } from "./glob.js";
import { childOf, nameOf } from "./paths.js";

/** The files that a comma list of globs stands for: entries in the order written, and each one's files sorted. */
export async function listFiles(fileSystem: FileSystem, list: string, recursive: boolean): Promise<FileStatus[]> {
  const childrenOf = async (status: FileStatus): Promise<FileStatus[]> => {
    if (status.type === "file") return [status];
    const children = sorted((await fileSystem.list(status.path)).filter((child) => !isHidden(child.path)));
    const nested = children.find(({ type, path }) => type === "directory" && !isPartitionFolder(nameOf(path)));
    if (recursive || !nested) return children;
    throw new DatasetError(
      "NOT_A_FILE",
      `${nested.path} is a directory inside an input directory. Pass recursive: true, or choose files with a glob.`,
    );
  };
  let found = await matchList(fileSystem, list);
  while (found.some(({ type }) => type === "directory")) found = (await mapAtOnce(found, childrenOf)).flat();
  return found;
}

async function matchList(fileSystem: FileSystem, list: string): Promise<FileStatus[]> {
  const matches: FileStatus[][] = [];
  for (const entry of splitList(list)) {
    const found = await matchEntry(fileSystem, entry);
    if (found.length === 0) {
      // The commas may be part of a name, as in "Sales, May/*.csv".
      const whole = entry === list ? [] : await matchEntry(fileSystem, list);
      if (whole.length > 0) return whole;
      throw noMatch(fileSystem, entry, list);
    }
    matches.push(found);
  }
  return matches.flat();
}

async function matchEntry(fileSystem: FileSystem, entry: string): Promise<FileStatus[]> {
  if (entry === "") return [];
  const found = new Map<string, FileStatus>();
  for (const glob of expandBraces(entry)) {
    for (const status of await matchGlob(fileSystem, glob)) found.set(status.path, status);
  }
  if (found.size > 0) return sorted([...found.values()]);
  // Braces and backslashes may be part of a name too.
  const literal = isHidden(entry) ? undefined : await fileSystem.status(resolve(fileSystem, entry));
  if (literal) return [literal];
  return entry.includes("{") ? sorted(await matchGlob(fileSystem, entry)) : [];
}

async function matchGlob(fileSystem: FileSystem, glob: string): Promise<FileStatus[]> {
  if (glob === "" || isHidden(removeEscapes(glob))) return [];
  const components = glob.split("/");
  const wild = components.findIndex(hasWildcard);
  // Only the plain start is resolved, so that the working directory's own name is never read as a glob.
  const start = wild < 0 ? glob : wild === 0 ? "." : components.slice(0, wild).join("/") || "/";
  const base = await fileSystem.status(resolve(fileSystem, removeEscapes(start)));
  let matches = base ? [base] : [];
  if (wild < 0) return matches;
  for (const written of components.slice(wild)) {
    const component = /^file:\//i.test(glob) ? percentDecode(written) : written;
    const directories = matches.filter(({ type }) => type === "directory");
    matches = (await mapAtOnce(directories, ({ path }) => matchChildren(fileSystem, path, component))).flat();
  }
  return matches.filter((status) => !isHidden(status.path));
}

async function matchChildren(fileSystem: FileSystem, directory: string, component: string): Promise<FileStatus[]> {
  if (!hasWildcard(component)) {
    const path = component === "" ? directory : childOf(directory, removeEscapes(component));
    const child = await fileSystem.status(path);
    return child ? [child] : [];
  }
  const children = await fileSystem.list(directory, plainStart(component));
  const matches = nameMatcher(component);
  const found = children.filter((child) => matches(nameOf(child.path)));
  // "report [1].csv" means itself when, as a glob, it means nothing.
  return found.length > 0 ? found : children.filter((child) => nameOf(child.path) === component);
}

function noMatch(fileSystem: FileSystem, entry: string, list: string): DatasetError {
  if (entry === "") return new DatasetError("INVALID_PATH", `"${list}" has an empty entry. Remove the extra comma.`);
  const resolved = resolve(fileSystem, entry);
  const where = resolved === entry ? "" : ` (${resolved})`;
  const advice = isHidden(entry)
    ? 'Names that start with "_" or "." are hidden from input, even when named outright: rename it.'
    : entry !== entry.trim()
      ? "Spaces around a comma count as part of the path: remove them."
      : "Check the path.";
  return new DatasetError("INPUT_NOT_FOUND", `No file matches "${entry}"${where}. ${advice}`);
}

const resolve = (fileSystem: FileSystem, path: string) => fileSystem.resolve?.(path) ?? path;
const isHidden = (path: string) => /^(?!\.\.?$)[_.]/.test(nameOf(path));
const sorted = (files: FileStatus[]) => files.sort((a, b) => (a.path < b.path ? -1 : a.path > b.path ? 1 : 0));
