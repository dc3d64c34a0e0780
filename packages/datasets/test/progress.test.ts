import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { Progress } from "../dist/driver/progress/dashboard.js";
import { MAX_SPANS, Timeline } from "../dist/driver/progress/timeline.js";

afterEach(() => vi.useRealTimers());

function stageOf(partitions, parents = []) {
  const stage = {
    name: "textFile → map",
    partitions,
    parents,
    last: { layout: { boundary: true } },
    withAncestors: () => [...parents, stage],
    trace: (partition) => ({ description: `part-${partition}` }),
  };
  return stage;
}

const jobOf = (stage) => ({ stage, partitions: Array.from({ length: stage.partitions }, (_, index) => index) });

function begin() {
  vi.useFakeTimers({ now: 1_000_000 });
  const progress = new Progress();
  progress.joined({ id: "1", host: "a" });
  function run(stage, partition, tookMs, more = {}) {
    const task = { stage, partition, executor: "1", isCopy: false };
    progress.launched(task);
    vi.advanceTimersByTime(tookMs);
    progress.succeeded(task, { tookMs, cached: [], ...more });
    progress.forgotten(task);
  }
  return { progress, run };
}

test("a job of 100,000 tasks stays whole on the timeline, and its straggler stays apart", () => {
  const { progress, run } = begin();
  const job = jobOf(stageOf(100_000));
  progress.submitted(job);
  for (const partition of job.partitions) run(job.stage, partition, partition === 777 ? 1500 : 2);
  const { spans, totals } = progress.describe().work;
  expect(spans.length).toBeLessThanOrEqual(MAX_SPANS);
  expect(spans.reduce((count, { tasks }) => count + tasks, 0)).toBe(100_000);
  expect(spans.filter(({ straggler }) => straggler)).toMatchObject([{ partition: 777, tasks: 1, input: "part-777" }]);
  expect(totals).toMatchObject({ tasks: 100_000, finishedTasks: 100_000, taskMs: 201_498 });
  expect(progress.hasNews).toBe(false);
});

test("of a loop's many stages the latest are kept, and the totals count them all", () => {
  const { progress, run } = begin();
  for (let round = 0; round < 500; round++) {
    const job = jobOf(stageOf(1));
    progress.submitted(job);
    run(job.stage, 0, 5, { cached: [round === 0 ? [1, 0, 4096] : [1, 0]], spilledBytes: 2 });
    progress.settled(job, undefined);
  }
  const { stages, totals, spans } = progress.describe().work;
  expect([stages.length, spans.length, stages[0].id]).toEqual([100, 100, 401]);
  expect(totals).toMatchObject({ tasks: 500, spilledBytes: 1000, cachedBytes: 4096, cacheHits: 499, cacheMisses: 1 });
});

test("a task that is sent ahead begins when the one before it ends, and a lost executor's blame falls on that one", () => {
  const { progress } = begin();
  const job = jobOf(stageOf(3));
  progress.submitted(job);
  const tasks = job.partitions.map((partition) => ({ stage: job.stage, partition, executor: "1" }));
  for (const task of tasks) progress.launched(task);
  vi.advanceTimersByTime(100);
  progress.succeeded(tasks[0], { tookMs: 100, cached: [] });
  vi.advanceTimersByTime(2000);
  expect(progress.describe().work.spans[1]).toMatchObject({ partition: 1, start: 1_000_100, straggler: true });
  progress.lost("1", new RangeError("out of memory"));
  for (const task of tasks) progress.forgotten(task);
  const { spans, failures, executors } = progress.describe().work;
  expect(spans.map(({ state }) => state)).toEqual(["done", "failed"]);
  expect(failures).toMatchObject([{ stage: 1, partition: 1, message: "RangeError: out of memory", input: "part-1" }]);
  expect(executors).toEqual([{ id: "1", host: "a" }]);
});

test("whatever happens, the timeline is bounded and no executor's spans overlap", () => {
  const step = fc.record({ lane: fc.nat(40), stage: fc.nat(2), ms: fc.nat(3000), failed: fc.boolean() });
  const check = (steps) => {
    const timeline = new Timeline(({ start, end, tasks }) => tasks === 1 && end - start > 2900);
    const freeAt = new Map();
    for (let index = 0; index < 3 * MAX_SPANS; index++) {
      const { lane, stage, ms, failed } = steps[index % steps.length];
      const start = freeAt.get(lane) ?? 0;
      freeAt.set(lane, start + ms);
      timeline.add({ executor: `${lane}`, stage, tasks: 1, start, end: start + ms, state: failed ? "failed" : "done" });
    }
    const ends = new Map();
    for (const { executor, start, end, state, tasks } of timeline.spans) {
      if (start < (ends.get(executor) ?? 0) || (state === "failed" && tasks > 1)) return false;
      ends.set(executor, end);
    }
    return timeline.spans.length <= MAX_SPANS;
  };
  fc.assert(fc.property(fc.array(step, { minLength: 1 }), check), { seed: 7, numRuns: 50 });
});
