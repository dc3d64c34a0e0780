// Sends COUNT numbers through three shuffles, slowly enough to be hit, and saves them in a new folder under PARENT.
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { connect } from "heddle";

const [count = 0, keys = 0] = process.argv.slice(2, 4).map(Number);
const output = join(mkdtempSync(join(process.argv[4] ?? "", "output-")), "parts");

function slowly<Item>(records: Item): Item {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);
  return records;
}

const ctx = await connect();
const seen = ctx.accumulator();
const pairs = ctx
  .range(0, count, { partitions: 6 })
  .mapPartitions(slowly)
  .map((n) => {
    seen.add(1);
    return [n % keys, n] as [number, number];
  })
  .repartition(5);
const sums = pairs
  .mapPartitions(slowly)
  .reduceByKey((a, b) => a + b, { partitions: 4 })
  .cache();
await pairs
  .join(sums, { partitions: 5 })
  .mapPartitions(slowly)
  .sortBy(([, [n]]) => n, { partitions: 4 })
  .mapPartitions(slowly)
  .map(([, [n, sum]]) => `${n} ${sum}`)
  .saveAsTextFile(output);
const total = await sums.values().reduce((a, b) => a + b);
console.log(JSON.stringify({ output, total, seen: seen.value }));
