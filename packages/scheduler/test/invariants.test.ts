import { parseConfig } from "@heddle/capacity-config";
import { addResources, fitsIn, mapResource, NO_RESOURCE, subtractResources } from "@heddle/resources";
import { applicationId, Scheduler } from "@heddle/scheduler";
import fc from "fast-check";
import { expect, it } from "vitest";
import { casesOf } from "../../../test/effort.js";

const PREEMPTION = "yarn.resourcemanager.monitor.capacity.preemption";
const configs = await Promise.all(
  [
    "queues: { p: { capacity: 60%, max: 70%, queues: { a: { max: 60% }, b: { ordering: fair } } }, c: 40% }",
    `{ calculator: default, masters: 20%, max-priority: 3, ordering: priority-utilization,
       queues: { p: { max-running: 3, queues: { a: { min-user-share: 30% }, b: 2w } }, c: { max: 50%, priority: 1 } } }`,
    `{ borrowing: false, max-priority: 4, queues: { p: { queues: [a, b] }, c: { user-limit-factor: 2 } }, properties: {
       ${PREEMPTION}.intra-queue-preemption.enabled: true, ${PREEMPTION}.natural_termination_factor: 1 } }`,
    "{ preemption: false, queues: { p: { queues: [a, b] }, c: 1w } }",
  ].map((text) => parseConfig(`# YAML\n${text}`)),
);
const UNLIMITED = 3;

const small = (max) => fc.integer({ min: 1, max });
const size = (max) => fc.record({ "memory-mb": small(max).map((n) => n * 1024), vcores: small(max) });
const host = fc.constantFrom("a", "b", "c");
const nodeId = small(5).map((n) => `node:${n}`);
const label = fc.constantFrom("", "", "", "", "gpu");
const application = small(6).map((n) => applicationId(1, n));
const submission = {
  name: fc.constant("job"),
  user: fc.constantFrom("etl", "analyst"),
  queue: fc.constantFrom("a", "b", "c"),
  priority: small(2),
  label,
};
const event = (weight, type, fields) => ({ weight, arbitrary: fc.record({ type: fc.constant(type), ...fields }) });
const step = fc.oneof(
  event(2, "node-added", { nodeId, host, capacity: size(8), label }),
  event(1, "node-removed", { nodeId }),
  event(2, "application-submitted", { applicationId: application, ...submission }),
  event(1, "application-finished", { applicationId: application, outcome: fc.constant({ status: "KILLED" }) }),
  event(10, "containers-requested", {
    applicationId: application,
    count: small(4),
    gang: fc.constantFrom(true, false, false),
    role: fc.constantFrom("executor", "executor", "executor", "executor", "master"),
    resource: size(3),
    preferredHosts: fc.array(host, { maxLength: 1 }),
  }),
  event(2, "application-moved", {
    applicationId: application,
    queue: fc.constantFrom("root.p.a", "root.p.b", "root.c"),
  }),
  event(1, "application-prioritized", { applicationId: application, priority: small(4) }),
  event(2, "request-released", { applicationId: application, pick: fc.nat() }),
  event(6, "container-exited", { pick: fc.nat() }),
  event(4, "time-passed", { by: fc.constantFrom(500, 3000, 16_000, 16_000, 400_000) }),
  event(1, "queues-refreshed", { config: fc.nat(configs.length - 1) }),
);
const history = fc.record({
  config: fc.nat(configs.length - 1),
  applications: fc.array(fc.record(submission), { minLength: 5, maxLength: 5 }),
  steps: fc.array(step, { minLength: 30, maxLength: 120 }),
});

/** Plays a history. `check` sees each event with its commands, and the requests made so far. */
function play({ config, applications, steps }, check = () => {}) {
  const scheduler = new Scheduler(configs[config]);
  const asked = new Map();
  const log = [];
  let now = 0;
  const start = [
    ...[1, 2].map((n) => ({
      type: "node-added",
      nodeId: `node:${n}`,
      host: "a",
      capacity: { "memory-mb": 6144, vcores: 6 },
    })),
    ...applications.map((one, n) => ({
      type: "application-submitted",
      applicationId: applicationId(1, n + 1),
      ...one,
    })),
  ];
  for (const { pick, by = 0, ...event } of [...start, ...steps]) {
    const one = (items) => items[pick % items.length];
    now += by;
    if (event.type === "queues-refreshed") event.config = configs[event.config];
    if (event.type === "container-exited") event.container = one(containersOf(scheduler)) ?? {};
    if (event.type === "request-released") event.requestId = one([...asked.keys()]) ?? "unknown";
    if (event.type === "containers-requested") {
      const { count, role, resource, preferredHosts, gang } = event;
      event.requests = Array.from({ length: count }, (_, n) => ({
        id: `r${asked.size + n}`,
        role,
        resource,
        preferredHosts,
      }));
      for (const { id } of event.requests) asked.set(id, { resource, role, gang: gang && event.requests });
    }
    const commands = scheduler.handle(event, now);
    log.push(commands.map((command) => ({ ...command, application: command.application?.id })));
    check({ scheduler, commands, asked, event });
  }
  return log;
}

const containersOf = (scheduler) => [...scheduler.nodes.values()].flatMap(({ containers }) => [...containers.values()]);
const sum = (containers) => containers.map(({ resource }) => resource).reduce(addResources, NO_RESOURCE);
const launched = (commands) => commands.filter(({ type }) => type === "launch").map(({ container }) => container);
const flatten = (queue) => [queue, ...queue.children.flatMap(flatten)];
const holds = (check, given = history) =>
  fc.assert(
    fc.property(given, (one) => void play(one, check)),
    { seed: 4, numRuns: casesOf(75) },
  );
const within = ({ config }, amount, limit) =>
  config.calculator.name === "dominant" ? fitsIn(amount, limit) : amount["memory-mb"] <= limit["memory-mb"];

it("no node is overfull", () =>
  holds(({ scheduler, commands }) => {
    for (const { containers, capacity, available } of scheduler.nodes.values()) {
      expect(available).toEqual(subtractResources(capacity, sum([...containers.values()])));
    }
    for (const { nodeId } of launched(commands)) {
      const { containers, capacity } = scheduler.nodes.get(nodeId);
      expect(within(scheduler, sum([...containers.values()]), capacity)).toBe(true);
    }
  }));

it("no grant takes a queue past its maximum, and queues count what their containers hold", () =>
  holds(({ scheduler, commands }) => {
    for (const { settings, partitions } of flatten(scheduler.queues())) {
      for (const { label, capacity, used, total } of partitions) {
        const isHere = ({ applicationId, nodeId }) =>
          `${scheduler.applications.get(applicationId).queue}.`.startsWith(`${settings.path}.`) &&
          scheduler.nodes.get(nodeId).label === label;
        expect(used).toEqual(sum(containersOf(scheduler).filter(isHere)));
        // A maximum of everything is the nodes' to enforce. After a change of calculator they may be short of vcores.
        const most = mapResource(capacity.max, (amount, kind) => (amount < total[kind] ? amount : Infinity));
        if (launched(commands).some(isHere)) expect(within(scheduler, used, most)).toBe(true);
      }
    }
  }));

it("queues count what their applications ask for, wherever those have moved", () =>
  holds(({ scheduler, asked }) => {
    for (const { settings, partitions } of flatten(scheduler.queues())) {
      const own = [...scheduler.applications.values()].filter(({ queue }) =>
        `${queue}.`.startsWith(`${settings.path}.`),
      );
      const waiting = own
        .filter(({ share }) => share.partition.label === "")
        .flatMap(({ pending }) => [...pending.keys()]);
      expect(partitions[0].pending).toEqual(sum(waiting.map((id) => asked.get(id))));
    }
  }));

it("no gang is split, when it starts or when it is preempted", () =>
  holds(({ scheduler, commands, asked }) => {
    for (const { applicationId, requestId } of launched(commands)) {
      const { pending } = scheduler.applications.get(applicationId);
      expect((asked.get(requestId).gang || []).filter(({ id }) => pending.has(id))).toEqual([]);
    }
    for (const { container } of commands.filter(({ type }) => type === "kill")) {
      asked.get(container.requestId).killed = true;
    }
    for (const { container } of commands.filter(({ preempted }) => preempted)) {
      const { containers } = scheduler.applications.get(container.applicationId);
      const members = asked.get(container.requestId).gang || [];
      expect(members.filter(({ id }) => containers.has(id) && !asked.get(id).killed)).toEqual([]);
    }
  }));

it("nothing is preempted without a warning that still stands", () =>
  holds(({ commands, asked }) => {
    for (const { type, container, preempted } of commands) {
      if (type === "warn" || type === "reprieve") asked.get(container.requestId).warned = type === "warn";
      if (preempted) expect(asked.get(container.requestId).warned).toBe(true);
    }
  }));

it("every wait has a reason", () =>
  holds(({ scheduler }) => {
    for (const { id, pending } of scheduler.applications.values()) {
      expect(scheduler.why(id)?.message ?? "").toMatch(pending.size > 0 ? /^Waiting for .*\.$/ : /^$/);
      expect(scheduler.why(id)?.message ?? "").not.toMatch(/undefined|NaN|Infinity/);
    }
  }));

it("without limits, a request waits only if no node that is open to it has room", () => {
  const plain = (steps) =>
    steps
      .filter(({ type }) => type !== "queues-refreshed")
      .map((one) => ({ ...one, gang: false, role: "executor", preferredHosts: [], label: "" }));
  holds(
    ({ scheduler, asked }) => {
      const applications = [...scheduler.applications.values()];
      const reserved = applications.reduce((count, { reservations }) => count + reservations, 0);
      for (const id of applications.flatMap(({ pending }) => [...pending.keys()])) {
        const roomy = [...scheduler.nodes.values()].filter((node) => fitsIn(asked.get(id).resource, node.available));
        expect(roomy.length).toBeLessThanOrEqual(reserved);
      }
    },
    history.map(({ applications, steps }) => ({
      config: UNLIMITED,
      applications: plain(applications),
      steps: plain(steps),
    })),
  );
});

it("the same events give the same commands, whatever is asked in between", () => {
  const look = ({ scheduler }) => [
    scheduler.queues(),
    [...scheduler.applications.keys()].map((id) => scheduler.why(id)),
  ];
  const seen = new Set();
  fc.assert(
    fc.property(history, (one) => {
      const log = play(one);
      expect(play(one, look)).toEqual(log);
      for (const { type, preempted } of log.flat()) seen.add(preempted ? "preempt" : type);
    }),
    { seed: 4, numRuns: 75 },
  );
  // The histories are rich enough for the tests above to mean something.
  expect([...seen]).toEqual(expect.arrayContaining(["launch", "warn", "reprieve", "preempt", "report-lost", "retire"]));
});
