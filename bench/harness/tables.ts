/** Columns are padded, so that the table also reads well on a terminal. No rows give no table. */
export function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  if (rows.length === 0) return "";
  const widths = header.map((title, i) => Math.max(3, title.length, ...rows.map((row) => row[i]?.length ?? 0)));
  const line = (cells: readonly string[]) =>
    `| ${widths.map((width, i) => (cells[i] ?? "").padEnd(width)).join(" | ")} |`;
  return [header, widths.map((width) => "-".repeat(width)), ...rows].map(line).join("\n");
}

export function figure(value: number, decimals = 2): string {
  return Number.isNaN(value) ? "-" : value.toFixed(decimals);
}

export const percentile = (values: readonly number[], part: number): number =>
  values.toSorted((a, b) => a - b)[Math.ceil(part * values.length) - 1] ?? Number.NaN;

export interface Ratio {
  readonly title: string;
  readonly value: number;
  readonly target?: { readonly atLeast: number } | { readonly atMost: number };
}

/** Leaves out a ratio for which an engine did not run. */
export function ratioTable(ratios: readonly Ratio[]): string {
  const row = ({ title, value, target }: Ratio) => {
    if (!target) return [title, figure(value)];
    const [bound, met] =
      "atLeast" in target
        ? [`at least ${target.atLeast}`, value >= target.atLeast]
        : [`at most ${target.atMost}`, value <= target.atMost];
    return [title, figure(value), bound, met ? "met" : "**missed**"];
  };
  return table(["Ratio", "Measured", "Target", "Outcome"], ratios.filter(({ value }) => !Number.isNaN(value)).map(row));
}
