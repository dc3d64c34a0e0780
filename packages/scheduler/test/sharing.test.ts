import { parseConfig } from "@heddle/capacity-config";
import { applicationId, Scheduler } from "@heddle/scheduler";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { casesOf } from "../../../test/effort.js";

const [SECOND, HOUR] = [1000, 3_600_000];
const slots = (count) => ({ "memory-mb": 1024 * count, vcores: count });
const yaml = (text) => parseConfig(`# YAML\n${text}`);
const xml = (settings) => {
  const all = { "yarn.scheduler.capacity.root.queues": "default", ...settings };
  all["yarn.scheduler.capacity.root.default.capacity"] = 100;
  const entries = Object.entries(all).map(
    ([name, value]) => `<property><name>${name}</name><value>${value}</value></property>`,
  );
  return parseConfig(`<configuration>${entries.join("")}</configuration>`);
};
const UNPREEMPTED = await yaml(
  "queues: { etl: 70%, adhoc: 30% }\nproperties: { yarn.resourcemanager.monitor.capacity.preemption.monitoring_interval: 3600000 }",
);
const TEAMS = await yaml("queues: { etl: 70%, adhoc: 30% }");

/** A scheduler with elastic drivers, whose tasks each take `taskMs`. They answer recalls unless they are `deaf`. */
function cluster(config, nodes = [1, 1]) {
  const scheduler = new Scheduler(config);
  const [agenda, jobs] = [[], new Map()];
  let now = 0;
  const after = (delayMs, act) =>
    agenda.splice(agenda.findLastIndex(({ at }) => at <= now + delayMs) + 1, 0, { at: now + delayMs, act });
  const send = (event) => {
    for (const command of scheduler.handle(event, now)) after(0, () => obey(command));
  };
  const report = ({ id: applicationId, fragile = false, holdsData = true }, requestId, use) => {
    const backlog = { tasks: 0, executors: 0, resource: slots(1) };
    send({
      type: "use-reported",
      applicationId,
      executors: [{ requestId, use, isFragile: fragile, holdsData }],
      backlog,
    });
  };
  const release = (job, requestId) => {
    job.held.delete(requestId);
    job.asked.delete(requestId);
    send({ type: "request-released", applicationId: job.id, requestId });
  };

  function review(job) {
    if (job.endedAt !== undefined) return;
    for (const { requestId, others } of job.deaf ? [] : job.recalls) {
      const choices = [requestId, ...others];
      const free = choices.find((id) => job.held.get(id) === "idle");
      if (free && choices.every((id) => job.held.has(id))) release(job, free);
    }
    for (const [id, use] of job.held) {
      const isClosed = !job.deaf && job.recalls.some(({ requestId }) => requestId === id);
      if (use !== "idle" || job.tasks === 0 || isClosed) continue;
      job.held.set(id, "busy");
      job.tasks--;
      after([job.taskMs].flat()[job.started++] ?? [job.taskMs].flat().at(-1), () => {
        if (job.held.has(id)) job.held.set(id, "idle");
        review(job);
      });
    }
    for (const [id, use] of job.held) report(job, id, job.gang ? "kept" : use);
    const busy = [...job.held.values()].filter((use) => use === "busy").length;
    const wanted = Math.min(job.most, job.tasks + busy);
    for (const id of [...job.asked].slice(Math.max(0, wanted - job.held.size))) release(job, id);
    const requests = Array.from({ length: wanted - job.held.size - job.asked.size }, () => {
      return { id: `r${job.requests++}`, role: "executor", resource: slots(job.size), preferredHosts: [] };
    });
    for (const { id } of requests) job.asked.add(id);
    if (requests.length > 0) send({ type: "containers-requested", applicationId: job.id, requests, gang: job.gang });
    if (wanted > 0 || job.stays) return;
    job.endedAt = now;
    send({ type: "application-finished", applicationId: job.id, outcome: { status: "SUCCEEDED", diagnostics: "" } });
  }

  function obey({ type, container, applicationId = container?.applicationId, preempted, recalls }) {
    const job = jobs.get(applicationId);
    if (type === "launch" && job.asked.delete(container.requestId)) {
      job.startedAt ??= now;
      job.grants++;
      job.held.set(container.requestId, "idle");
    } else if (type === "recall") job.recalls = recalls;
    else if (type === "kill") {
      after(50, () => send({ type: "container-exited", container }));
      if (preempted) job.kills.push(preempted);
      if (job.held.get(container.requestId) === "busy") job.tasks++;
      job.held.delete(container.requestId);
    }
    if (job) review(job);
  }

  const addNode = (size) =>
    send({ type: "node-added", nodeId: `n${scheduler.nodes.size}`, host: "h", capacity: slots(size) });
  for (const size of nodes) addNode(size);
  return {
    scheduler,
    addNode,
    send,
    submit({ queue = "default", priority, user = "ann", ...work }) {
      const id = applicationId(1, jobs.size + 1);
      const state = { held: new Map(), asked: new Set(), recalls: [], kills: [], requests: 0, started: 0, grants: 0 };
      const job = { id, tasks: 1, taskMs: 100, most: 8, size: 1, submittedAt: now, ...state, ...work };
      jobs.set(id, job);
      send({ type: "application-submitted", applicationId: id, name: "job", user, queue, priority });
      report(job, "", "kept");
      review(job);
      return job;
    },
    pass(ms) {
      const end = now + ms;
      for (let steps = 0; ; steps++) {
        const at = Math.min(agenda[0]?.at ?? Infinity, scheduler.wakeAt ?? Infinity);
        if (at > end) break;
        if (steps > 1e6) throw new Error("It never comes to rest.");
        now = Math.max(now, at);
        if (agenda[0]?.at <= now) agenda.shift().act();
        else send({ type: "time-passed" });
      }
      now = end;
    },
  };
}

const waited = ({ startedAt = Infinity, submittedAt }) => startedAt - submittedAt;
const BUSY = { tasks: 1000, taskMs: HOUR };

describe("an idle executor", () => {
  test.for([
    ["in its queue", undefined, "default", "default"],
    ["in another queue", TEAMS, "etl", "adhoc"],
    ["under Hadoop's rules", "xml", "default", "default"],
    ["at its queue's maximum", "queues: { a: { capacity: 50%, max: 50% }, b: 50% }", "a", "a"],
  ])("goes at once to a job %s, and is not taken back", async ([, given, own, other]) => {
    const config = given === "xml" ? await xml({}) : typeof given === "string" ? await yaml(given) : given;
    const { submit, pass } = cluster(config);
    const sleeper = submit({ tasks: 2, stays: true, queue: own });
    pass(10 * SECOND);
    const { grants, held } = sleeper;
    const before = held.size;
    const small = submit({ queue: other });
    pass(HOUR);
    expect(waited(small)).toBeLessThan(200);
    expect([sleeper.grants, held.size, sleeper.kills]).toEqual([grants, before - 1, []]);
  });

  test("is kept over a short pause, and while its room would help nobody", () => {
    const { submit, pass } = cluster(undefined, [1, 2]);
    const command = submit({ ...BUSY, most: 1, size: 2, gang: true });
    const sleeper = submit({ stays: true });
    const large = submit({ size: 2 });
    pass(HOUR / 2);
    expect([sleeper.held.size, command.held.size, waited(large)]).toEqual([1, 1, Infinity]);

    const again = cluster(undefined, [1]);
    again.submit({ stays: true });
    const small = again.submit({});
    again.pass(HOUR);
    expect(waited(small)).toBeGreaterThan(SECOND);
    expect(waited(small)).toBeLessThan(1.3 * SECOND);
  });

  test("of a driver that does not answer is killed, unless it is fragile", () => {
    const outcomes = [false, true].map((fragile) => {
      const { submit, pass } = cluster(undefined, [1]);
      submit({ stays: true, deaf: true, fragile });
      pass(10 * SECOND);
      const small = submit({});
      pass(HOUR);
      return Math.round(waited(small) / SECOND);
    });
    expect(outcomes).toEqual([2, Infinity]);
  });
});

describe("a busy job", () => {
  test.for([
    ["its queue", undefined, "default", "default"],
    ["another queue", TEAMS, "etl", "adhoc"],
    ["a larger queue", TEAMS, "adhoc", "etl"],
  ])("gives a job of %s whichever executor comes free first", ([, config, own, other]) => {
    for (const taskMs of [
      [5 * SECOND, HOUR],
      [HOUR, 5 * SECOND, HOUR],
    ]) {
      const { submit, pass, scheduler } = cluster(config);
      const busy = submit({ ...BUSY, taskMs, queue: own });
      pass(3 * SECOND);
      const small = submit({ queue: other });
      pass(SECOND);
      expect(scheduler.why(small.id).message).toContain(
        `${busy.id} gives back an executor as soon as one of its tasks ends`,
      );
      pass(60 * SECOND);
      expect([Math.round(waited(small) / 100), busy.kills, busy.held.size]).toEqual([21, [], 2]);
    }
  });

  test("loses a long task after the warning, but only for a job's first executor", () => {
    const { submit, pass } = cluster(undefined, [2, 2]);
    const busy = submit(BUSY);
    pass(SECOND);
    const other = submit(BUSY);
    pass(HOUR / 2);
    expect(Math.round(waited(other) / SECOND)).toBe(14);
    expect(busy.kills).toEqual([`Its job had others, and ${other.id} waited for its room.`]);
    expect([busy.held.size, other.held.size]).toEqual([3, 1]);
    pass(HOUR);
    expect([busy.held.size, other.held.size, busy.kills.length]).toEqual([2, 2, 1]);
  });

  test.for([
    ["a last executor that holds data", undefined, [1], {}],
    ["a gang", undefined, [1, 1], { gang: true, most: 2 }],
    ["a task that cannot be repeated", undefined, [1, 1], { fragile: true }],
    ["what it has by a higher priority", "max-priority: 9\nqueues: { default: 100% }", [1, 1], { priority: 5 }],
    ["all under a strict ordering", "queues: { default: { capacity: 100%, ordering: fifo } }", [1, 1], {}],
    ["all with preemption off", "preemption: false\nqueues: { default: 100% }", [1, 1], {}],
    ["all with sharing off", "sharing: false\nqueues: { default: 100% }", [1, 1], {}],
  ])("keeps %s", async ([, text, nodes, work]) => {
    const { submit, pass } = cluster(text && (await yaml(text)), nodes);
    const busy = submit({ ...BUSY, ...work });
    pass(SECOND);
    const small = submit({});
    pass(HOUR / 2);
    expect([waited(small), busy.kills]).toEqual([Infinity, []]);
  });

  test("lends a last executor that holds nothing between two tasks, and has it back after a turn", () => {
    const { submit, pass } = cluster(undefined, [1]);
    const busy = submit({ ...BUSY, taskMs: 20 * SECOND, holdsData: false });
    pass(SECOND);
    const small = submit({});
    pass(29 * SECOND);
    expect([Math.round(waited(small) / SECOND), busy.held.size]).toEqual([19, 1]);
    const long = submit({ ...BUSY, taskMs: SECOND, holdsData: false });
    pass(60 * SECOND);
    expect([busy.held.size, long.held.size]).toEqual([0, 1]);
    pass(15 * SECOND);
    expect([busy.held.size, long.held.size, busy.kills, long.kills]).toEqual([1, 0, [], []]);
  });

  test("makes way for a larger container and for a gang", () => {
    for (const work of [{ size: 2 }, { gang: true, most: 2, tasks: 2 }]) {
      const { submit, pass } = cluster(undefined, [2, 2]);
      const busy = submit({ ...BUSY, taskMs: [2 * SECOND, 3 * SECOND, 4 * SECOND, 5 * SECOND] });
      pass(SECOND);
      const other = submit(work);
      pass(60 * SECOND);
      expect(waited(other)).toBeLessThan(5 * SECOND);
      expect([busy.kills, busy.held.size]).toEqual([[], 4]);
    }
  });
});

test.for([
  ["heddle.scheduler.sharing.enable", "true", {}],
  [
    "root.default.ordering-policy",
    "fair",
    { "heddle.scheduler.sharing.enable": true, "yarn.scheduler.capacity.root.default.ordering-policy": "fifo" },
  ],
  [
    "yarn.resourcemanager.scheduler.monitor.enable",
    "true",
    { "heddle.scheduler.sharing.enable": true, "yarn.resourcemanager.scheduler.monitor.enable": false },
  ],
  [
    "root.default.disable_preemption",
    "false",
    { "heddle.scheduler.sharing.enable": true, "yarn.scheduler.capacity.root.default.disable_preemption": true },
  ],
])("why names %s, and that helps", async ([setting, value, settings]) => {
  const { submit, pass, scheduler, send } = cluster(await xml(settings));
  submit(BUSY);
  pass(SECOND);
  const small = submit({});
  pass(60 * SECOND);
  expect(scheduler.why(small.id)).toMatchObject({
    setting,
    message: expect.stringContaining(`set ${setting} to ${value}`),
  });
  const name = setting.replace(/^root/, "yarn.scheduler.capacity.root");
  send({ type: "queues-refreshed", config: await xml({ ...settings, [name]: value }) });
  pass(16 * SECOND);
  expect(small.endedAt).toBeDefined();
});

test("busy jobs come to rest at even shares, and leave the queues' accounts as they were", () => {
  const job = fc.record({
    queue: fc.constantFrom("etl", "adhoc"),
    taskMs: fc.integer({ min: 200, max: 5000 }),
    user: fc.constantFrom("ann", "bob"),
  });
  const nodes = fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 2, maxLength: 5 });
  const property = fc.property(nodes, fc.array(job, { minLength: 2, maxLength: 5 }), (nodes, works) => {
    const { submit, pass, scheduler } = cluster(UNPREEMPTED, nodes);
    const jobs = works.map((work) => {
      pass(700);
      return submit({ ...work, tasks: 1e6, most: 20 });
    });
    pass(90 * SECOND);
    const grants = jobs.map(({ grants }) => grants);
    pass(30 * SECOND);
    expect(jobs.map(({ grants }) => grants)).toEqual(grants);
    const total = nodes.reduce((sum, size) => sum + size);
    expect(scheduler.queues().partitions[0].used).toEqual(slots(total));
    for (const { settings, partitions } of scheduler.queues().children) {
      const sizes = jobs.filter((_, at) => works[at].queue === settings.name).map(({ held }) => held.size);
      expect(partitions[0].used.vcores).toBe(sizes.reduce((sum, size) => sum + size, 0));
      if (sizes.length > 0) expect(Math.max(...sizes) - Math.min(...sizes)).toBeLessThanOrEqual(1);
    }
    expect(jobs.flatMap(({ kills }) => kills)).toEqual([]);
  });
  fc.assert(property, { seed: 18, numRuns: casesOf(100) });
});
