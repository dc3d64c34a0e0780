// The tables at a path: which files go together, and the path or glob that reads just them.
import { isAbsolute, relative } from "node:path";
import { canonicalEncoding } from "../formats/input/encoding.js";
import type { InputFile } from "../formats/input/input-file.js";
import { folded } from "../schema/names.js";
import { mapAtOnce } from "../stores/at-once.js";
import type { FileSystem } from "../stores/file-system.js";
import { listFiles } from "../stores/listing/listing.js";
import { isPartitionFolder } from "../stores/partition-folders.js";
import { nameOf } from "../stores/paths.js";
import { StandardFileSystems } from "../stores/standard.js";
import { deltaAt, type FoundDelta, listAroundDeltas } from "./delta-tables.js";
import { type Dialect, type Sniffed, sniff, type TableFormat } from "./sniffing.js";

export type FoundTable = FoundFiles | FoundDelta;

/** A table that is no more than its files. */
export interface FoundFiles {
  readonly format: TableFormat;
  /** What to give a reader. */
  readonly path: string | readonly string[];
  /** That of its file, or of its folder. */
  readonly name: string;
  readonly files: readonly Sniffed[];
}

const MAX_HEADER_BYTES = 64 * 2 ** 20;
const PART = /^(?:part-|data_\d|\d+_\d)/;

/** A path that a reader takes as it is, and not as a glob or a list. */
export const literal = (path: string): string => path.replace(/[*?[\]{},\\]/g, "\\$&");

export const fileAt = (
  fileSystem: FileSystem,
  { path, size }: { path: string; size: number },
  encoding?: string,
): InputFile => ({
  ...{ fileSystem, path, size, maxRecordSize: MAX_HEADER_BYTES },
  encoding: encoding === undefined ? undefined : canonicalEncoding(encoding),
});

/** The folder above any folders by value. */
function homeOf(path: string): string {
  const names = path.split("/").slice(0, -1);
  while (isPartitionFolder(names.at(-1) ?? "")) names.pop();
  return names.join("/");
}

const withoutDigits = (text: string) => text.replace(/\d+/g, "0");
const isPart = ({ path }: Sniffed) => PART.test(nameOf(path)) || `${homeOf(path)}/${nameOf(path)}` !== path;

/** Files with the same columns go together, and so do a job's parts, and namesakes that have gained or lost some. */
function goTogether(a: Sniffed, b: Sniffed): boolean {
  const [ours, theirs] = [new Set(a.columns.map(folded)), new Set(b.columns.map(folded))];
  const shared = [...ours].filter((name) => theirs.has(name)).length;
  if (shared > 0 && shared === ours.size && shared === theirs.size) return true;
  if (isPart(a) && isPart(b)) return homeOf(a.path) === homeOf(b.path) || shared > 0;
  const areNamesakes = withoutDigits(nameOf(a.path)) === withoutDigits(nameOf(b.path));
  return areNamesakes && 2 * shared >= Math.min(ours.size, theirs.size);
}

/** Folders such as 2023 and 2024 may hold one table. Others do only if the user has put their files in one glob. */
function grouped(files: readonly Sniffed[], isGlob: boolean): Sniffed[][] {
  const places = new Map<string, Sniffed[][]>();
  for (const file of files) {
    const place = `${file.format} ${isGlob ? "" : withoutDigits(homeOf(file.path))}`;
    const groups = places.get(place) ?? [];
    const group = groups.find(([first]) => goTogether(first as Sniffed, file));
    places.set(place, groups);
    if (group) group.push(file);
    else groups.push([file]);
  }
  return [...places.values()].flat();
}

function sharedStart(texts: readonly string[]): string {
  return texts.reduce((start, text) => {
    let length = 0;
    while (length < start.length && start[length] === text[length]) length++;
    return start.slice(0, length);
  });
}

/** The deepest folder that holds all the files, and is not one by value. */
const topOf = (paths: readonly string[]) => homeOf(`${sharedStart(paths)}_`);

/** From the widest to the narrowest. A lone file has none, unless it is a part of what could be more. */
function globsFor(files: readonly Sniffed[], shown: (path: string) => string): string[] {
  if (files.length === 1 && !files.some(isPart)) return [];
  const paths = files.map(({ path }) => path);
  const [top, names] = [topOf(paths), paths.map(nameOf)];
  const suffix = /(?:\.\w+){1,2}$/.exec(names[0] as string)?.[0] ?? "";
  const ending = [suffix, suffix.replace(/^\.\w+/, "")].find((end) => names.every((name) => name.endsWith(end))) ?? "";
  const below = paths.map((path) => path.slice(top.length + 1, path.lastIndexOf("/") + 1));
  const branch = literal(sharedStart(below).replace(/[=/].*/, ""));
  const folders = below.every((folder) => folder === "") ? [""] : ["**/", `${branch}*/**/`];
  const [root, stem] = [literal(shown(top)), sharedStart(names)];
  const starts = ["", stem.replace(/\d.*/, ""), stem];
  const globs = folders.flatMap((folder) => starts.map((start) => `${folder}${literal(start)}*${literal(ending)}`));
  return [root, ...globs.map((glob) => (root === "." ? glob : `${root}/${glob}`))];
}

async function pathFor(store: FileSystem, paths: readonly string[], candidates: readonly string[]) {
  const wanted = new Set(paths);
  for (const candidate of new Set(candidates)) {
    const listed = await listFiles(store, [candidate], false).catch(() => []);
    if (listed.length === wanted.size && listed.every(({ path }) => wanted.has(path))) return candidate;
  }
  return undefined;
}

/** `others` are the files that are in no table. Hidden ones, such as `_SUCCESS`, are not listed at all. */
export async function findTables(given: string, dialect: Dialect, format?: TableFormat) {
  const store = new StandardFileSystems();
  const { folders, files: listed } = await listAroundDeltas(store, given);
  const isFolder = (await store.status(given).catch(() => undefined))?.type === "directory";
  const isNamed = !isFolder && listed.length === 1 && folders.length === 0;
  const sniffed = await mapAtOnce(listed, (file) =>
    sniff(fileAt(store, file, dialect.encoding), dialect, isNamed, format),
  );
  const shown = (path: string) => (isAbsolute(given) || !isAbsolute(path) ? path : relative(".", path) || ".");
  const groups = grouped(
    sniffed.filter((file) => file !== undefined),
    !isFolder,
  );
  // An empty file is a table only if it goes with others, or is all that there is.
  const kept = groups.filter((files) => groups.length + folders.length === 1 || files.some(({ size }) => size > 0));
  const tables: FoundTable[] = await mapAtOnce(folders, (folder) => deltaAt(folder, shown(folder)));
  for (const files of kept) {
    const paths = files.map(({ path }) => path);
    const globs = globsFor(files, shown);
    const whole = paths.length === listed.length ? [given] : [];
    const each = paths.map((path) => literal(shown(path)));
    const path =
      (await pathFor(store, paths, [...whole, ...globs])) ?? (each.length === 1 ? (each[0] as string) : each);
    const stem = sharedStart(paths.map(nameOf)).replace(globs.length > 0 ? /[\d.].*/ : /\..*/, "");
    const name = (stem.length < 3 && files.length > 1) || files.some(isPart) ? nameOf(topOf(paths)) : stem;
    tables.push({ format: (files[0] as Sniffed).format, path, name, files });
  }
  const taken = new Set(kept.flat().map(({ path }) => path));
  return { tables, others: listed.flatMap(({ path }) => (taken.has(path) ? [] : shown(path))) };
}
