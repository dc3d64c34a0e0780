import { counted } from "@heddle/base";
import type { ColumnType } from "@heddle/storage";
import type { ActionOptions } from "../driver/actions/results.js";
import type { Session } from "../driver/session.js";
import { knownColumns } from "../driver/typing.js";
import type { Plan } from "../plan/plan.js";
import { newProfile, type Statistics, statisticsOf, typeIn } from "../summaries/profile.js";
import type { Profiles } from "../summaries/profiles.js";
import { linesOf, textOf } from "./show.js";
import { summarize } from "./summarizing.js";

export interface DescribeOptions extends ActionOptions {
  /** False only gives the description. Default: true. */
  readonly print?: boolean;
}

export interface ColumnDescription extends Statistics {
  readonly name: string;
  /** In the words of a schema. */
  readonly type: ColumnType;
  /** How many records have null for it, or lack it. */
  readonly nulls: number;
}

export interface Description<T = unknown> {
  readonly rows: number;
  /** Up to five records. */
  readonly first: readonly T[];
  readonly columns: readonly ColumnDescription[];
}

const HEIGHTS = "▁▂▃▄▅▆▇█";
const CELL_WIDTH = 40;

function pictureOf({ histogram, isApproximate }: ColumnDescription): string {
  const most = Math.max(...histogram.map(({ count }) => count));
  const marks = histogram.map((bar) =>
    "value" in bar
      ? `${textOf(bar.value)} (${isApproximate ? "≥" : ""}${bar.count}), `
      : (HEIGHTS[Math.ceil((HEIGHTS.length * bar.count) / most) - 1] ?? "·"),
  );
  return marks.join("").replace(/, $/, "");
}

/** A description as `describe()` prints it. */
export async function descriptionText({ rows, first, columns }: Description): Promise<string> {
  const lines = columns.map((column) => {
    const { name, type, nulls, min, max, distinct, isApproximate } = column;
    const range = { min: textOf(min ?? ""), max: textOf(max ?? "") };
    const different = `${isApproximate ? "~" : ""}${distinct ?? ""}`;
    return { column: name, type, nulls, ...range, distinct: different, histogram: pictureOf(column) };
  });
  const tables = await Promise.all(
    [first, lines].flatMap((each) => (each.length > 0 ? linesOf(each, CELL_WIDTH) : [])),
  );
  return [[`${counted(rows, "row")}, ${counted(columns.length, "column")}`], ...tables]
    .map((table) => table.join("\n"))
    .join("\n\n");
}

export async function describe<T>(
  session: Session,
  plan: Plan,
  options: DescribeOptions = {},
): Promise<Description<T>> {
  const { print = true, signal } = options;
  const aggregators = { all: { select: undefined, measure: { kind: "profiles" } } } as const;
  const { all } = (await summarize(session, plan, "describe", aggregators, { signal })) as { all: Profiles };
  const { rows, first } = all;
  const known = await knownColumns(session, plan);
  const columns = [...new Set([...known.keys(), ...all.columns.keys()])].map((name) => {
    const profile = all.columns.get(name) ?? newProfile();
    return {
      name,
      type: known.get(name) ?? (typeIn(profile) as ColumnType),
      nulls: rows - profile.count,
      ...statisticsOf(profile),
    };
  });
  const description = { rows, first: first as T[], columns };
  if (print) console.log(await descriptionText(description));
  return description;
}
