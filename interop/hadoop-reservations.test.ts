import { expect, test } from "vitest";
import { type PlanCase, piecesOf, planOf, propose, recordOf, verdicts } from "../packages/reservations/test/hadoop.js";
import { hasOwnSeeds, seeds } from "./hadoop/dice.js";
import { jsonLines, judged } from "./hadoop/java.js";
import { planCase } from "./hadoop/request-sequences.js";

/** The requests that Heddle accepts by itself, each with its reservation. */
function accepted(given: PlanCase) {
  const plan = planOf(given);
  return given.steps.flatMap((step) => {
    const reservation = step.stages && propose(plan, step, given.now);
    return reservation && !(reservation instanceof Error) ? [{ step, reservation: plan.restore(reservation) }] : [];
  });
}

const given = seeds().map(planCase);
const ours = given.map(accepted);
const answers = await judged(
  "PlanJudge",
  given.map((each, index) => ({ ...each, records: ours[index].map(({ reservation }) => recordOf(reservation)) })),
);
const cases = given.map((each, index) => ({ ...each, outcomes: answers[index].hadoop.outcomes }));

test("seeded requests get Hadoop's acceptances, placements and record bytes, but for its known faults", () => {
  const all = cases.flatMap(verdicts);
  const share = (wanted: string) => all.filter((verdict) => verdict === wanted).length / all.length;
  expect(all.filter((verdict) => verdict.startsWith("unexplained"))).toEqual([]);
  expect(share("refuse")).toBeGreaterThan(0.15);
  expect(share("accept") + share("refuse")).toBeGreaterThan(0.97);
});

test("Hadoop recovers our records, recurring ones too", () => {
  const expected = ours
    .flat()
    .map(({ step: { id, ...step }, reservation }) => ({ ...step, pieces: piecesOf(reservation) }));
  expect(answers.flatMap(({ hadoop }) => hadoop.read)).toEqual(expected);
});

test.skipIf(hasOwnSeeds)("the package's fixture holds Hadoop's answers to the first ones", async () => {
  const kept = cases
    .slice(0, 36)
    .map((each) => ({ ...each, outcomes: each.outcomes.map(({ record, ...rest }) => rest) }));
  await expect(jsonLines(kept)).toMatchFileSnapshot("../packages/reservations/test/fixtures/hadoop-3.4.2.jsonl");
});
