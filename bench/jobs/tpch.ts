// Arguments: the folder of the tables, and the number of a query in tpch/.
import { connectWarm, timed } from "./stopwatch.js";
import { openTables, type Tables } from "./tpch/tables.js";

type Query = (tables: Tables) => Promise<object[]>;

/** A value as DuckDB's side prints it. */
function printable(value: unknown): unknown {
  if (value instanceof Date) return value.toISOString().slice(0, 10);
  return typeof value === "bigint" ? Number(value) : value;
}

const [folder = "", number = ""] = process.argv.slice(2);
const { default: query }: { default: Query } = await import(`./tpch/q${number.padStart(2, "0")}.js`);
const ctx = await connectWarm();
await timed(async () => {
  const rows = await query(openTables(ctx, folder));
  return rows.map((row) => Object.values(row).map(printable));
});
await ctx.close();
