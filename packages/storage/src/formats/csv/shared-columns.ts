import { HeddleError, oneLine, quote } from "@heddle/base";
import { folded } from "../../schema/names.js";
import type { Layout } from "./layout.js";

/** The names in one file's header. */
export interface NamedColumns {
  readonly path: string;
  readonly names: readonly string[];
}

/** Leaves out names such as `column_1`, which two unrelated files may both have been given. */
export function namedColumns(path: string, { columns, heading }: Layout, ignoresCase: boolean): NamedColumns {
  const names = columns.filter((name, at) => name === heading?.cells[at] || heading?.cells[at]?.trim() !== "");
  return { path, names: ignoresCase ? names.map(folded) : names };
}

const SHOWN_NAMES = 5;

const shown = ({ path, names }: NamedColumns) =>
  `${path} (${oneLine(names.slice(0, SHOWN_NAMES).join(", ").slice(0, 200))}${names.length > SHOWN_NAMES ? ", …" : ""})`;

/** Refuses two files as one dataset if a function that reads the rows of one would find nothing in those of the other. */
export function requireOneTable(a: NamedColumns, b: NamedColumns): void {
  const refusal = (problem: string) =>
    new HeddleError(
      "HEADERS_DIFFER",
      `${shown(a)} and ${shown(b)} ${problem}, so they are not one table. Read them separately. ` +
        "If their columns are in one order, pass the names as header, with skipLines: 1 unless the files have no header.",
    );
  const [inA, inB] = [new Set(a.names), new Set(b.names)];
  const onlyInA = new Map(a.names.filter((name) => !inB.has(name)).map((name) => [name.toLowerCase(), name]));
  for (const name of b.names) {
    const twin = inA.has(name) ? undefined : onlyInA.get(name.toLowerCase());
    if (twin !== undefined) throw refusal(`spell a column as ${quote(twin)} and as ${quote(name)}`);
  }
  if (inA.size + inB.size > 0 && !b.names.some((name) => inA.has(name))) throw refusal("have no column in common");
}
