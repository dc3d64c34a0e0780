import { connect } from "heddle";
import { timed } from "./stopwatch.js";

const ctx = await connect();
await timed(() =>
  ctx
    .range(0, 100, { partitions: 2 })
    .map((n) => n * n)
    .reduce((a, b) => a + b),
);
await ctx.close();
