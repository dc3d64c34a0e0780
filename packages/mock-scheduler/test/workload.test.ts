import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseConfig } from "@heddle/capacity-config";
import { generateWorkload, loadWorkload, simulateWorkload } from "@heddle/mock-scheduler";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { casesOf } from "../../../test/effort.js";

const queues = (settings = "") => parseConfig(`version: 1\n${settings}\nqueues:\n  a: 50%\n  b: 50%\n`);
const onFourSlots = (jobs, more = {}) => ({
  version: 1,
  nodes: [{ count: 2, resources: "memory=2Gi,vcores=2" }],
  jobs,
  ...more,
});

const folder = mkdtempSync(join(tmpdir(), "heddle-test-"));
afterAll(() => rmSync(folder, { recursive: true }));
function load(text, nodes) {
  writeFileSync(join(folder, "w.json"), text);
  return loadWorkload(join(folder, "w.json"), nodes);
}

test("stages run in turn, and the figures are those worked out by hand", async () => {
  const stages = [{ count: 6, duration: 10 }, [{ duration: 5 }, { duration: 5, delay: 15 }]];
  const { seconds, queues } = simulateWorkload(onFourSlots([{ submit: 10, deadline: 50, stages }]));
  expect(seconds).toBe(50);
  expect(queues["root.default"]).toMatchObject({
    finished: 1,
    wait: { median: 10, p95: 10, max: 10 },
    turnaround: { median: 40 },
    utilisation: { memory: 70 / 200, vcores: 70 / 200 },
    deadlines: { total: 1, missed: 0 },
  });
  const { memory, waiting } = queues["root.default"].timeline;
  expect([memory[5], memory[15], memory[25], waiting[15], waiting[25]]).toEqual([0, 1, 0.5, 2, 0]);
});

test("preemption gives a guarantee back, at the price of work done again", async () => {
  const workload = onFourSlots([
    { queue: "a", stages: [{ count: 4, duration: 1000 }] },
    { queue: "b", submit: 100, deadline: 300, stages: [{ count: 2, duration: 50 }] },
  ]);
  const on = simulateWorkload(workload, await queues());
  const off = simulateWorkload(workload, await queues("preemption: false"));
  expect(off.queues["root.b"]).toMatchObject({ wait: { median: 900 }, deadlines: { missed: 1 } });
  expect(on.queues["root.b"].deadlines.missed).toBe(0);
  expect(on.queues["root.a"]).toMatchObject({ finished: 1, preempted: { containers: 2 } });
  expect(on.queues["root.a"].preempted.seconds).toBeGreaterThan(2 * 115);
});

test("a preempted gang starts again whole", async () => {
  const workload = onFourSlots([
    { queue: "a", stages: [{ count: 4, duration: 1000, gang: true }] },
    { queue: "b", submit: 100, stages: [{ duration: 50 }] },
  ]);
  const { queues: result, seconds } = simulateWorkload(workload, await queues());
  expect([result["root.a"].preempted.containers, result["root.a"].finished, seconds > 1165]).toEqual([4, 1, true]);
});

test("a reservation gets its job done in time on a full cluster, and one too many is refused", async () => {
  const reservation = { queue: "b", count: 2, duration: 600, deadline: 1000 };
  const workload = onFourSlots(
    [
      { queue: "b", user: "other", stages: [{ count: 4, duration: 5000 }] },
      { reservation: "first", submit: 1, stages: [{ count: 2, duration: 500 }] },
      { reservation: "second", queue: "b", submit: 2, stages: [{ count: 2, duration: 500 }] },
    ],
    {
      reservations: [
        { name: "first", ...reservation },
        { name: "second", ...reservation },
      ],
    },
  );
  const { cluster, problems } = simulateWorkload(workload, await queues());
  expect(cluster).toMatchObject({ finished: 3, deadlines: { total: 2, missed: 1 } });
  expect(problems).toMatchObject([{ kind: "reservation-refused", queue: "root.b", first: "second" }]);
});

test("jobs that are refused or can never run end the simulation with the scheduler's reason", async () => {
  const { cluster, problems } = simulateWorkload(
    onFourSlots([
      { name: "lost", queue: "__proto__", stages: [{ duration: 1 }] },
      { name: "huge", queue: "a", stages: [{ duration: 1, resources: "memory=9Gi" }] },
      {
        name: "knot",
        queue: "b",
        master: "memory=2Gi",
        stages: [{ count: 2, duration: 1, resources: "memory=2Gi", gang: true }],
      },
    ]),
    await queues(),
  );
  expect(cluster).toMatchObject({ jobs: 3, finished: 0 });
  expect(problems.map(({ first, kind }) => [first, kind])).toEqual([
    ["lost", "job-refused"],
    ["huge", "job-refused"],
    ["knot", "job-stuck"],
  ]);
});

test("for any seed: the same result twice, every job ends, and time held is work done plus work lost", async () => {
  const config = await queues();
  const property = (seed, load) => {
    const options = {
      seed,
      load,
      hours: 0.5,
      queues: ["a", "b"],
      nodes: [{ count: 8, resources: "memory=16Gi,vcores=8" }],
    };
    const workload = generateWorkload(options);
    const result = simulateWorkload(workload, config);
    expect(simulateWorkload(generateWorkload(options), config)).toEqual(result);
    const { finished, utilisation, preempted, timeline } = result.cluster;
    const work = workload.jobs.reduce((total, { stages: [{ count, duration }] }) => total + count * duration, 0);
    expect(finished).toBe(workload.jobs.length);
    expect(utilisation.vcores).toBeCloseTo((work + preempted.seconds) / (64 * result.seconds), 3);
    expect(Math.max(...timeline.memory)).toBeLessThanOrEqual(1);
  };
  fc.assert(fc.property(fc.nat(), fc.constantFrom(0.3, 1, 2), property), { seed: 4, numRuns: casesOf(12) });
});

const TRACE = `{ "num.nodes": 2 }
{ "job.start.ms": "1000", "job.queue.name": "a", "job.count": 2, "am.memory-mb": 512, "job.tasks": [
  { "container.type": "reduce", "container.duration.ms": 2000 },
  { "count": 3, "container.host": "/rack0/node1", "container.start.ms": 5000, "container.end.ms": 9000, "container.vcores": 2 } ] }`;

test("an SLS trace runs its maps and then its reduces, however it was saved", async () => {
  const workload = await load(TRACE);
  expect(workload.nodes).toEqual([{ count: 2, resources: { "memory-mb": 10_240, vcores: 10 } }]);
  expect(workload.jobs[1]).toMatchObject({
    submit: 1,
    master: { "memory-mb": 512 },
    stages: [[{ count: 3, duration: 4 }], [{ duration: 2 }]],
  });
  expect(simulateWorkload(workload)).toMatchObject({ seconds: 7, cluster: { finished: 2 } });
  for (const text of [
    `\ufeff${TRACE.replaceAll("\n", "\r\n")}\r\n`,
    `// a note\n${TRACE}`,
    `[${TRACE.replace("\n", ",")},]`,
  ]) {
    expect(await load(text)).toEqual(workload);
  }
});

test("null is the same as no field, and a number may be in quotes", async () => {
  const plain = onFourSlots([{ submit: 1.5, stages: [{ count: 2, duration: 60 }] }]);
  const exported = onFourSlots([{ name: null, submit: "1.5", stages: [{ count: "2", duration: "60", delay: null }] }]);
  expect(await load(JSON.stringify({ ...exported, version: "1", reservations: null }))).toEqual(plain);
  const nodes = [{ count: 1, resources: "memory=4Gi,vcores=4" }];
  expect(await load(TRACE.replace('"num.nodes": 2', '"num.nodes": null'), nodes)).toEqual(await load(TRACE, nodes));
});

test.each([
  ["", "not JSON"],
  ['{ "version": 1,\n "jobs": [}', "line 2, column 11"],
  ['{ "version": 3, "other": 1 }', "the versions that this release reads"],
  [
    JSON.stringify(onFourSlots([{ stages: [{ duration: 1, cuont: 2 }] }])),
    'jobs[0].stages[0]: there is no field "cuont"',
  ],
  [JSON.stringify(onFourSlots([{ stages: [{ duration: "5m" }] }])), "jobs[0].stages[0].duration: write seconds"],
  [JSON.stringify(onFourSlots([{ stages: [{ duration: 1, resources: "memory=4g" }] }])), "Write 4Gi"],
  [JSON.stringify(onFourSlots([{ reservation: "none", stages: [{ duration: 1 }] }])), 'no reservation is named "none"'],
  [JSON.stringify(onFourSlots(Array(11).fill({ stages: [{ duration: 1, count: 1e6 }] }))), "over 10000000 containers"],
  [TRACE.replace('"container.duration.ms": 2000', '"count": 1'), "w.json:2, task 1: give a"],
  [TRACE.replace('"job.count": 2', '"job.count": 2000000000'), "over 1000000 jobs"],
])("refuses bad file %#, and says where", async (text, message) => {
  await expect(load(text)).rejects.toThrow(message);
});

test("damaged files give a workload or a coded error", async () => {
  const whole = fc.constantFrom(
    TRACE,
    JSON.stringify(onFourSlots([{ master: "vcores=1", stages: [[{ duration: 1 }]] }])),
  );
  const property = async (text, at, cut, insert) => {
    const damaged = text.slice(0, at % text.length) + insert + text.slice((at % text.length) + cut);
    const outcome = await load(damaged).catch((error) => error);
    expect(outcome.version === 1 || outcome.name === "MockSchedulerError").toBe(true);
  };
  const insert = fc.constantFrom("", "{", "]", '"', ",", "null", "-1", "/*");
  await fc.assert(fc.asyncProperty(whole, fc.nat(), fc.nat(12), insert, property), { seed: 1, numRuns: casesOf(400) });
});
