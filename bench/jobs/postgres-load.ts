import { connectWarm, timed } from "./stopwatch.js";

const [input = ""] = process.argv.slice(2);
const schema = {
  ...({ id: "int64", customer: "int32", price: "decimal(10,2)", day: "date", paid: "timestamp" } as const),
  ...({ status: "string", note: "string" } as const),
};
const { DATABASE_URL: url = "" } = process.env;
const ctx = await connectWarm();
await timed(() => ctx.csv(input, { schema }).saveToPostgres(url, { table: "loaded", mode: "append" }));
await ctx.close();
