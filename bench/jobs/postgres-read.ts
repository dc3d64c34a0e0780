import { connectWarm, timed } from "./stopwatch.js";

const [, output = ""] = process.argv.slice(2);
const { DATABASE_URL: url = "" } = process.env;
const ctx = await connectWarm();
await timed(async () => {
  await ctx.postgres(url, { table: "orders" }).saveAsParquet(output);
  return output;
});
await ctx.close();
