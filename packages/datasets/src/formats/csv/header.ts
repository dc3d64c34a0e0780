/** One of a file's first rows that have a value. */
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

/** The index of the header: 0, unless the rows above a later one are plainly a title. */
export function findHeader(rows: readonly SampleRow[]): number {
  const [first] = rows;
  if (!first) return 0;
  let widest = first.filled;
  for (const [index, row] of rows.slice(0, MOST_TITLE_ROWS + 1).entries()) {
    if (row.filled <= widest) continue;
    const body = rows.slice(index + 1);
    const table = 2 * body.filter(({ fields }) => fields.length > 1).length >= Math.max(body.length, 1);
    const names = !row.fields.some((field) => isNumber(field) || field.startsWith(" "));
    // A title is one cell on each line. With an empty row below it, it may be wider, or the header less plain.
    if (table && (widest === 1 ? names || row.afterGap : names && row.afterGap)) return index;
    widest = row.filled;
  }
  return 0;
}

/** Gives every column its own name: `column_3` for a third that has none, `id_2` for a second `id`. */
export function columnNames(header: SampleRow, body: readonly SampleRow[]): string[] {
  // Columns at the end with neither a name nor a value are a spreadsheet's padding.
  const used = Math.max(header.filled, ...body.map((row) => row.filled));
  const written = header.fields.slice(0, used);
  const taken = new Set(written);
  const copies = new Map<string, number>();
  return written.map((name, index) => {
    const base = name.trim() === "" ? `column_${index + 1}` : name;
    let copy = (copies.get(base) ?? 0) + 1;
    let unique = copy === 1 ? base : `${base}_${copy}`;
    while (unique !== name && taken.has(unique)) unique = `${base}_${++copy}`;
    copies.set(base, copy);
    taken.add(unique);
    return unique;
  });
}
