import { oneLine } from "./escapes.js";

export interface Layout {
  /** The columns that hold numbers. */
  readonly right?: ReadonlySet<number>;
  /** Puts dashes under the first row. */
  readonly rule?: boolean;
  /** A longer cell juts out rather than widen thousands of lines. Default: 80. */
  readonly widest?: number;
  /** How many of a terminal's columns a text takes. Default: its length. */
  readonly measure?: (text: string) => number;
}

/** Lines up cells, each made one inert line. */
export function columns(rows: readonly (readonly string[])[], layout: Layout = {}): string[] {
  const { right, rule, widest = 80, measure = (text: string) => text.length } = layout;
  const cells = rows.map((row) => row.map(oneLine));
  const widths: number[] = [];
  for (const row of cells)
    for (const [at, cell] of row.entries()) widths[at] = Math.max(widths[at] ?? 1, Math.min(measure(cell), widest));
  const dashes = widths.map((width) => "-".repeat(width));
  if (rule) cells.splice(1, 0, dashes);
  function pad(cell: string, at: number): string {
    const padding = " ".repeat(Math.max(0, (widths[at] ?? 0) - measure(cell)));
    return right?.has(at) ? padding + cell : cell + padding;
  }
  return cells.map((row) => row.map(pad).join("  ").trimEnd());
}

/** Lays out one line for each item, under the columns' names. */
export function table<Item>(
  items: readonly Item[],
  cells: Readonly<Record<string, (item: Item) => string | number>>,
): string {
  const rowOf = (item: Item) => Object.values(cells).map((cell) => String(cell(item)).replace(/\s+/g, " "));
  return columns([Object.keys(cells), ...items.map(rowOf)]).join("\n");
}
