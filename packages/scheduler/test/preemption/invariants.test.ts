import { planPreemption } from "@heddle/scheduler/preemption";
import fc from "fast-check";
import { expect, it } from "vitest";
import { casesOf } from "../../../../test/effort.js";
import { cluster, SETTINGS } from "./cluster.js";

const RUNS = { seed: 4, numRuns: casesOf(150) };
const sum = (amounts) => amounts.reduce((a, b) => a + b, 0);
const sizeOf = (items) => sum(items.map(({ resource }) => resource["memory-mb"]));

const app = fc.record({
  containers: fc.array(fc.record({ size: fc.integer({ min: 1, max: 6 }), gang: fc.constantFrom(undefined, "x", "y") })),
  pending: fc.nat(30),
  user: fc.constantFrom("etl", "analyst"),
  priority: fc.nat(2),
});

/** A full cluster whose guarantees add up to no more than its size. */
const clusters = fc
  .record({
    queues: fc.array(fc.record({ weight: fc.nat(5), apps: fc.array(app, { maxLength: 3 }) }), { minLength: 2 }),
    calculator: fc.constantFrom("default", "dominant"),
  })
  .map(({ queues, calculator }) => {
    const total = 1 + sum(queues.flatMap(({ apps }) => apps.flatMap((one) => one.containers.map(({ size }) => size))));
    const weights = sum(queues.map(({ weight }) => weight)) || 1;
    const sketches = queues.map(({ weight, apps }, q) => [
      `q${q}`,
      {
        guaranteed: Math.floor((total * weight) / weights),
        apps: apps.map((one, a) => ({ ...one, id: `${q}.${a}.` })),
      },
    ]);
    return { ...cluster({ n1: total }, Object.fromEntries(sketches)), calculator };
  });

const anySettings = fc
  .tuple(fc.constantFrom(0.1, 0.5, 1), fc.boolean(), fc.boolean())
  .map(([part, balance, within]) => ({
    ...SETTINGS,
    totalPerRound: part,
    toBalance: { ...SETTINGS.toBalance, enabled: balance },
    intraQueue: { ...SETTINGS.intraQueue, enabled: within },
  }));

const figures = ({ shares: [{ used, guaranteed, pending }] }) => ({
  used: used["memory-mb"],
  guaranteed: guaranteed["memory-mb"],
  pending: pending["memory-mb"],
});

it("is repeatable, leaves the snapshot alone, keeps to the budget and splits no gang", () => {
  const property = fc.property(clusters, anySettings, (sketch, settings) => {
    const snapshot = { ...sketch, settings };
    const copy = structuredClone(snapshot);
    const round = planPreemption(snapshot);
    expect([snapshot, round]).toEqual([copy, planPreemption(copy)]);

    const ids = new Set(round.victims.map(({ containerId }) => containerId));
    expect(ids.size).toBe(round.victims.length);
    const budget = snapshot.partitions[0].total["memory-mb"] * Math.fround(settings.totalPerRound);
    expect(sizeOf(round.victims.filter(({ reason }) => reason.kind !== "gang"))).toBeLessThanOrEqual(budget);
    for (const { containers } of snapshot.root.children.flatMap(({ applications }) => applications)) {
      for (const name of ["x", "y"]) {
        const fates = new Set(containers.filter(({ gang }) => gang === name).map(({ id }) => ids.has(id)));
        expect(fates.size).toBeLessThan(2);
      }
    }
  });
  fc.assert(property, RUNS);
});

it("takes nothing for other queues from one within its guarantee", () => {
  const property = fc.property(clusters, (snapshot) => {
    const over = snapshot.root.children.filter((leaf) => figures(leaf).used > figures(leaf).guaranteed);
    for (const { queue } of planPreemption(snapshot).victims) expect(over.map(({ path }) => path)).toContain(queue);
  });
  fc.assert(property, RUNS);
});

it("frees enough for every starved guarantee", () => {
  // The dominant calculator rounds offers up, so no unit is lost to rounding.
  const property = fc.property(clusters, (sketch) => {
    const snapshot = { ...sketch, calculator: "dominant" };
    const owed = snapshot.root.children
      .map(figures)
      .map(({ used, guaranteed, pending }) => Math.max(Math.min(guaranteed - used, pending), 0));
    const free = snapshot.nodes[0].available["memory-mb"];
    expect(free + sizeOf(planPreemption(snapshot).victims)).toBeGreaterThanOrEqual(sum(owed));
  });
  fc.assert(property, RUNS);
});
