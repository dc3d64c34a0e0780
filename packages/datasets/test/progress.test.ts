import { subscribe, unsubscribe } from "node:diagnostics_channel";
import fc from "fast-check";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { Dashboard } from "../dist/driver/progress/dashboard.js";
import { Progress } from "../dist/driver/progress/events.js";
import { StageFigures } from "../dist/driver/progress/figures.js";
import { Report } from "../dist/driver/progress/report.js";
import { StepFigures } from "../dist/driver/progress/steps.js";
import { Terminal } from "../dist/driver/progress/terminal.js";
import { MAX_SPANS, Timeline } from "../dist/driver/progress/timeline.js";

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

const stageOf = (partitions, parents = [], name = "textFile → map") => ({
  figures: new StageFigures(name, partitions, new StepFigures({ nodes: [] }, new Map(), [])),
  parents,
  describe: (partition) => `part-${partition}`,
});

const jobOf = (stage) => ({
  stage,
  stages: [...stage.parents, stage],
  partitions: [...Array(stage.figures.partitions).keys()],
});

function begin(...readers) {
  vi.useFakeTimers({ now: 1_000_000 });
  const dashboard = new Dashboard();
  const progress = new Progress([dashboard, ...readers]);
  const emit = (kind, fields = {}) => progress.emit({ kind, ...fields });
  onTestFinished(() => emit("closed"));
  emit("joined", { id: "1", host: "a" });
  function run(stage, partition, tookMs, more = {}, retry = undefined) {
    const task = { stage, partition, executor: "1", isCopy: false, retry };
    emit("launched", { task });
    vi.advanceTimersByTime(tookMs);
    emit("succeeded", { task, success: { tookMs, cached: [], flows: [], ...more } });
    emit("forgotten", { task });
  }
  return { dashboard, emit, run };
}

test("the terminal, the report and the dashboard tell the same story", () => {
  const listen = () => {};
  subscribe("heddle:report", listen);
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  const { isTTY } = process.stderr;
  process.stderr.isTTY = true;
  vi.stubEnv("TERM", "xterm");
  onTestFinished(() => {
    unsubscribe("heddle:report", listen);
    write.mockRestore();
    process.stderr.isTTY = isTTY;
  });
  const written = (pattern) => write.mock.calls.map(([text]) => text).filter((text) => pattern.test(text));
  const report = new Report();
  const { dashboard, emit, run } = begin(new Terminal(), report);
  const map = stageOf(2, [], "map\x1b");
  const job = jobOf(stageOf(1, [map], "count"));
  const output = { shuffledRecords: 5, output: { bytes: 50 } };

  emit("submitted", { job });
  run(map, 0, 100, output);
  run(map, 1, 200, output);
  expect(written(/tasks, /)).toEqual([`${"█".repeat(12)}${"░".repeat(12)} 1/2 tasks, 0s  map\\u001b`]);
  emit("lost", { id: "2", error: Object.assign(new Error("Executor 2 was lost\nits log"), { name: "HeddleError" }) });
  emit("recounted", { stage: map, finishedTasks: 0 });
  expect(dashboard.describe().work.stages.map(({ state }) => state)).toEqual(["waiting", "waiting"]);
  for (const partition of [0, 1]) run(map, partition, 100, output, { epoch: 3 });
  run(job.stage, 0, 1000, {}, { cause: new RangeError("once"), epoch: 3 });
  emit("counted", { name: "skippedRecords", amount: 4 });
  emit("settled", { job });

  expect(written(/tasks, /).at(-1)).toBe(`${"░".repeat(24)} 0/1 tasks, 1s  count`);
  expect(written(/^heddle/)).toEqual([
    "heddle: Executor 2 was lost.\n",
    "heddle: Retrying the tasks of map\\u001b that were lost with an executor, from partition 0.\n",
    "heddle: Retrying partition 0 of count, after: RangeError: once\n",
  ]);
  expect(report.toJSON()).toMatchObject({
    counters: { skippedRecords: 4 },
    stages: [
      {
        durationMs: 500,
        partitions: 2,
        finishedTasks: 4,
        taskMs: 500,
        slowestTaskMs: 200,
        shuffledBytes: 200,
        retries: 2,
      },
      { name: "count", startedAt: new Date(1_000_500), finishedTasks: 1, retries: 1, speculativeCopies: 0 },
    ],
  });
  expect(dashboard.describe().work.stages).toMatchObject([
    { id: 1, state: "done", totals: { finishedTasks: 2, taskMs: 500, shuffledBytes: 200 } },
    { id: 2, state: "done", parents: [1] },
  ]);
});

test("a job of 100,000 tasks stays whole on the timeline, and its straggler stays apart", () => {
  const { dashboard, emit, run } = begin();
  const job = jobOf(stageOf(100_000));
  emit("submitted", { job });
  for (const partition of job.partitions) run(job.stage, partition, partition === 777 ? 1500 : 2);
  const { spans, totals } = dashboard.describe().work;
  expect(spans.length).toBeLessThanOrEqual(MAX_SPANS);
  expect(spans.reduce((count, { tasks }) => count + tasks, 0)).toBe(100_000);
  expect(spans.filter(({ straggler }) => straggler)).toMatchObject([{ partition: 777, tasks: 1, input: "part-777" }]);
  expect(totals).toMatchObject({ tasks: 100_000, finishedTasks: 100_000, taskMs: 201_498 });
  expect(dashboard.hasNews).toBe(false);
});

test("of a loop's many stages the latest are kept, and the totals count them all", () => {
  const { dashboard, emit, run } = begin();
  for (let round = 0; round < 500; round++) {
    const job = jobOf(stageOf(1));
    emit("submitted", { job });
    run(job.stage, 0, 5, { cached: [round === 0 ? [1, 0, 4096] : [1, 0]], spilledBytes: 2 });
    emit("settled", { job });
  }
  const { stages, totals, spans } = dashboard.describe().work;
  expect([stages.length, spans.length, stages[0].id]).toEqual([100, 100, 401]);
  expect(totals).toMatchObject({ tasks: 500, spilledBytes: 1000, cachedBytes: 4096, cacheHits: 499, cacheMisses: 1 });
});

test("a task that is sent ahead begins when the one before it ends, and a lost executor's blame falls on that one", () => {
  const { dashboard, emit } = begin();
  const job = jobOf(stageOf(3));
  emit("submitted", { job });
  const tasks = job.partitions.map((partition) => ({ stage: job.stage, partition, executor: "1" }));
  for (const task of tasks) emit("launched", { task });
  vi.advanceTimersByTime(100);
  emit("succeeded", { task: tasks[0], success: { tookMs: 100, cached: [], flows: [] } });
  vi.advanceTimersByTime(2000);
  expect(dashboard.describe().work.spans[1]).toMatchObject({ partition: 1, start: 1_000_100, straggler: true });
  const error = new RangeError("out of memory");
  emit("failed", { task: tasks[1], error });
  emit("lost", { id: "1", error });
  for (const task of tasks) emit("forgotten", { task });
  const { spans, failures, executors } = dashboard.describe().work;
  expect(spans.map(({ state }) => state)).toEqual(["done", "failed"]);
  expect(failures).toMatchObject([{ stage: 1, partition: 1, message: "RangeError: out of memory", input: "part-1" }]);
  expect(executors).toEqual([
    { id: "1", host: "a", joinedAt: 1_000_000, leftAt: 1_002_100, loss: "RangeError: out of memory" },
  ]);
});

test("an executor that is given back has left, which is neither a loss nor worth a word", () => {
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => write.mockRestore());
  const { dashboard, emit, run } = begin(new Terminal());
  const job = jobOf(stageOf(2));
  emit("submitted", { job });
  run(job.stage, 0, 40);
  emit("released", { id: "1" });
  expect(dashboard.describe().work).toMatchObject({ executors: [{ leftAt: 1_000_040, loss: "" }], failures: [] });
  emit("settled", { job });
  expect(write).not.toHaveBeenCalled();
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
