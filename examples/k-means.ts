// heddle run examples/k-means.ts -- FILE K [ITERATIONS]
// Clusters the rows of a CSV file whose columns are all numbers, and prints the centres as JSON.
// Each member keeps its share of the points; an iteration sends nothing but one small allreduce.
import { connect, sum } from "heddle";

const CHECKPOINT_EVERY = 10;

const [path, ...counts] = process.argv.slice(2);
const [k = 0, iterations = 50] = counts.map(Number);
if (!path || ![k, iterations].every((count) => Number.isInteger(count) && count > 0)) {
  console.error("usage: heddle run examples/k-means.ts -- FILE K [ITERATIONS]");
  process.exit(2);
}

function toNumber([column, field]: [string, string]): number {
  if (field.trim() !== "" && Number.isFinite(Number(field))) return Number(field);
  throw new Error(`Column ${column} holds "${field}", which is not a number.`);
}

function nearest(centres: readonly number[][], point: readonly number[]): number {
  const distances = centres.map((centre) => centre.reduce((total, x, i) => total + (x - (point[i] ?? 0)) ** 2, 0));
  return distances.indexOf(Math.min(...distances));
}

const ctx = await connect();
const points = ctx
  .csv(path)
  .map((row) => Object.entries(row).map(toNumber))
  .cache();
const start = await points.take(k);
if (start.length < k) throw new Error(`${path} has ${start.length} rows, too few for ${k} clusters.`);
// For each centre: the sums of its points' coordinates, and then how many they are.
const width = (start[0]?.length ?? 0) + 1;

const [centres] = await points.runGroup({ restarts: 3 }, async (group, rows) => {
  let { done, centres } = group.restored<{ done: number; centres: number[][] }>() ?? { done: 0, centres: start };
  console.error(`member ${group.rank} (process ${process.pid}) has ${rows.length} points, from iteration ${done}`);
  while (done < iterations) {
    const own = new Float64Array(k * width);
    for (const point of rows) {
      const first = nearest(centres, point) * width;
      for (let i = 0; i < width; i++) own[first + i] = (own[first + i] ?? 0) + (point[i] ?? 1);
    }
    const totals = await group.allReduce(own, sum);
    centres = centres.map((centre, c) => {
      const count = totals[(c + 1) * width - 1];
      return count ? centre.map((_, i) => (totals[c * width + i] ?? 0) / count) : centre;
    });
    if (++done % CHECKPOINT_EVERY === 0) {
      await group.checkpoint({ done, centres });
      if (group.rank === 0) console.error(`iteration ${done} saved`);
    }
  }
  return centres;
});
await ctx.close();

console.log(JSON.stringify(centres));
