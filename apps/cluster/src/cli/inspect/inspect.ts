import { counted, HeddleError, oneLine, plainText } from "@heddle/base";
import { connect } from "@heddle/datasets";
import { descriptionText } from "@heddle/datasets/internal/describe";
import { isStruct, toJson } from "@heddle/storage/internal";
import { type FoundTable, findTables } from "@heddle/storage/internal/inspecting";
import { declarations, schemaCode } from "./code.js";
import { deltaText } from "./delta.js";
import { type Examined, examine } from "./examine.js";
import { type InspectFlags, inFlags } from "./flags.js";

/** Less than this is read sooner than executors start. */
const SMALL_BYTES = 2 * 2 ** 20;
const SHOWN_OTHERS = 5;
const FORMATS = { csv: "CSV", jsonLines: "JSON Lines", parquet: "Parquet", delta: "Delta Lake" };

function sizeOf(table: FoundTable): { files: number; bytes: number } {
  if (table.format !== "delta")
    return { files: table.files.length, bytes: table.files.reduce((sum, { size }) => sum + size, 0) };
  const { files = 0, bytes = 0 } = table.state instanceof HeddleError ? {} : table.state;
  return { files, bytes };
}

function some(paths: readonly string[]): string {
  const more = paths.length > SHOWN_OTHERS ? ` and ${paths.length - SHOWN_OTHERS} more` : "";
  return oneLine(paths.slice(0, SHOWN_OTHERS).join(", ")) + more;
}

async function textOf(examined: Examined): Promise<string> {
  const { table, columns, delta } = examined;
  const kind = FORMATS[table.format] + (delta ? `, version ${delta.version}` : "");
  const heading = `${some([table.path].flat())}: ${kind}, ${counted(sizeOf(table).files, "file")}`;
  const notes = columns.flatMap(({ name, note }) => (note ? oneLine(`${name}: ${note}`) : []));
  const parts = [`${heading}, ${await descriptionText(examined)}`, notes.join("\n"), delta && deltaText(delta)];
  return parts.filter(Boolean).join("\n\n");
}

/** JSON has no maps, and no numbers that are not finite. */
function plain(value: unknown): unknown {
  if (typeof value === "number" && !Number.isFinite(value)) return String(value);
  if (Array.isArray(value)) return value.map(plain);
  if (value instanceof Map) return [...value].map(plain);
  if (!isStruct(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, plain(field)]));
}

function dataOf({ table, rows, columns, first, options, delta }: Examined): object {
  const { format, path } = table;
  return { format, path, ...sizeOf(table), rows, columns, first, options, ...delta };
}

function inFlagsToo(error: unknown): unknown {
  if (error instanceof HeddleError) error.message = inFlags(error.message);
  return error;
}

async function print(
  path: string,
  found: readonly Examined[],
  isAlone: boolean,
  others: readonly string[],
  flags: InspectFlags,
) {
  const [only] = isAlone ? found : [];
  // A Delta table is a folder of Parquet files, so a bare schema would invite the wrong reader.
  const isPlainly = ({ table, options, delta }: Examined) =>
    !delta && table.path === path && Object.keys(options).length === 0;
  if (flags.json)
    return console.log(oneLine(toJson(plain({ ...(only ? dataOf(only) : { tables: found.map(dataOf) }), others }))));
  if (!flags.types) console.log((await Promise.all(found.map(textOf))).join("\n\n\n"));
  else console.log(only?.hasSchema && isPlainly(only) ? schemaCode(only) : declarations(found));
  if (others.length > 0) console.error(`Left out, as no table: ${some(others)}.`);
}

export async function inspect(path: string, flags: InspectFlags): Promise<void> {
  const { tables, others } = await findTables(path, flags, flags.format);
  if (tables.length === 0) {
    const advice = others.length > 0 ? `If ${some(others)} should be read as one, pass --format.` : "Check the path.";
    throw new HeddleError(
      "NO_TABLE",
      `${oneLine(path)} has no CSV, JSON Lines or Parquet file, and no Delta table. ${advice}`,
    );
  }
  const isSmall = !flags.executors && tables.reduce((sum, table) => sum + sizeOf(table).bytes, 0) < SMALL_BYTES;
  const ctx = await connect({ cluster: flags.cluster ?? (isSmall ? "inline" : "local"), executors: flags.executors });
  const found: Examined[] = [];
  try {
    for (const table of tables) {
      try {
        found.push(await examine(ctx, table, flags));
      } catch (error) {
        // One table that cannot be read does not hide the others.
        if (tables.length === 1 || !(error instanceof HeddleError)) throw inFlagsToo(error);
        console.error(`heddle: ${plainText(inFlags(error.message))} [${error.code}]`);
        process.exitCode = 1;
      }
    }
  } finally {
    await ctx.close();
  }
  await print(path, found, tables.length === 1, others, flags);
}
