/** One of a file's first rows. */
export interface SampleRow {
  readonly fields: readonly string[];
  /** The number of fields up to the last that has a value. */
  readonly filled: number;
  readonly start: number;
  readonly end: number;
  /** Whether an empty row comes just before it. */
  readonly afterGap: boolean;
}

const MOST_TITLE_ROWS = 10;

const isNumber = (field: string) => /^[-+]?\d[\d.,:/-]*$/.test(field.trim());

/** Whether the file is written as `id, name`: a space starts every name but the first, and most such values. */
export function isSpaced(rows: readonly SampleRow[]): boolean {
  const [header = [], ...body] = rows
    .map(({ fields, filled }) => fields.slice(1, filled))
    .filter((rest) => rest.length > 0);
  const values = body.flat().filter((field) => field !== "");
  const spaced = (field: string) => field.startsWith(" ");
  return header.every(spaced) && 2 * values.filter(spaced).length > values.length;
}

/** A row of headings with gaps, as merged cells leave, over a full row of names, over numbers. */
function isGroupHeading([first, second, ...body]: readonly SampleRow[]): boolean {
  const names = second?.fields.slice(0, second.filled).map((field) => field.trim()) ?? [];
  const hasGap = names.some((_, at) => at > 0 && first?.fields[at]?.trim() === "");
  const isNamed = names.every((name) => name !== "" && !isNumber(name));
  return (
    hasGap &&
    isNamed &&
    body.length > 0 &&
    names.some((_, at) => body.every(({ fields }) => isNumber(fields[at] ?? "")))
  );
}

/** The index of the header: 0, unless the rows above a later one are plainly a title. */
export function findHeader(rows: readonly SampleRow[]): number {
  const [first] = rows;
  if (!first) return 0;
  let widest = first.filled;
  for (const [index, row] of rows.slice(0, MOST_TITLE_ROWS + 1).entries()) {
    if (row.filled <= widest) continue;
    const body = rows.slice(index + 1);
    const table =
      2 * body.filter(({ fields }) => fields.length > 1).length >= Math.max(body.length, row.afterGap ? 0 : 1);
    const names = !row.fields.some((field) => isNumber(field) || field.startsWith(" "));
    // A title is one cell on each line. With an empty row below it, it may be wider, or the header less plain.
    if (table && (widest === 1 ? names || row.afterGap : names && row.afterGap)) return index;
    widest = row.filled;
  }
  return 0;
}

/** The first row, if it is as likely a title as a header. `index` is the header that `findHeader` found. */
export function doubtfulTitle(rows: readonly SampleRow[], index: number, separator: string): SampleRow | undefined {
  const [first, second] = rows;
  if (!first || !second) return undefined;
  if (isGroupHeading(rows.slice(index))) return rows[index];
  // "Sales,," over "region,2023,2024" may be a header with unnamed columns.
  if (index === 0) return first.filled === 1 && first.fields.length > 2 && second.filled > 2 ? first : undefined;
  // "tags" over "a|b" and "c|d" may be a comma-separated file of one column. Numbers under names would settle it.
  const bare = rows.slice(0, index).every(({ fields }) => fields.length === 1) && !rows[index]!.afterGap;
  const numbers = rows.slice(index + 1).some(({ fields }) => fields.some(isNumber));
  return separator !== "," && bare && !numbers ? first : undefined;
}

/** Gives every column its own name: `column_3` for a third that has none, `id_2` for a second `id`. */
export function columnNames(header: SampleRow, body: readonly SampleRow[]): string[] {
  // Columns at the end with neither a name nor a value are a spreadsheet's padding.
  const used = Math.max(header.filled, ...body.map((row) => row.filled));
  const written = header.fields.slice(0, used).map((name) => name.trim());
  const taken = new Set(written);
  const kept = new Set<string>();
  const copies = new Map<string, number>();
  return written.map((name, index) => {
    const blank = name === "";
    if (!blank && !kept.has(name)) {
      kept.add(name);
      return name;
    }
    const base = blank ? `column_${index + 1}` : name;
    let copy = copies.get(base) ?? 1;
    let unique = base;
    while (taken.has(unique)) unique = `${base}_${++copy}`;
    copies.set(base, copy);
    taken.add(unique);
    return unique;
  });
}
