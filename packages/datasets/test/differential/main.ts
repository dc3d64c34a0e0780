// Plays many rounds: node --import tsx packages/datasets/test/differential/main.ts FIRST LAST 2>/dev/null
import { PIPELINES, playRound } from "./round.js";

const [first = 0, last = first] = process.argv.slice(2).map(Number);
const total = { pipelines: 0, succeeded: 0, differences: 0 };
for (let seed = first; seed <= last; seed++) {
  const { succeeded, differences } = await playRound(seed);
  for (const difference of differences) console.log(JSON.stringify(difference));
  total.pipelines += PIPELINES;
  total.succeeded += succeeded;
  total.differences += differences.length;
}
console.log(total);
process.exitCode = Number(total.differences > 0);
