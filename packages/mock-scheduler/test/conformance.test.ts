import { existsSync, readFileSync } from "node:fs";
import { parseScenario, type ScenarioInput, simulatePreemption } from "@heddle/mock-scheduler";
import type { QueueSnapshot } from "@heddle/scheduler/preemption";
import { describe, expect, test } from "vitest";
import { Settings } from "../dist/scenario/settings.js";
import { snapshotOf } from "../dist/scenario/snapshot.js";

type Table<Value> = Record<string, Value>;

interface Case extends ScenarioInput {
  name: string;
  expected: Table<number>;
  expectedByNode?: Table<Table<number>>;
  expectedIdeal?: Table<Table<number>>;
  expectedState?: object;
}

const file = new URL("../../../../shared/conformance/preemption/cases.json", import.meta.url);
const cases: Case[] = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : [];

const flatten = (queue: QueueSnapshot): QueueSnapshot[] =>
  queue.kind === "leaf" ? [queue] : [queue, ...queue.children.flatMap(flatten)];

function tally(names: string[]) {
  const counts: Table<number> = {};
  for (const name of names) counts[name] = (counts[name] ?? 0) + 1;
  return counts;
}

/** The parsed cluster, in the terms of `expectedState`. */
function stateOf(input: ScenarioInput) {
  const scenario = parseScenario(input);
  const { root, nodes, partitions } = snapshotOf(scenario, new Settings(scenario.settings));
  const appsOf = (queue: QueueSnapshot) => (queue.kind === "leaf" ? queue.applications : []);
  const apps = flatten(root).flatMap(appsOf);
  const running = tally(
    apps.flatMap((app) => app.containers.filter((c) => c.state === "running").map((c) => c.nodeId)),
  );
  const round = (fraction: number) => Math.round(fraction * 1000) / 1000;
  const queueState = (queue: QueueSnapshot) => ({
    priority: queue.priority,
    preemptionDisabled: queue.kind === "leaf" && !queue.preemptable,
    apps: appsOf(queue).length,
    borrowedContainers: tally(
      appsOf(queue)
        .flatMap(({ containers }) => containers.filter(({ partition }) => partition === ""))
        .flatMap(({ nodeId }) => nodes.find(({ id }) => id === nodeId)?.partition || []),
    ),
    partitions: Object.fromEntries(
      queue.shares.map((share) => [
        share.partition,
        {
          absCapacity: round(share.absoluteCapacity),
          absMaxCapacity: round(share.absoluteMaximum),
          absUsedCapacity: round(
            share.used["memory-mb"] /
              (partitions.find(({ name }) => name === share.partition)?.total["memory-mb"] ?? 0),
          ),
          pending: share.pending["memory-mb"],
          reserved: share.reserved["memory-mb"],
        },
      ]),
    ),
  });
  return {
    queues: Object.fromEntries(flatten(root).map((queue) => [queue.path, queueState(queue)])),
    apps: Object.fromEntries(
      apps.map(({ id, containers }) => {
        const { running: live = 0, reserved = 0 } = tally(containers.map(({ state }) => state));
        return [id, { live, reserved, onNode: tally(containers.map(({ nodeId }) => nodeId)) }];
      }),
    ),
    nodes: Object.fromEntries(
      nodes.map(({ id, total, reservation }) => [
        id,
        { total: total["memory-mb"], running: running[id] ?? 0, hasReservation: reservation !== undefined },
      ]),
    ),
  };
}

describe.skipIf(cases.length === 0)("Hadoop's preemption scenarios", () => {
  test("are there", () => expect(cases.length).toBeGreaterThan(0));

  test.each(cases)("$name", (scenario) => {
    const { preempted, victims, ideals, notes } = simulatePreemption(scenario);
    expect(preempted).toMatchObject(scenario.expected);
    expect(notes).toEqual([]);
    for (const [app, hosts] of Object.entries(scenario.expectedByNode ?? {})) {
      const marked = tally(victims.filter(({ applicationId }) => applicationId === app).map(({ nodeId }) => nodeId));
      for (const [host, count] of Object.entries(hosts)) expect(marked[host] ?? 0).toBe(count);
    }
    for (const [path, ideal] of Object.entries(scenario.expectedIdeal ?? {})) {
      expect(ideals.find(({ queue, partition }) => queue === path && partition === "")?.ideal).toMatchObject(ideal);
    }
    if (scenario.expectedState) expect(stateOf(scenario)).toMatchObject(scenario.expectedState);
  });
});
