import fc from "fast-check";
import { expect, test } from "vitest";
import { Ranking } from "../src/ranking.js";

test.each([5, 200])("revising keeps up to %i items in the order of their keys", (count) => {
  const changes = fc.array(fc.tuple(fc.nat(count - 1), fc.nat(20), fc.nat(5)), {
    minLength: 3 * count,
    maxLength: 900,
  });
  fc.assert(
    fc.property(changes, (steps) => {
      const compare = (a, b) => a.key - b.key || a.id - b.id;
      const ranking = new Ranking(compare);
      const items = Array.from({ length: count }, (_, id) => ({ id, key: 0, listed: false }));
      for (const [id, key, die] of steps) {
        ranking.revise(items[id], items[id].listed, die > 0, (item) => Object.assign(item, { key, listed: die > 0 }));
      }
      const visited = [];
      ranking.find((item) => (visited.push(item) > count ? item : undefined));
      expect(visited).toEqual(items.filter(({ listed }) => listed).sort(compare));
    }),
    { seed: 7, numRuns: 20 },
  );
});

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
