import { expect, onTestFinished, test, vi } from "vitest";
import { RUNS_ALL } from "../../../../test/effort.js";
import { upTo } from "../workspace.js";
import { PIPELINES, playRound } from "./round.js";

test.each(upTo(RUNS_ALL ? 30 : 1))("compiled pipelines give what those as written do: round %i", async (seed) => {
  const retries = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => retries.mockRestore());
  const { succeeded, differences } = await playRound(seed);
  expect(differences).toEqual([]);
  expect(succeeded).toBeGreaterThan(PIPELINES / 5);
});
