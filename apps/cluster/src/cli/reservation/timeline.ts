import { plainText } from "@heddle/base";
import type { Skyline } from "@heddle/reservations";
import { dominantCalculator, type Resource } from "@heddle/resources";
import { formatTime } from "./time.js";

const COLUMNS = 60;
const BLOCKS = "▁▂▃▄▅▆▇█";

export interface Timeline {
  readonly from: number;
  readonly to: number;
  readonly capacity: Resource;
  readonly timeZone?: string;
  readonly rows: readonly (readonly [label: string, held: Skyline])[];
}

/** One line for each skyline. A column's height is the peak within it, as a share of the scarcest kind of capacity. */
export function timeline({ from, to, capacity, timeZone, rows }: Timeline): string {
  const labels = rows.map(([label]) => plainText(label.replace(/\s+/g, " ")));
  const margin = labels.reduce((widest, label) => Math.max(widest, label.length), 0) + 2;
  const edge = (column: number) => from + ((to - from) * column) / COLUMNS;
  const lines = rows.map(([, held], row) => {
    const peaks = Array.from({ length: COLUMNS }, (_, column) =>
      held
        .pieces(edge(column), edge(column + 1))
        .reduce((peak, { resource }) => Math.max(peak, dominantCalculator.ratio(capacity, resource, capacity)), 0),
    );
    const bar = peaks.map((peak) => BLOCKS[Math.ceil(Math.min(peak, 1) * BLOCKS.length) - 1] ?? "·").join("");
    return `${labels[row]?.padEnd(margin)}${bar}  peak ${Math.round(Math.max(...peaks) * 100)}%`;
  });
  const first = formatTime(from, timeZone);
  const axis = " ".repeat(margin) + first + formatTime(to, timeZone).padStart(COLUMNS - first.length);
  return [axis, ...lines].join("\n");
}
