import { expect, test } from "vitest";
import { bothAnswers, GROUPS } from "../packages/capacity-config/test/hadoop.js";
import { hasOwnSeeds, seeds } from "./hadoop/dice.js";
import { jsonLines, judged } from "./hadoop/java.js";
import { queueCase } from "./hadoop/queue-trees.js";

const groups = Object.entries(GROUPS).map(([user, names]) => `${user}=${names.join(",")}`);
const cases = await judged("QueueJudge", seeds().map(queueCase), [groups.join(";")]);

test("seeded queue trees get Hadoop's verdicts, capacities, limits and placements", () => {
  for (const each of cases) {
    const { heddle, hadoop } = bothAnswers(each);
    expect.soft(heddle, `seed ${each.seed}`).toEqual(hadoop);
  }
});

test("they cover both verdicts, on loading, refreshing and placing", () => {
  const share = (holds) => cases.filter(holds).length / cases.length;
  expect(share(({ hadoop }) => hadoop.queues)).toBeGreaterThan(0.6);
  expect(share(({ hadoop }) => hadoop.refusal)).toBeGreaterThan(0.1);
  expect(share(({ hadoop }) => hadoop.refreshRefusal)).toBeGreaterThan(0.1);
  expect(share(({ hadoop }) => hadoop.grown)).toBeGreaterThan(0.01);
});

test.skipIf(hasOwnSeeds)("the package's fixture holds Hadoop's answers to the smaller ones", async () => {
  const small = cases.filter((each) => JSON.stringify(each).length < 1800).slice(0, 130);
  await expect(jsonLines(small)).toMatchFileSnapshot("../packages/capacity-config/test/fixtures/hadoop-3.4.2.jsonl");
});
