import { connect } from "heddle";
import { timed, warmUp } from "./stopwatch.js";

const ctx = await connect();
await warmUp(ctx);
await timed(() => ctx.range(0, 10_000, { partitions: 10_000 }).count());
await ctx.close();
