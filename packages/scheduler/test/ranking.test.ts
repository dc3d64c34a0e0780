import fc from "fast-check";
import { expect, test } from "vitest";
import { Ranking } from "../src/ranking.js";

test("a ranking holds what a sorted list would, through many runs and back to none", () => {
  const changes = fc.array(fc.tuple(fc.nat(9), fc.nat(400)), { minLength: 600, maxLength: 1200 });
  fc.assert(
    fc.property(changes, (steps) => {
      const ranking = new Ranking((a, b) => a - b);
      const model = new Set();
      for (const [die, item] of steps) {
        if (die < 3) {
          ranking.delete(item);
          model.delete(item);
        } else if (!model.has(item)) {
          ranking.add(item);
          model.add(item);
        }
      }
      const visited = [];
      const last = ranking.find((item) => (visited.push(item) === model.size ? item : undefined));
      expect(last).toBe(Math.max(...model));
      expect(visited).toEqual([...model].sort((a, b) => a - b));
      for (const item of model) {
        expect(ranking.first).toBe(Math.min(...model));
        ranking.delete(item);
        model.delete(item);
      }
      expect(ranking.isEmpty).toBe(true);
    }),
    { seed: 7, numRuns: 20 },
  );
});
