// Heddle's side of the collectives suite, step for step as in peers/allreduce.c.
// Arguments: the group's size, then pairs of a length and a number of calls.
import { runGroup, sum } from "heddle";

const BATCHES = 5;
const [size, ...pairs] = process.argv.slice(2);

const [lines = []] = await runGroup({ size: Number(size) }, async (group) => {
  const measured: string[] = [];
  for (let arg = 0; arg < pairs.length; arg += 2) {
    const [length, calls] = [Number(pairs[arg]), Number(pairs[arg + 1])];
    const input = new Float64Array(length).map((_, i) => (i % 1000) + group.rank);
    const residentBefore = process.memoryUsage.rss();
    let total: Float64Array = input;
    const seconds: number[] = [];
    for (let batch = 0; batch <= BATCHES; batch++) {
      await group.barrier();
      const start = performance.now();
      for (let call = 0; call < calls; call++) total = await group.allReduce(input, sum);
      await group.barrier();
      if (batch > 0) seconds.push((performance.now() - start) / 1000 / calls);
    }
    const extraBytes = Math.max(...(await group.allGather(process.resourceUsage().maxRSS * 1024 - residentBefore)));
    measured.push(JSON.stringify({ length, checksum: total.reduce((a, b) => a + b), seconds, extraBytes }));
  }
  return measured;
});
console.log(lines.join("\n"));
