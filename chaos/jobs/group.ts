// Three members add to a vector for ROUNDS rounds, and go back to their last checkpoint when one is lost.
import { setTimeout as sleep } from "node:timers/promises";
import { runGroup, sum } from "heddle";

const [rounds = 0, length = 0] = process.argv.slice(2).map(Number);

const results = await runGroup({ size: 3, restarts: 100 }, async (group) => {
  let { round, total } = (group.restored() as { round: number; total: number } | undefined) ?? { round: 0, total: 0 };
  while (round < rounds) {
    const own = Float64Array.from({ length }, (_, index) => (group.rank + 1) * (round + index));
    total += (await group.allReduce(own, sum)).reduce((a, b) => a + b);
    await sleep(100);
    await group.checkpoint({ round: ++round, total });
  }
  return total;
});
console.log(JSON.stringify(results));
