// Whether new CSV files go with those in a folder. Other programs read all by the first one's header, so it must be the same.
import { hasCode, oneLine, quote } from "@heddle/base";
import type { InputFile } from "../input/input-file.js";
import { readLayout } from "./layout.js";

export interface CsvShape {
  readonly path: string;
  /** Undefined if the file has one column, and so shows none. */
  readonly separator: string | undefined;
  /** Of its header, or of its first row. */
  readonly cells: readonly string[];
}

export async function csvShapeOf(file: InputFile, ours: string, header: boolean): Promise<CsvShape | undefined> {
  const layoutBy = (separator: string | undefined) =>
    readLayout(file, { separator, header: true, skipLines: header ? undefined : 0, quoting: true, backslash: false });
  let layout = await layoutBy(ours);
  if (layout?.columns.length === 1)
    layout = await layoutBy(undefined).catch((error) =>
      hasCode(error, "AMBIGUOUS_SEPARATOR") ? layout : Promise.reject(error),
    );
  if (!layout) return undefined;
  const { columns, heading, separator } = layout;
  const cells = header ? columns : (heading?.cells ?? columns);
  return { path: file.path, separator: cells.length > 1 ? String.fromCharCode(separator) : undefined, cells };
}

const shown = (names: readonly string[]) => oneLine(names.join(", ").slice(0, 300));

export function csvConflict(
  ours: { readonly columns?: readonly string[]; readonly separator: string; readonly header: boolean },
  beside: readonly CsvShape[],
): string | undefined {
  const { columns, header } = ours;
  for (const { path, separator = ours.separator, cells } of beside) {
    if (separator !== ours.separator) return `${path} is separated by ${quote(separator)}. Pass that as separator.`;
    const isSame = JSON.stringify(cells) === JSON.stringify(columns);
    if (header && !columns)
      return `the records are arrays, and ${path} may have a header. Pass its names as columns, or header: false.`;
    if (header && columns && !isSame)
      return `${path} has the header ${shown(cells)}, and the new files ${shown(columns)}. Give the records its fields, or pass them as columns.`;
    if (!header && isSame) return `${path} has a header, and the new files have none. Leave out header: false.`;
    if (columns && cells.length !== columns.length)
      return `${path} has ${cells.length} columns, and the new files ${columns.length}. Pass columns.`;
  }
  return undefined;
}
