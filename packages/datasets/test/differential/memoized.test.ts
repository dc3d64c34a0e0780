import { existsSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { RUNS_ALL } from "../../../../test/effort.js";
import { filesIn, site } from "../memo/runs.js";
import { PIPELINES, playRound } from "./round.js";

/** An accumulator counts only the work of its own run. */
const seenOf = ({ added, ...outcome }) => outcome;

/** From nothing, from everything, and after some entries have been lost. Like a cache, it gives copies. */
async function asMemoized(compiled, written, { dice, directory }) {
  const judge = await written((data) => data.cache());
  if (judge.error) return [judge, judge];
  const run = async () => seenOf(await compiled((data) => data.memoize({ directory })));
  const outcomes = [await run(), await run()];
  for (const path of existsSync(directory) ? filesIn(directory) : []) if (dice.chance(30)) rmSync(path);
  outcomes.push(await run());
  return [{ result: outcomes }, { result: outcomes.map(() => seenOf(judge)) }];
}

test.each(RUNS_ALL ? [1, 11, 15] : [1])("memoized pipelines give what those as written do: round %i", async (seed) => {
  site();
  const { succeeded, differences } = await playRound(seed, asMemoized);
  expect(differences).toEqual([]);
  expect(succeeded).toBeGreaterThan(PIPELINES / 5);
});
