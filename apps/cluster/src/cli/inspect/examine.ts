// Finds a table's types, and then reads all of it with them.
import { HeddleError, hasCode } from "@heddle/base";
import type { ColumnDescription, ColumnType, Context, Dataset, Description } from "@heddle/datasets";
import { deltaHistory } from "@heddle/storage";
import {
  type Census,
  columnsOf,
  type FoundDelta,
  type FoundFiles,
  type FoundTable,
  type Inferred,
  literal,
  mergeCensuses,
  seeLine,
  seeRow,
} from "@heddle/storage/internal/inspecting";
import type { DeltaFacts } from "./delta.js";
import { type InspectFlags, inFlags, readingOf, spellingOf } from "./flags.js";

export interface Column extends ColumnDescription {
  /** What would give it a better type. */
  readonly note?: string;
}

export interface Examined extends Description {
  readonly table: FoundTable;
  readonly columns: readonly Column[];
  /** False for JSON Lines that are not all objects, which no schema describes. */
  readonly hasSchema: boolean;
  /** What its reader needs besides the schema. */
  readonly options: object;
  readonly delta?: DeltaFacts;
}

const NO_STATISTICS = { nulls: 0, min: null, max: null, distinct: 0, histogram: [], isApproximate: false };

function takeCensus(ctx: Context, table: FoundFiles, flags: InspectFlags, zero: Census): Promise<Census> {
  const options = { ...readingOf(flags, table.format), withPath: true } as const;
  if (table.format === "jsonLines") return ctx.textFile(table.path, options).aggregate(zero, seeLine, mergeCensuses);
  // Without a schema, headers that differ in letter case cannot be read as one input.
  const byHeader = new Map<string, string[]>();
  for (const { path, columns } of table.files) {
    const header = JSON.stringify(columns);
    if (byHeader.get(header)?.push(literal(path)) === undefined) byHeader.set(header, [literal(path)]);
  }
  const inputs = byHeader.size > 1 ? [...byHeader.values()] : [table.path];
  return ctx.union(inputs.map((paths) => ctx.csv(paths, options))).aggregate(zero, seeRow, mergeCensuses);
}

/** Each option, by column. */
function settingsOf(columns: ReadonlyMap<string, Inferred>, withUsual: boolean): object {
  const settings: Record<string, object> = {};
  for (const [name, { setting }] of columns) {
    if (setting && (withUsual || !setting.isUsual))
      settings[setting.option] = { ...settings[setting.option], [name]: setting.way };
  }
  return settings;
}

async function examineDelta(ctx: Context, table: FoundDelta, flags: InspectFlags): Promise<Examined> {
  if (table.state instanceof HeddleError) throw table.state;
  const { version, partitionBy, protocol, properties } = table.state;
  const options: object = readingOf(flags, "delta");
  // The table may be written to meanwhile, and all that is shown is of one version.
  const commits = await deltaHistory(table.path, { limit: flags.history });
  const history = commits.filter((commit) => commit.version <= version);
  const described = await ctx.delta(table.path, { ...options, version }).describe({ print: false });
  return {
    ...described,
    table,
    options,
    hasSchema: true,
    delta: { version, partitionBy, protocol, properties, history },
  };
}

export async function examine(ctx: Context, table: FoundTable, flags: InspectFlags): Promise<Examined> {
  if (table.format === "delta") return examineDelta(ctx, table, flags);
  const inferred = await columnsOf(table, spellingOf(flags), (zero) => takeCensus(ctx, table, flags, zero));
  const hasSchema = inferred.size > 0;
  const schema = Object.fromEntries(Array.from(inferred, ([name, { type }]) => [name, type]));
  const read = ctx[table.format].bind(ctx) as (path: FoundFiles["path"], options: object) => Dataset<unknown>;
  const describe = async (withUsual: boolean) => {
    const spelling = hasSchema && table.format !== "parquet" ? spellingOf(flags) : {};
    const options = { ...readingOf(flags, table.format), ...spelling, ...settingsOf(inferred, withUsual) };
    return {
      options,
      ...(await read(table.path, { ...options, ...(hasSchema && { schema }) }).describe({ print: false })),
    };
  };
  // The reader is told what it would presume only if it turns out not to.
  const described = await describe(false).catch((error) => {
    if (!hasCode(error, "AMBIGUOUS_VALUE")) throw error;
    return describe(true);
  });
  const statistics = new Map(described.columns.map((column) => [column.name, column]));
  const columnOf = (name: string, type: ColumnType, note?: string): Column => ({
    ...{ name, type, ...NO_STATISTICS, ...statistics.get(name) },
    ...{ type, note: note && inFlags(note) },
  });
  const columns = Array.from(inferred, ([name, { type, note }]) => columnOf(name, type, note));
  return { ...described, table, hasSchema, columns: hasSchema ? columns : described.columns };
}
