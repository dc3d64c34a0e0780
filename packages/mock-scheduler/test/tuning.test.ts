import { editConfig, parseConfig } from "@heddle/capacity-config";
import { simulateWorkload, sizeCluster, tuneQueues } from "@heddle/mock-scheduler";
import { parseGoal, withCount } from "@heddle/mock-scheduler/internal";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { casesOf } from "../../../test/effort.js";

const PREFIX = "yarn.scheduler.capacity.";
const yaml = (a, b, top = "") => parseConfig(`version: 1\n${top}\nqueues:\n  a: ${a}\n  b: ${b}\n`);
const hadoop = (lines) => parseConfig(["root.queues=a,b", ...lines].map((line) => PREFIX + line).join("\n"));
const on = (count, ...jobs) => ({ version: 2, nodes: [{ count, resources: "memory=2Gi,vcores=2" }], jobs });
const job = (queue, count, duration, more = {}) => ({ queue, stages: [{ count, duration }], ...more });
const changed = ({ changes }) =>
  Object.fromEntries(changes.map(({ property, after }) => [property.replace(PREFIX, ""), after]));
const applied = (config, { changes }) =>
  editConfig(config, { properties: new Map(changes.map(({ property, after }) => [property, after])) });

test.each([
  [
    "root.adhoc.wait.p95<60s",
    { by: "queue", whose: "root.adhoc", metric: "wait", rank: 0.95, limit: 60, isStrict: true },
  ],
  [" Adhoc.WAIT.Median <= 1.5 min ", { whose: "Adhoc", rank: 0.5, limit: 90, isStrict: false }],
  ["root.wait.job.p99.9<1h", { whose: "root.wait", metric: "turnaround", rank: expect.closeTo(0.999, 6) }],
  ["user:a.b.wait<5m", { by: "user", whose: "a.b", rank: 1 }],
  ["job:report.ts.turnaround.mean<5m", { by: "name", whose: "report.ts", rank: "mean" }],
  ["etl.deadlines.missed=0", { metric: "deadlines", unit: "count", limit: 0, isStrict: false }],
  ["deadlines<=5%", { whose: "", unit: "percent", limit: 5 }],
  ["etl.preempted<10", { unit: "count", limit: 10 }],
  ["etl.preempted<10m", { unit: "seconds", limit: 600 }],
  ["etl.preempted.seconds<10", { unit: "seconds", limit: 10 }],
])("reads the goal %s", (text, goal) => expect(parseGoal(text)).toMatchObject(goal));

test.each([
  ["a.wait.p95", "needs one <"],
  ["a.wait.p95>1m", "upper limit"],
  ["a.wiat.p95<1m", "names nothing to measure"],
  ["a.wait.medain<1m", "Did you mean median?"],
  ["a.wait.p101<1m", "has no figure"],
  ["a.wait.p95<60", "needs a unit"],
  ["a.wait<0s", "Write =0"],
  ["a.wait=5s", "Write <="],
  ["a.deadlines<some", "needs a number"],
])("refuses the goal %s", (text, message) => expect(() => parseGoal(text)).toThrow(message));

test("any text is a goal with a finite limit, or a coded error", () => {
  const part = fc.constantFrom(
    "root",
    ".",
    "wait",
    "job",
    ":",
    "user",
    "preempted",
    "deadlines",
    "p95",
    "<",
    "=",
    "0",
    "5",
    "m",
    "%",
    " ",
  );
  const property = (parts) => {
    try {
      expect(Number.isFinite(parseGoal(parts.join("")).limit)).toBe(true);
    } catch (error) {
      expect(error.code).toBe("INVALID_GOAL");
    }
  };
  fc.assert(fc.property(fc.array(part, { maxLength: 9 }), property), { seed: 1, numRuns: casesOf(4000) });
});

test("it raises a maximum no further than it must, and its answer replays as it said", async () => {
  const [workload, config] = [on(10, job("a", 10, 100)), await yaml("{ capacity: 20%, max: 20% }", "80%")];
  const tuning = await tuneQueues(workload, config, { goals: ["a.wait.max<10s"] });
  expect(changed(tuning)).toEqual({ "root.a.maximum-capacity": "50" });
  expect(tuning).toMatchObject({
    met: true,
    goals: [{ before: 200, after: 0 }],
    jitter: { copies: 10, held: 10 },
    costs: [],
    ranOut: false,
  });
  expect(simulateWorkload(workload, applied(config, tuning))).toEqual(tuning.after);
});

test("an amount keeps its unit", async () => {
  const config = await yaml("{ capacity: { memory: 2Gi, vcores: 2 }, max: { memory: 2Gi, vcores: 2 } }", "1w");
  const tuning = await tuneQueues(on(10, job("a", 11, 100)), config, { goals: ["a.wait=0"] });
  expect(changed(tuning)).toEqual({ "root.a.maximum-capacity": "[memory=11Gi,vcores=11]" });
});

test("it lifts two limits of which neither matters alone, and leaves alone what it is told to keep", async () => {
  const config = await hadoop(["root.a.capacity=20", "root.b.capacity=80", "root.a.maximum-capacity=20"]);
  const workload = on(10, job("a", 20, 100));
  const tuning = await tuneQueues(workload, config, { goals: ["a.job.max<150s"] });
  expect(changed(tuning)).toEqual({ "root.a.maximum-capacity": "100", "root.a.user-limit-factor": "5" });
  const kept = await tuneQueues(workload, config, { goals: ["a.job.max<250s"], keep: ["user-limit-factor"] });
  expect(changed(kept)).toEqual({ "root.a.capacity": "52", "root.a.maximum-capacity": "52", "root.b.capacity": "48" });
  expect(kept.costs).toMatchObject([{ name: "root.b", figure: "guarantee", before: 16_384, after: 9830 }]);
  await expect(tuneQueues(workload, config, { goals: ["a.job.max<250s"], keep: ["root.c"] })).rejects.toThrow(
    "in no property",
  );
});

test.each([
  ["percentages", ["root.a.capacity=10", "root.b.capacity=90"], ["root.a.capacity", "root.b.capacity"]],
  ["weights", ["root.a.capacity=1w", "root.b.capacity=9w"], ["root.a.capacity"]],
  [
    "amounts",
    ["root.a.capacity=[memory=2048,vcores=2]", "root.b.capacity=[memory=18432,vcores=18]"],
    ["root.a.capacity", "root.b.capacity"],
  ],
])("it moves a guarantee that is written in %s", async (_, lines, properties) => {
  const config = await hadoop(lines);
  const tuning = await tuneQueues(on(10, job("a", 8, 100)), config, {
    goals: ["a.wait=0"],
    keep: ["user-limit-factor"],
  });
  expect([tuning.met, Object.keys(changed(tuning)).sort()]).toEqual([true, properties]);
  expect(applied(config, tuning).warnings).toHaveLength(config.warnings.length);
});

test("it tunes the template of queues that are made on demand, and a label's settings", async () => {
  const template = "root.a.auto-queue-creation-v2.leaf-template.max-parallel-apps";
  const dynamic = await hadoop([
    "root.a.capacity=1w",
    "root.b.capacity=1w",
    "root.a.auto-queue-creation-v2.enabled=true",
    `${template}=1`,
  ]);
  const three = on(4, ...[1, 2, 3].map(() => job("root.a.team", 1, 100)));
  expect(changed(await tuneQueues(three, dynamic, { goals: ["root.a.team.wait=0"] }))).toEqual({ [template]: "3" });

  const labelled = await yaml(
    "{ labels: { gpu: { capacity: 25%, max: 25% } } }",
    "{ labels: { gpu: { capacity: 75% } } }",
    `properties: { ${PREFIX}root.accessible-node-labels.gpu.capacity: 100 }`,
  );
  const { nodes, ...rest } = on(2, job("a", 2, 100, { label: "gpu" }));
  const tuning = await tuneQueues({ ...rest, nodes: [...nodes, { ...nodes[0], label: "gpu" }] }, labelled, {
    goals: ["a.wait=0"],
  });
  expect(changed(tuning)).toEqual({ "root.a.accessible-node-labels.gpu.maximum-capacity": "50" });
});

test("it mends a limit on the line that sets it, for all queues, in a template or on a parent", async () => {
  const pairs = on(4, ...["a", "a", "b", "b"].map((queue) => job(queue, 1, 100)));
  const general = await hadoop(["root.a.capacity=50", "root.b.capacity=50", "max-parallel-apps=1"]);
  const tuning = await tuneQueues(pairs, general, { goals: ["wait=0"] });
  expect(changed(tuning)).toEqual({ "max-parallel-apps": "4" });
  expect(new Set(tuning.before.delays.map(({ property }) => property))).toEqual(
    new Set([`${PREFIX}max-parallel-apps`]),
  );

  const template = "root.a.auto-queue-creation-v2.template.maximum-capacity";
  const dynamic = await hadoop([
    "root.a.capacity=1w",
    "root.b.capacity=1w",
    "root.a.auto-queue-creation-v2.enabled=true",
    `${template}=10`,
  ]);
  expect(changed(await tuneQueues(on(10, job("root.a.team", 8, 100)), dynamic, { goals: ["wait=0"] }))).toEqual({
    [template]: "40",
  });

  const nested = await yaml("{ capacity: 50%, preemptable: false, queues: [x, y] }", "50%");
  const borrowed = on(
    2,
    job("x", 4, 1000),
    job("y", 4, 1000, { submit: 1500 }),
    ...[500, 2000].map((submit) => job("b", 1, 10, { submit })),
  );
  const lent = await tuneQueues(borrowed, nested, { goals: ["b.wait<1m"], keep: ["maximum-capacity"] });
  expect(changed(lent)).toEqual({ "root.a.disable_preemption": "false" });
});

test("it has refused jobs and reservations admitted, and does not count their queues among those that pay", async () => {
  const crowded = await yaml("{ capacity: 50%, max-applications: 1 }", "50%");
  const tuning = await tuneQueues(on(2, job("a", 1, 10), job("a", 1, 100)), crowded, { goals: ["a.wait=0"] });
  expect([changed(tuning), tuning.goals[0].before, tuning.costs]).toEqual([
    { "root.a.maximum-applications": "2" },
    null,
    [],
  ]);

  const reservations = [
    { name: "nightly", queue: "a", count: 4, gang: true, duration: 600, arrival: 600, deadline: 1200 },
  ];
  const nightly = job("a", 4, 500, { submit: 600, reservation: "nightly" });
  const busy = { ...on(4, job("b", 8, 3000), nightly), reservations };
  const booked = await tuneQueues(busy, await yaml("25%", "75%"), {
    goals: ["a.deadlines=0"],
    keep: ["user-limit-factor"],
  });
  expect(booked.before.problems).toMatchObject([
    { kind: "reservation-refused", message: expect.not.stringContaining("1970") },
  ]);
  expect([booked.met, booked.after.problems]).toEqual([true, []]);
});

test("it goes past a setting that meets a goal only by accident", async () => {
  // Two containers at a time would do, but only just.
  const tuning = await tuneQueues(on(10, job("a", 4, 100)), await yaml("{ capacity: 5%, max: 5% }", "95%"), {
    goals: ["a.job.max<201s"],
  });
  expect(changed(tuning)).toEqual({ "root.a.maximum-capacity": "20" });
});

test("it meets no goal by keeping another's job from finishing, and says who pays", async () => {
  const workload = on(
    2,
    job("b", 4, 1000, { user: "long", stages: [{ count: 4, duration: 1000, gang: true }] }),
    job("a", 1, 10, { submit: 200 }),
  );
  const tuning = await tuneQueues(workload, await yaml("50%", "50%", "preemption: false"), { goals: ["a.wait<1m"] });
  expect(changed(tuning)).toEqual({ "yarn.resourcemanager.scheduler.monitor.enable": "true" });
  expect(tuning.costs).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ kind: "user", name: "long", figure: "job.median", before: 1000 }),
    ]),
  );
});

test("a miss names the goals that conflict and those that nothing meets, and still meets what it can", async () => {
  const workload = on(
    1,
    job("a", 2, 100),
    job("b", 2, 100, { submit: 1 }),
    job("b", 1, 10, { submit: 500, name: "late" }),
  );
  const goals = ["a.job.max<120s", "job:late.wait=0", "b.job.max<160s", "job:late.job<5s"];
  const tuning = await tuneQueues(workload, await yaml("50%", "50%", "preemption: false"), { goals });
  expect(tuning).toMatchObject({
    met: false,
    jitter: null,
    conflict: [goals[0], goals[2]],
    unreachable: [{ goal: goals[3], best: 10 }],
  });
  expect(tuning.goals.filter(({ met }) => met)).toHaveLength(2);
});

test("goals that are met need no change, and those that concern nobody are refused", async () => {
  const [workload, config] = [on(1, job("a", 1, 10, { user: "ann" })), await yaml("50%", "50%")];
  expect(await tuneQueues(workload, config, { goals: ["all.wait=0", "user.ann.job<1m"] })).toMatchObject({
    met: true,
    changes: [],
  });
  for (const [goal, message] of [
    ["b.wait=0", "concerns no job"],
    ["user:an.wait=0", "Did you mean ann?"],
    ["a.deadlines=0", "has a deadline"],
  ])
    await expect(tuneQueues(workload, config, { goals: [goal] })).rejects.toThrow(message);
});

test("a search whose time runs out says so, with the best that it has", async () => {
  const workload = on(
    5,
    ...Array.from({ length: 40 }, (_, index) => job(index % 2 ? "a" : "b", 10, 50, { submit: 40 * index })),
  );
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
  const stall = () => vi.setSystemTime(Date.now() + 1500);
  const tuning = await tuneQueues(workload, await yaml("50%", "50%"), {
    goals: ["a.job.max<1s"],
    budgetMs: 1500,
    onProgress: stall,
  });
  expect(tuning).toMatchObject({ met: false, ranOut: true, unreachable: [{ goal: "a.job.max<1s" }] });
});

test("the size is the fewest nodes that meet the goals, from above and from below", async () => {
  const config = await yaml("50%", "50%");
  for (const count of [1, 50]) {
    const sizing = await sizeCluster(on(count, job("a", 30, 100)), config, { goals: ["a.job.max<=200s"] });
    expect(sizing).toMatchObject({ met: true, nodes: 8, current: count, sturdyNodes: 15, goals: [{ after: 200 }] });
    expect(sizing.curve).toContainEqual({ nodes: 7, met: false, values: [300] });
  }
  const hopeless = await sizeCluster(on(1, job("a", 4, 100)), config, { goals: ["a.job.max<1m"] });
  expect(hopeless).toMatchObject({ met: false, nodes: null, cluster: [{ count: 2 }], goals: [{ after: 100 }] });
});

test("a size keeps every job runnable, and every reservation", async () => {
  const reservations = [{ name: "r", queue: "b", count: 4, gang: true, duration: 60, deadline: 600 }];
  const booked = { ...on(10, job("a", 1, 10)), reservations };
  expect(await sizeCluster(booked, await yaml("50%", "50%"), { goals: ["a.wait=0"] })).toMatchObject({ nodes: 4 });
  const workload = on(10, job("a", 1, 10), {
    queue: "b",
    submit: 100,
    stages: [{ count: 6, duration: 10, gang: true }],
  });
  expect(await sizeCluster(workload, await yaml("50%", "50%"), { goals: ["a.wait=0"] })).toMatchObject({ nodes: 3 });
});

test("any number of nodes keeps the mix and every label, and holds each smaller cluster", () => {
  const kind = fc.record({ count: fc.integer({ min: 1, max: 50 }), label: fc.constantFrom(undefined, "gpu", "ssd") });
  const property = (kinds, more) => {
    const nodes = kinds.map((each, index) => ({ ...each, resources: `vcores=${index + 1}` }));
    expect(
      withCount(
        nodes,
        kinds.reduce((sum, { count }) => sum + count, 0),
      ),
    ).toEqual(nodes);
    const [fewer, larger] = [withCount(nodes, 3 + more), withCount(nodes, 4 + more)];
    expect(new Set(fewer.map(({ label }) => label))).toEqual(new Set(nodes.map(({ label }) => label)));
    for (const { resources, count } of fewer)
      expect(larger.find((each) => each.resources === resources).count).toBeGreaterThanOrEqual(count);
  };
  fc.assert(fc.property(fc.array(kind, { minLength: 1, maxLength: 5 }), fc.nat(100), property), {
    seed: 3,
    numRuns: casesOf(200),
  });
});
