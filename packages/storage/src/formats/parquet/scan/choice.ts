// Which columns, files and row groups a scan reads.

import { mapAtOnce } from "../../../stores/at-once.js";
import type { InputFile } from "../../input/input-file.js";
import type { Forecast, Scan } from "../../input/scan.js";
import type { ColumnType } from "../column-type.js";
import { foldersOf, type ReadSettings } from "../footer.js";
import { constantIn, type ParquetSplit, type Part, partOf } from "../part.js";
import type { RowGroup } from "../row-group.js";
import { boundsOf, boundsOfConstant, UNKNOWN } from "./bounds.js";

/** Making a number or a string of a value of these kinds might throw. */
const COMPOUND = new Set<ColumnType["kind"]>(["json", "list", "map", "struct"]);

export function neededColumns({ types, checked }: Pick<Part, "types" | "checked">, { need }: Scan): string[] {
  const isNeeded = (name: string) => {
    if (checked.has(name)) return true;
    const own = typeof need === "string" ? "all" : need.get(name);
    return own === "converted" ? COMPOUND.has(types.get(name)!.kind) : own !== undefined;
  };
  return [...types.keys()].filter(isNeeded);
}

/** Judges by the names of folders, so that the file need not be opened. */
export function fileMayMatter({ path, folders, noted }: ParquetSplit, settings: ReadSettings, scan: Scan): boolean {
  if (!folders || !scan.mayMatter) return true;
  const values = foldersOf(path, settings);
  return scan.mayMatter((name) =>
    folders.includes(name) ? boundsOfConstant(constantIn(values.get(name) ?? null, name, settings, noted)) : UNKNOWN,
  );
}

export const groupMayMatter = (part: Part, group: RowGroup, settings: ReadSettings, scan: Scan): boolean =>
  (settings.countsBadRows && part.checked.size > 0) ||
  (scan.mayMatter?.((name) => boundsOf(part, group, name, settings)) ?? true);

export async function forecast(
  splits: readonly (readonly [InputFile, ParquetSplit])[],
  settings: ReadSettings,
  scan: Scan,
): Promise<Forecast> {
  const parts = await mapAtOnce(splits, async ([file, split]) => {
    const part = await partOf(file, split, settings);
    const groups = fileMayMatter(split, settings, scan) ? part.groups : [];
    const read = groups.filter((group) => groupMayMatter(part, group, settings, scan)).length;
    return { path: file.path, columns: neededColumns(part, scan), read, all: part.groups.length };
  });
  return forecastOf(parts);
}

/** Of the row groups that each split has, and reads. */
export function forecastOf(
  parts: readonly { path: string; columns: readonly string[]; read: number; all: number }[],
): Forecast {
  const filesOf = (some: typeof parts) => new Set(some.map(({ path }) => path)).size;
  const sum = (key: "read" | "all") => parts.reduce((total, part) => total + part[key], 0);
  return {
    columns: [...new Set(parts.flatMap(({ columns }) => columns))],
    files: [filesOf(parts.filter(({ read }) => read > 0)), filesOf(parts)],
    rowGroups: [sum("read"), sum("all")],
  };
}
