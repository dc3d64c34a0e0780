// heddle run examples/logistic-regression.ts -- FILE [ITERATIONS]
// Fits a logistic model by gradient descent, and prints it as JSON. FILE is CSV: a column "label" of 0 or 1, and
// features of about unit scale in the others. Each member works out the gradient of its share; allreduce adds them up.
import { connect, sum } from "heddle";

const STEP = 1;
const CHECKPOINT_EVERY = 10;

const [path, count = "100"] = process.argv.slice(2);
const iterations = Number(count);
if (!path || !Number.isInteger(iterations) || iterations < 1) {
  console.error("usage: heddle run examples/logistic-regression.ts -- FILE [ITERATIONS]");
  process.exit(2);
}

const ctx = await connect();
const table = ctx.csv(path);
const features = Object.keys(await table.first()).filter((column) => column !== "label");
const examples = table
  .map((row) => {
    const [label = Number.NaN, ...x] = ["label", ...features].map((name) => Number(row[name]?.trim() || Number.NaN));
    if ((label === 0 || label === 1) && x.every(Number.isFinite)) return { label, x: [1, ...x] };
    throw new Error(`A row needs a label of 0 or 1, and numbers in its other columns: ${JSON.stringify(row)}`);
  })
  .cache();

const [model = []] = await examples.runGroup({ restarts: 3 }, async (group, rows) => {
  const untrained = { done: 0, weights: [0, ...features.map(() => 0)] };
  let { done, weights } = group.restored<typeof untrained>() ?? untrained;
  console.error(`member ${group.rank} (process ${process.pid}) has ${rows.length} rows, from iteration ${done}`);
  const total = await group.allReduce(rows.length, sum);
  while (done < iterations) {
    const own = new Float64Array(weights.length);
    for (const { label, x } of rows) {
      const margin = x.reduce((dot, value, i) => dot + value * (weights[i] ?? 0), 0);
      const error = 1 / (1 + Math.exp(-margin)) - label;
      for (const [i, value] of x.entries()) own[i] = (own[i] ?? 0) + error * value;
    }
    const gradient = await group.allReduce(own, sum);
    weights = weights.map((weight, i) => weight - (STEP * (gradient[i] ?? 0)) / total);
    if (++done % CHECKPOINT_EVERY === 0) {
      await group.checkpoint({ done, weights });
      if (group.rank === 0) console.error(`iteration ${done} saved`);
    }
  }
  return weights;
});
await ctx.close();

const [intercept, ...weights] = model;
console.log(JSON.stringify({ intercept, weights: Object.fromEntries(features.map((name, i) => [name, weights[i]])) }));
