import { capacityWarnings, effectiveCapacities, queueLimits } from "@heddle/capacity-config";
import fc from "fast-check";
import { expect, it } from "vitest";
import { casesOf } from "../../../test/effort.js";
import { build, cluster, DOMINANT, MIXED, PREFIX, resource, TWO } from "./configs.js";

/** Each maximum that is out of reach, with the factor that is advised. */
const advice = (settings, size?) =>
  capacityWarnings(build({ ...TWO, ...settings }), size)
    .filter(({ code }) => code === "UNREACHABLE_MAXIMUM")
    .map(({ property, remedy }) => [property.replace(PREFIX, ""), Number(/factor to (\S+)/.exec(remedy)[1])]);

const B = "root.b.maximum-capacity";
const GPU = "root.b.accessible-node-labels.gpu";
const AMOUNTS = { ...MIXED, "root.a.capacity": "1w", "root.b.capacity": "[memory=10Gi,vcores=10]" };
const CHILDREN = { "root.b.queues": "c,d", "root.b.c.capacity": 75, "root.b.d.capacity": 25 };
const size = { ...cluster(102_400, 100), labels: { gpu: resource(102_400, 100) } };

it.each([
  ["a percentage", { [B]: 60 }, [[B, 2]]],
  ["a maximum of everything", { [B]: 100, "user-limit-factor": 3 }, [[B, 3.34]]],
  ["a weight", { ...MIXED, "root.a.capacity": "3w", "root.b.capacity": "1w", [B]: 100 }, [[B, 4]]],
  ["amounts", { ...AMOUNTS, [B]: "[memory=25Gi,vcores=10]" }, [[B, 2.5]]],
  [
    "a label",
    { "root.a.accessible-node-labels.gpu.capacity": 90, [`${GPU}.capacity`]: 10, [`${GPU}.maximum-capacity`]: 50 },
    [[`${GPU}.maximum-capacity`, 5]],
  ],
  ["a parent", { ...CHILDREN, [B]: 45 }, [[B, 2]]],
  [
    "a leaf, which stands for its parent",
    { ...CHILDREN, [B]: 45, "root.b.d.maximum-capacity": 100 },
    [["root.b.d.maximum-capacity", 6]],
  ],
  [
    "a template",
    {
      "root.b.auto-create-child-queue.enabled": true,
      "root.b.leaf-queue-template.capacity": 50,
      "root.b.leaf-queue-template.maximum-capacity": 30,
    },
    [["root.b.leaf-queue-template.maximum-capacity", 2]],
  ],
  ["no maximum", { "root.a.maximum-capacity": -1 }, []],
  ["a factor that is just enough", { [B]: 60, "root.b.user-limit-factor": 2 }, []],
  ["thirds", { "root.a.capacity": 66.7, "root.b.capacity": 33.3, [B]: 100, "user-limit-factor": 3 }, []],
  ["no cap", { [B]: 60, "user-limit-factor": -1 }, []],
  ["no guarantee, and so no cap", { "root.a.capacity": 100, "root.b.capacity": 0, [B]: 60 }, []],
  ["a heavy user", { [B]: 60, "minimum-user-limit-percent": 50, "root.b.user-settings.etl.weight": 2 }, []],
  ["a stopped queue", { [B]: 60, "root.b.state": "STOPPED" }, []],
  ["leaves that one user can fill together", { ...CHILDREN, [B]: 60, "user-limit-factor": 2 }, []],
])("judges %s alike with and without a cluster", (_, settings, expected) => {
  expect([advice(settings), advice(settings, size)]).toEqual([expected, expected]);
});

it.each([
  ["amounts under a percentage", { ...AMOUNTS, [B]: 50 }, [[B, -1]], [[B, 5]]],
  ["a percentage under amounts", { ...MIXED, [B]: "[memory=60Gi,vcores=60]" }, [], [[B, 2]]],
  ["kinds that disagree", { ...AMOUNTS, ...DOMINANT, [B]: "[memory=10Gi,vcores=30]" }, [], [[B, 3]]],
])("needs the cluster to be sure of %s", (_, settings, unsized, sized) => {
  expect([advice(settings), advice(settings, size)]).toEqual([unsized, sized]);
});

it("warns just when the user limit is below the maximum, and advises a factor that mends it", () => {
  const modes = fc.constantFrom({}, MIXED, DOMINANT, { ...MIXED, ...DOMINANT });
  const [percent, count] = [fc.integer({ min: 5, max: 95 }), fc.integer({ min: 20, max: 400 })];
  fc.assert(
    fc.property(
      modes,
      percent,
      percent,
      fc.constantFrom(0.5, 1, 2),
      count,
      count,
      (mode, least, most, factor, gibibytes, vcores) => {
        const sized = cluster(1024 * gibibytes, vcores);
        const settings = (cap) => ({
          ...TWO,
          ...mode,
          "root.a.capacity": 100 - least,
          "root.b.capacity": least,
          [B]: most,
          "root.b.user-limit-factor": cap,
        });
        const held = (cap) => {
          const config = build(settings(cap));
          return config.calculator.ratio(
            sized.resources,
            queueLimits(effectiveCapacities(config, sized), "b").user,
            sized.resources,
          );
        };
        const [[, advised] = []] = advice(settings(factor), sized);
        expect(held(advised ?? factor) / held(-1)).toBeGreaterThan(0.997);
        if (advised === undefined) return;
        expect(held(factor)).toBeLessThan(held(-1));
        expect(advice(settings(advised), sized)).toEqual([]);
      },
    ),
    { numRuns: casesOf(400), seed: 2 },
  );
});
