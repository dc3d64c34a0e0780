// heddle run examples/word-count.ts -- FILE [COUNT]
// Prints the commonest words of a file, a directory or a glob, each with its count.
import { connect } from "heddle";

const [path, count = "10"] = process.argv.slice(2);
if (!path) {
  console.error("usage: heddle run examples/word-count.ts -- FILE [COUNT]");
  process.exit(2);
}

const ctx = await connect();
const top = await ctx
  .textFile(path)
  .flatMap((line) => line.split(/\s+/))
  .filter((word) => word !== "")
  .map((word) => [word, 1])
  .reduceByKey((a, b) => a + b)
  .top(Number(count), ([, times]) => times);
await ctx.close();

for (const [word, times] of top) console.log(`${word}\t${times}`);
