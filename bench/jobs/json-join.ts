import { dirname, join } from "node:path";
import { connectWarm, timed } from "./stopwatch.js";

const [input = ""] = process.argv.slice(2);
const ctx = await connectWarm();
await timed(() => {
  const cities = ctx
    .jsonLines<{ id: string; city: string }>(join(dirname(input), "users.jsonl"))
    .map((user) => [user.id, user.city]);
  return ctx
    .jsonLines<{ type: string; user_id: string; amount: number }>(input)
    .filter((event) => event.type === "purchase")
    .map((event) => [event.user_id, event.amount])
    .join(cities)
    .map(([, [amount, city]]) => [city, amount])
    .reduceByKey((a, b) => a + b)
    .top(10, ([, total]) => total);
});
await ctx.close();
