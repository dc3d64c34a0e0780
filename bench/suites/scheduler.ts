import { setImmediate as breathe } from "node:timers/promises";
import { type CapacityConfig, configFromProperties } from "../../packages/capacity-config/dist/index.js";
import { applicationId, type Container, Scheduler, type SchedulerEvent } from "../../packages/scheduler/dist/index.js";
import type { Suite } from "../harness/suite.js";
import { figure, ratioTable, table } from "../harness/tables.js";

const APPLICATIONS = 10_000;
const MEASURED = 200_000;
const NODE = { "memory-mb": 32_768, vcores: 16 };
const SIZES = [
  { "memory-mb": 2048, vcores: 1 },
  { "memory-mb": 1024, vcores: 1 },
  { "memory-mb": 4096, vcores: 2 },
  { "memory-mb": 8192, vcores: 1 },
];

/** 10 parents of 10 parents of 10 leaves. Half the leaves are fair, and each queue may borrow up to a maximum. */
function thousandLeaves(): { config: CapacityConfig; leaves: string[] } {
  const settings = new Map([
    ["resource-calculator", "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator"],
    ["user-limit-factor", "4"],
    ["global-queue-max-application", "100"],
  ]);
  const names = Array.from({ length: 10 }, (_, index) => `q${index}`);
  let level = ["root"];
  for (let depth = 0; depth < 3; depth++) {
    for (const path of level) settings.set(`${path}.queues`, names.join());
    level = level.flatMap((path) => names.map((name) => `${path}.${name}`));
    for (const path of level) settings.set(`${path}.capacity`, "10").set(`${path}.maximum-capacity`, "50");
  }
  for (const path of level.filter((_, index) => index % 2 === 1)) settings.set(`${path}.ordering-policy`, "fair");
  const properties = [...settings].map(([key, value]) => [`yarn.scheduler.capacity.${key}`, value]);
  return { config: configFromProperties(Object.fromEntries(properties)), leaves: level };
}

/**
 * Keeps a cluster full while every application has requests waiting. A container chosen by a seed ends, and its
 * application asks for another. So an allocation's cost includes one request and one release.
 */
function allocationsPerSecond(nodes: number, sizes: number): number {
  const { config, leaves } = thousandLeaves();
  const scheduler = new Scheduler(config);
  const running: Container[] = [];
  let [now, requests, granted, seed] = [0, 0, 0, 1];
  const send = (event: SchedulerEvent) => {
    for (const command of scheduler.handle(event, now)) {
      if (command.type !== "launch") throw new Error(`The scheduler answered with ${JSON.stringify(command)}.`);
      running.push(command.container);
      granted++;
    }
  };
  const ask = (applicationId: string, resource: Container["resource"]) =>
    send({
      type: "containers-requested",
      applicationId,
      requests: [{ id: String(++requests), role: "executor", resource, preferredHosts: [] }],
    });
  const churn = (count: number) => {
    for (const target = granted + count; granted < target; now += 0.1) {
      seed = (seed * 48_271) % 2_147_483_647;
      const index = seed % running.length;
      const [ended, last] = [running[index], running.pop()];
      if (!ended || !last) throw new Error("Nothing is running.");
      if (index < running.length) running[index] = last;
      send({ type: "container-exited", container: ended });
      ask(ended.applicationId, ended.resource);
    }
  };

  for (let n = 0; n < nodes; n++) send({ type: "node-added", nodeId: `n${n}`, host: `n${n}`, capacity: NODE });
  const ids = Array.from({ length: APPLICATIONS }, (_, n) => applicationId(0, n + 1));
  for (const [n, id] of ids.entries()) {
    const queue = leaves[Math.floor((n * leaves.length) / APPLICATIONS)] ?? "";
    send({ type: "application-submitted", applicationId: id, name: "job", user: `user${n % 3}`, queue });
  }
  for (let round = 0; round < 4 + (2 * nodes * NODE.vcores) / APPLICATIONS; round++) {
    for (const [n, id] of ids.entries()) ask(id, SIZES[n % sizes] ?? NODE);
  }
  churn(MEASURED / 4);
  const before = process.cpuUsage();
  churn(MEASURED);
  const { user, system } = process.cpuUsage(before);
  return MEASURED / ((user + system) / 1e6);
}

export const suite: Suite = {
  engines: ["heddle"],
  async run({ runs, signal }) {
    const rows: { sizes: number; nodes: number; rates: number[]; median: number }[] = [];
    for (const sizes of [1, SIZES.length]) {
      for (const nodes of [1000, 10_000]) {
        const rates: number[] = [];
        while (rates.length < runs) {
          await breathe(undefined, { signal });
          rates.push(allocationsPerSecond(nodes, sizes));
        }
        rows.push({ sizes, nodes, rates, median: rates.toSorted((a, b) => a - b)[runs >> 1] ?? Number.NaN });
      }
    }
    const rate = (sizes: number, nodes: number) =>
      rows.find((row) => row.sizes === sizes && row.nodes === nodes)?.median ?? Number.NaN;
    const ratios = [1, SIZES.length].flatMap((sizes) => {
      const title = sizes === 1 ? "One size" : `${sizes} sizes`;
      return [
        {
          title: `${title}: allocations a second / 50,000`,
          value: rate(sizes, 10_000) / 50_000,
          target: { atLeast: 1 },
        },
        {
          title: `${title}: cost with 10,000 nodes / with 1,000`,
          value: rate(sizes, 1000) / rate(sizes, 10_000),
          target: { atMost: 2 },
        },
      ];
    });
    return {
      markdown: [
        "A full cluster, 1,000 leaf queues and 10,000 waiting applications. Each allocation includes a request and a " +
          "release. Seconds are CPU time, the garbage collector's threads included.",
        table(
          ["Nodes", "Container sizes", "Allocations a second"],
          rows.map(({ nodes, sizes, median }) => [String(nodes), String(sizes), figure(median, 0)]),
        ),
        ratioTable(ratios),
      ],
      versions: [`Node ${process.versions.node}`],
      disagreements: [],
      raw: rows,
    };
  },
};
