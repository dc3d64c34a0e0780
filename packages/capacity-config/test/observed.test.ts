import { readFileSync } from "node:fs";
import {
  CapacityConfigError,
  checkRefresh,
  effectiveCapacities,
  queueLimits,
  userLimit,
} from "@heddle/capacity-config";
import { expect, it } from "vitest";
import { build, resource } from "./configs.js";

// Random configurations, with what Hadoop 3.4.1's CapacityScheduler made of each. Resources are [memory, vcores].
const cases = readFileSync(new URL("fixtures/hadoop-3.4.1.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

function attempt(properties) {
  try {
    return build(properties);
  } catch (error) {
    if (error instanceof CapacityConfigError) return undefined;
    throw error;
  }
}

it.each(cases)(
  "agrees with Hadoop on random configuration %#",
  ({ properties, partitions, loads, queues, next, refreshes }) => {
    const config = attempt(properties);
    expect(config !== undefined).toBe(loads);
    if (!config) return;
    const { "": resources, ...labels } = Object.fromEntries(
      Object.entries(partitions).map(([label, size]) => [label, resource(...size)]),
    );
    const capacities = effectiveCapacities(config, { resources, labels });
    const counted = ([memory, vcores]) => resource(memory, config.calculator.counts("vcores") ? vcores : 0);
    const idle = { used: resource(0, 0), usedByActiveUsers: resource(0, 0), activeWeight: 0, weight: 1 };

    for (const [path, { ranges, applications, masters, user }] of Object.entries(queues)) {
      for (const [label, [min, max]] of Object.entries(ranges)) {
        expect(capacities.of(path, label), path).toMatchObject({ min: resource(...min), max: resource(...max) });
      }
      if (!applications) continue;
      expect(queueLimits(capacities, path), path).toMatchObject({
        applications: applications[0],
        userApplications: applications[1],
        masters: counted(masters[0]),
        userMasters: counted(masters[1]),
      });
      expect(userLimit(capacities, path, idle), path).toEqual(counted(user));
    }
    if (next) {
      const changed = attempt(next);
      expect(changed !== undefined && checkRefresh(config, changed).accepted).toBe(refreshes);
    }
  },
);
