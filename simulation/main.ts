import { createHash } from "node:crypto";
import { Command, InvalidArgumentError } from "commander";
import { load } from "./load.js";

function wholeNumber(text: string): number {
  if (/^\d{1,9}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a whole number of at most nine digits.");
}

const flags = new Command("pnpm simulate")
  .description("Plays faults to a whole cluster in one process. A seed always gives the same history.")
  .option("--seed <n>", "that of the first history", wholeNumber, 1)
  .option(
    "--faults <n>",
    "go on with the next seeds until there have been this many (default: one history)",
    wholeNumber,
  )
  .option("--trace", "print every fault, and every step of the manager")
  .parse()
  .opts<{ seed: number; faults?: number; trace?: true }>();

const { play } = await load();
const digest = createHash("sha256");
const outcomes: Record<string, number> = { SUCCEEDED: 0, FAILED: 0, KILLED: 0 };
let [seed, faults, steps] = [flags.seed, 0, 0];
try {
  for (; seed === flags.seed || faults < (flags.faults ?? 0); seed++) {
    const history = play(seed, flags.trace && console.log);
    faults += history.faults.length;
    steps += history.steps;
    digest.update(history.digest);
    for (const outcome of history.outcomes) outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
  }
  const jobs = Object.entries(outcomes).map(([outcome, count]) => `${count} ${outcome.toLowerCase()}`);
  console.log(`Seeds ${flags.seed} to ${seed - 1} broke no rule in ${faults} faults and ${steps} steps.`);
  console.log(`Jobs: ${jobs.join(", ")}. Digest: ${digest.digest("hex").slice(0, 16)}`);
} catch (error) {
  console.error(error instanceof Error ? error.stack : error);
  console.error(`\nSee it again with: pnpm simulate --seed ${seed} --trace`);
  process.exitCode = 1;
}
