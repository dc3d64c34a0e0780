// From what the user wrote to what it names. What exists as written comes before any reading as a list or a glob.

import { HeddleError } from "@heddle/base";
import { mapAtOnce } from "../at-once.js";
import type { FileStatus } from "../file-system.js";
import { isHidden } from "../hidden.js";
import { childOf, nameOf } from "../paths.js";
import { type Explorer, isDirectory, LONGEST_NAME, sorted } from "./explorer.js";
import {
  aroundDoubleStar,
  expandBraces,
  hasWildcard,
  nameMatcher,
  plainStart,
  removeEscapes,
  splitList,
} from "./glob.js";

/** What each entry of a comma list matches, sorted. */
export async function matchList(explorer: Explorer, list: string): Promise<FileStatus[][]> {
  const matches: FileStatus[][] = [];
  for (const entry of await entriesOf(explorer, list)) {
    const found = await matchEntry(explorer, entry);
    if (found.length === 0) {
      // The commas may be part of a name that has a wildcard, or comes after one, as in "*/Sales, May.csv".
      const whole = entry === list ? [] : await matchEntry(explorer, list);
      if (whole.length > 0) return [whole];
      throw noMatch(explorer, entry, list);
    }
    matches.push(found);
  }
  return matches;
}

/** Cuts a list at its commas, except those in the name of a file or folder that exists. */
async function entriesOf(explorer: Explorer, list: string): Promise<string[]> {
  const pieces = splitList(list);
  /** How many pieces, from `next` on, the last name in `entry` runs into. */
  const reach = async (entry: string, next: number) => {
    const guesses: string[] = [];
    let path = entry;
    for (const piece of pieces.slice(next, next + LONGEST_NAME)) {
      const [name = ""] = piece.split("/", 1);
      path += `,${name}`;
      if (piece.startsWith(`${name}//`) || nameOf(path).length > LONGEST_NAME) break;
      guesses.push(path);
      if (name !== piece) break;
    }
    return (await mapAtOnce(guesses, (guess) => explorer.guess(guess))).findLastIndex(Boolean) + 1;
  };
  const entries: string[] = [];
  for (let next = 0; next < pieces.length; ) {
    let entry = pieces[next++] ?? "";
    for (let count = await reach(entry, next); count > 0; count = await reach(entry, next)) {
      entry = [entry, ...pieces.slice(next, next + count)].join(",");
      next += count;
    }
    entries.push(entry);
  }
  return entries;
}

async function matchEntry(explorer: Explorer, entry: string): Promise<FileStatus[]> {
  // Refuses too many alternatives before any is looked for.
  expandBraces(entry);
  const found = await match(explorer, [""], entry, false);
  return sorted([...new Map(found.map((status) => [status.path, status])).values()]);
}

/**
 * What `pattern` matches in any of the `folders`, which end in a slash or are empty. They are never read as globs, so
 * the working directory may have any name. `isWild` says that a wildcard has chosen them.
 */
async function match(
  explorer: Explorer,
  folders: readonly string[],
  pattern: string,
  isWild: boolean,
): Promise<FileStatus[]> {
  if (folders.length === 0) return [];
  if (folders[0] === "" && pattern === "") return [];
  if (folders[0] === "" && /^file:\//i.test(pattern)) {
    const path = explorer.resolve(pattern.replaceAll("\\", "%5C")) + (pattern.endsWith("/") ? "/" : "");
    if (!/^file:/i.test(path)) return match(explorer, folders, path, isWild);
  }
  const inEach = async (look: (folder: string) => Promise<FileStatus | undefined>) =>
    (await mapAtOnce(folders, look)).filter((status) => status !== undefined);
  const past = (plain: string, rest: string) =>
    match(
      explorer,
      folders.map((folder) => folder + plain),
      rest,
      isWild,
    );

  const special = pattern.search(/[*?[{\\]/);
  if (special < 0) {
    const found = await inEach((folder) => explorer.status(folder + pattern));
    return found.filter(({ type }) => !isHidden({ path: pattern, type }));
  }
  const from = pattern.lastIndexOf("/", special) + 1;
  if (from > 0) return past(pattern.slice(0, from), pattern.slice(from));

  const [name = ""] = pattern.split("/", 1);
  const tail = pattern.slice(name.length);
  const inside = (directories: readonly FileStatus[]) => directories.map(({ path }) => childOf(path, ""));
  const onward = async (found: readonly FileStatus[], wild: boolean) =>
    tail === ""
      ? found.filter((status) => !isHidden(status))
      : match(explorer, inside(found.filter(isDirectory)), tail.slice(1), wild);
  const anyOf = async (patterns: readonly string[], wild: boolean) => {
    const found: FileStatus[][] = [];
    for (const each of patterns) found.push(await match(explorer, folders, each, wild));
    return found.flat();
  };
  const directories = async () => (await inEach((folder) => explorer.status(folder))).filter(isDirectory);
  const children = async () =>
    (await mapAtOnce(await directories(), (directory) => explorer.children(directory, plainStart(name)))).flat();

  // Below a wildcard, one stray file called "*.csv" must not stand in for all the others.
  if (!isWild || !/[*?]/.test(name)) {
    const willBeListed = hasWildcard(name) && !name.includes("{") && !folders[0]?.endsWith("//");
    const named = willBeListed
      ? (await children()).filter(({ path }) => nameOf(path) === name)
      : await inEach((folder) => explorer.guess(folder + name));
    if (named.some((status) => tail === "" || isDirectory(status))) return onward(named, isWild);
  }

  const choices = expandBraces(pattern, "first name");
  const chosen = choices[0] === pattern ? [] : await anyOf(choices, isWild);
  // If no choice matches, the braces may be part of the name.
  if (chosen.length > 0 || (choices[0] !== pattern && !hasWildcard(name))) return chosen;

  const [before, after] = aroundDoubleStar(name) ?? [];
  if (before === "" && after === "")
    return match(explorer, inside(await explorer.below(await directories())), tail === "" ? "*" : tail.slice(1), true);
  if (before !== undefined) return anyOf([`${before}*${after}${tail}`, `${before}*/**/*${after}${tail}`], true);

  if (!hasWildcard(name))
    return onward(await inEach((folder) => explorer.status(folder + removeEscapes(name))), isWild);
  const matches = nameMatcher(name);
  const wantsHidden = /^[_.]/.test(name);
  return onward(
    (await children()).filter((child) => matches(nameOf(child.path)) && (wantsHidden || !isHidden(child))),
    true,
  );
}

function noMatch(explorer: Explorer, entry: string, list: string): HeddleError {
  if (entry === "") return new HeddleError("INVALID_PATH", `"${list}" has an empty entry. Remove the extra comma.`);
  const resolved = explorer.resolve(entry);
  const where = resolved === entry ? "" : ` (${resolved})`;
  const advice = isHidden({ path: entry, type: "directory" })
    ? 'Names that start with "_" or ".", or end in "._COPYING_", are hidden from input, even when named outright: rename it.'
    : entry !== entry.trim()
      ? "Spaces around a comma count as part of the path: remove them."
      : "Check the path.";
  return new HeddleError("INPUT_NOT_FOUND", `No file matches "${entry}"${where}. ${advice}`);
}
