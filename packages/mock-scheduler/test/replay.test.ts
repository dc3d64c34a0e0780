import { parseConfig } from "@heddle/capacity-config";
import { simulateWorkload } from "@heddle/mock-scheduler";
import fc from "fast-check";
import { expect, test } from "vitest";
import { casesOf } from "../../../test/effort.js";

const PREFIX = "yarn.scheduler.capacity.";
const queues = (settings = "", a = "50%") => parseConfig(`version: 1\n${settings}\nqueues:\n  a: ${a}\n  b: 50%\n`);
const onSlots = (vcores, jobs) => ({
  version: 2,
  nodes: [{ count: 1, resources: { "memory-mb": 1024 * vcores, vcores } }],
  jobs,
});
const times = ({ jobs }) => jobs.map(({ turnaround }) => turnaround);

test("a job of executors stretches and shrinks with the cluster, and keeps its executors between stages", () => {
  const stages = [
    { count: 8, duration: 10 },
    { repeat: 3, stage: { count: 2, duration: 5, delay: 1 } },
  ];
  const job = (more = {}) => ({ executors: { startup: 2, ...more }, stages, linger: 4 });
  const timeOn = (slots, more) => times(simulateWorkload(onSlots(slots, [job(more)])))[0];
  expect([timeOn(1), timeOn(4), timeOn(100), timeOn(100, { most: 2 })]).toEqual([119, 44, 34, 64]);
});

test("tasks are ready once enough others of their stage have ended", () => {
  const stage = [{ duration: 10 }, { duration: 100 }, { duration: 95, after: 1, delay: 1 }];
  for (const executors of [{}, undefined])
    expect(times(simulateWorkload(onSlots(4, [{ executors, stages: [stage] }])))).toEqual([106]);
});

test("a busy job hands an executor over as a task ends, and loses no work by it", async () => {
  const jobs = [
    { queue: "a", executors: {}, stages: [{ count: 40, duration: 10 }] },
    { queue: "b", submit: 5, executors: {}, stages: [{ duration: 10 }] },
  ];
  const shared = simulateWorkload(onSlots(4, jobs), await queues());
  expect(shared.jobs[1]).toMatchObject({ wait: 5, turnaround: 15 });
  expect(shared.cluster.preempted.seconds).toBe(0);
  expect(simulateWorkload(onSlots(4, jobs), await queues("preemption: false")).jobs[1].wait).toBe(95);
});

test("an idle executor is given back for a job that waits", () => {
  const pausing = { executors: {}, stages: [{ duration: 1 }, { duration: 1, delay: 50 }] };
  const { jobs } = simulateWorkload(onSlots(1, [pausing, { submit: 10, stages: [{ duration: 5 }] }]));
  expect([jobs[0].turnaround, jobs[1].wait < 0.2]).toEqual([52, true]);
});

test("an executor that is killed loses its task and its shuffle output, and fails a job whose tasks run once", async () => {
  const run = async (first, second) =>
    simulateWorkload(
      onSlots(2, [
        {
          queue: "a",
          executors: {},
          stages: [
            { count: 2, duration: 100, ...first },
            { count: 2, duration: 1000, ...second },
          ],
        },
        { queue: "b", submit: 200, executors: {}, stages: [{ duration: 10 }] },
      ]),
      await queues(),
    );
  const [plain, shuffled, once] = [await run(), await run({ shuffle: true }), await run({}, { once: true })];
  expect(plain.jobs[0].preempted).toEqual({ containers: 1, seconds: expect.closeTo(114, 0) });
  expect(shuffled.jobs[0].preempted.seconds - plain.jobs[0].preempted.seconds).toBeCloseTo(100);
  expect(shuffled.jobs[0].turnaround - plain.jobs[0].turnaround).toBeCloseTo(100);
  expect(once.problems).toMatchObject([{ kind: "job-ended", queue: "root.a" }]);
});

test("a group uses the executors that its job has, and waits for the rest together", () => {
  const group = {
    executors: { startup: 1 },
    stages: [{ duration: 10 }, { repeat: 2, stage: { count: 3, duration: 20, gang: true } }],
  };
  expect(times(simulateWorkload(onSlots(3, [group])))).toEqual([52]);
  expect(simulateWorkload(onSlots(3, [{ stages: [{ duration: 30 }] }, group])).jobs[1]).toMatchObject({
    wait: 19,
    turnaround: 71,
  });
});

test("a group that its limits could never hold fails its job", async () => {
  const job = {
    queue: "a",
    executors: {},
    stages: [
      { count: 2, duration: 10, shuffle: true },
      { count: 3, duration: 10, gang: true },
    ],
  };
  const { problems, seconds } = simulateWorkload(onSlots(4, [job]), await queues("", "{ capacity: 50%, max: 50% }"));
  expect([problems, seconds]).toMatchObject([
    [{ kind: "job-ended", message: expect.stringContaining("room for 2") }],
    10,
  ]);
});

test("a command that is preempted starts again, unless it may not", async () => {
  const command = (rerun) => ({ queue: "a", master: "vcores=1", command: true, rerun, stages: [], linger: 1000 });
  const late = { queue: "b", submit: 100, stages: [{ duration: 10 }] };
  const run = async (rerun) =>
    times(simulateWorkload(onSlots(2, [command(rerun), command(rerun), late]), await queues()));
  expect((await run(true)).slice(0, 2)).toEqual([1000, expect.toSatisfy((seconds) => seconds > 1125)]);
  expect((await run(false)).slice(0, 2)).toEqual([1000, null]);
});

test("one user's hour of waiting shows among another's thousand containers, with the property that caused it", async () => {
  const jobs = [
    { queue: "b", user: "quick", stages: [{ repeat: 1000, stage: { duration: 1 } }] },
    { queue: "a", user: "first", stages: [{ count: 2, duration: 3600 }] },
    { queue: "a", user: "patient", name: "report", stages: [{ duration: 1 }] },
  ];
  const result = simulateWorkload(onSlots(4, jobs), await queues("", "{ capacity: 50%, max: 50% }"));
  expect(result.cluster.wait).toEqual({ median: 0, p95: 3600, max: 3600 });
  expect([result.users.patient.wait.max, result.users.quick.wait.max]).toEqual([3600, 0]);
  const delay = { limit: "queue-maximum", property: `${PREFIX}root.a.maximum-capacity`, waited: 3600, slowed: 0 };
  expect(result.jobs[2]).toMatchObject({ name: "report", wait: 3600, delays: [delay] });
  expect(result.delays).toEqual([{ queue: "root.a", jobs: 1, ...delay }]);
});

test("a wait is divided between the limits that held the job in turn", async () => {
  const jobs = [
    { queue: "a", stages: [{ duration: 100 }] },
    { queue: "b", stages: [{ count: 3, duration: 130 }] },
    { queue: "a", stages: [{ resources: "memory=2Gi,vcores=2", duration: 1 }] },
  ];
  const config = await queues("preemption: false", "{ capacity: 50%, max-running: 1 }");
  expect(simulateWorkload(onSlots(4, jobs), config).jobs[2].delays).toMatchObject([
    { property: `${PREFIX}root.a.max-parallel-apps`, waited: 100 },
    { property: "yarn.resourcemanager.scheduler.monitor.enable", waited: 30 },
  ]);
});

test("a job that a limit keeps small is slowed by it, and one behind an older job by the ordering", async () => {
  const capped = simulateWorkload(
    onSlots(4, [{ queue: "a", executors: {}, stages: [{ count: 8, duration: 10 }] }]),
    await queues("", "{ capacity: 50%, max: 50% }"),
  );
  expect(capped.delays).toMatchObject([{ property: `${PREFIX}root.a.maximum-capacity`, waited: 0, slowed: 30 }]);
  const jobs = [40, 1].map((count) => ({ queue: "a", stages: [{ count, duration: 10 }] }));
  expect(simulateWorkload(onSlots(4, jobs), await queues()).jobs[1].delays[0].property).toBe(
    `${PREFIX}root.a.ordering-policy`,
  );
});

test("under Hadoop's queues, masters get their part of what other queues leave free, as on YARN", async () => {
  const lines = [
    "root.queues=a,b",
    "root.a.capacity=12.5",
    "root.b.capacity=87.5",
    "root.a.user-limit-factor=8",
    "maximum-am-resource-percent=0.25",
  ];
  const config = await parseConfig(lines.map((line) => PREFIX + line).join("\n"));
  const small = Array(3).fill({ queue: "a", submit: 1, master: "vcores=1", stages: [], linger: 10 });
  const waits = (...others) =>
    simulateWorkload(onSlots(16, [...small, ...others]), config)
      .jobs.slice(0, 3)
      .map(({ wait }) => wait);
  expect([waits(), waits({ queue: "b", stages: [{ count: 12, duration: 100 }] })]).toEqual([
    [0, 0, 0],
    [0, 10, 20],
  ]);
});

test("a guarantee that comes back in steps is blamed on their size, and one step on the warning", async () => {
  const blamed = async (count) => {
    const jobs = [
      { queue: "a", stages: [{ count: 100, duration: 9000 }] },
      { queue: "b", submit: 1, stages: [{ count, duration: 9000 }] },
    ];
    return simulateWorkload(onSlots(100, jobs), await queues())
      .jobs[1].delays[0].property.split(".")
      .at(-1);
  };
  expect([await blamed(40), await blamed(1)]).toEqual(["natural_termination_factor", "max_wait_before_kill"]);
});

test("times that are not whole milliseconds do for a job in a reservation", async () => {
  const stages = [{ count: 3, duration: Math.PI, delay: Math.SQRT2 }];
  const job = { reservation: "r", submit: Math.E, executors: { startup: Math.LN2 }, stages, linger: Math.LN10 };
  const reservations = [{ name: "r", queue: "a", count: 2, duration: 60, deadline: 60 }];
  const result = simulateWorkload({ ...onSlots(4, [job]), reservations }, await queues());
  expect([result.problems, times(result)]).toEqual([[], [7.552]]);
});

test("actual figures stand beside the simulated, and no ACL refuses a job whose user's groups are unknown", async () => {
  const job = (turnaround) => ({
    queue: "a",
    stages: [{ duration: 100 }],
    actual: { wait: 2, turnaround, preempted: 1 },
  });
  const config = await queues("submit: none\nadmin: none", "{ capacity: 50%, submit: { groups: [etl] } }");
  const { queues: result, accuracy } = simulateWorkload(onSlots(4, [job(100), job(105), job(200)]), config);
  expect(result["root.a"]).toMatchObject({
    finished: 3,
    actual: { turnaround: { median: 105, max: 200 }, preempted: { containers: 3 } },
  });
  expect(accuracy).toEqual({ jobs: 3, close: 2, seconds: 5, share: 0.048 });
});

test("for any mix: every job ends, takes no less than alone, and its wait is the sum of its causes", async () => {
  const configs = [await queues(), await queues("sharing: false"), await queues("preemption: false")];
  const group = fc.record({
    count: fc.integer({ min: 1, max: 3 }),
    duration: fc.integer({ min: 1, max: 40 }),
    delay: fc.nat(3),
    gang: fc.boolean(),
  });
  const job = fc.record({
    queue: fc.constantFrom("a", "b"),
    submit: fc.nat(60),
    executors: fc.option(fc.record({ startup: fc.nat(2), most: fc.integer({ min: 1, max: 6 }) }), { nil: undefined }),
    stages: fc.array(fc.array(group, { minLength: 1, maxLength: 2 }), { minLength: 1, maxLength: 3 }),
  });
  const property = (jobs, config) => {
    const result = simulateWorkload(onSlots(6, jobs), config);
    expect(result.problems).toEqual([]);
    for (const [index, { turnaround, wait, delays }] of result.jobs.entries()) {
      const least = jobs[index].stages.reduce(
        (sum, stage) => sum + Math.max(...stage.map((each) => each.delay + each.duration)),
        0,
      );
      expect(turnaround).toBeGreaterThanOrEqual(Math.max(least, wait));
      expect(delays.reduce((sum, { waited }) => sum + waited, 0)).toBeCloseTo(wait, 2);
    }
    expect(Math.max(...result.cluster.timeline.memory)).toBeLessThanOrEqual(1);
  };
  fc.assert(fc.property(fc.array(job, { minLength: 1, maxLength: 6 }), fc.constantFrom(...configs), property), {
    seed: 2,
    numRuns: casesOf(200),
  });
});
