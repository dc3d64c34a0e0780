import assert from "node:assert/strict";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Tracker } from "../dist/driver/tracker/tracker.js";

const stageOf = (partitions, parents = [], trace = () => ({ executors: [], hosts: [] })) => ({
  partitions,
  parents,
  trace,
  copyable: true,
  repeatable: true,
});
const jobOf = (stage, streaming = false) => ({ stage, partitions: [...Array(stage.partitions).keys()], streaming });

function trackerWith(...ids) {
  const tracker = new Tracker();
  for (const id of ids) tracker.addExecutor({ id, host: `host-${id}` });
  const launches = (now = 0) =>
    tracker
      .decide(now)
      .commands.filter(({ kind }) => kind === "launch")
      .map(({ task }) => task);
  return { tracker, launches };
}

test("a task gets four attempts, on other executors where there are any", () => {
  const { tracker, launches } = trackerWith("a", "b", "c");
  const job = jobOf(stageOf(1));
  tracker.submit(job);
  const executors = [];
  const cause = new Error("no");
  for (let attempt = 0; attempt < 4; attempt++) {
    const [task] = launches();
    executors.push(task.executor);
    tracker.failed(task, cause);
  }
  expect(executors.slice(0, 3).sort()).toEqual(["a", "b", "c"]);
  expect(tracker.decide(0).commands).toMatchObject([{ kind: "fail", job, times: 4, cause }]);
});

test("a task that is run again says why, and a later job starts afresh", () => {
  const { tracker, launches } = trackerWith("a");
  const [map, cause] = [stageOf(1), new Error("no")];
  const job = jobOf(stageOf(1, [map]));
  tracker.submit(job);
  const [first] = launches();
  tracker.failed(first, cause);
  const [second] = launches();
  tracker.removeExecutor("a", new Error("crashed"), true);
  tracker.addExecutor({ id: "b", host: "b" });
  const [third] = launches();
  tracker.cancel(job);
  launches();
  tracker.failed(third, cause);
  tracker.submit(jobOf(stageOf(1, [map])));
  expect([first, second, third, ...launches()].map(({ retry }) => retry)).toEqual([
    undefined,
    { cause, epoch: 1 },
    { cause: undefined, epoch: 3 },
    undefined,
  ]);
});

test("losing an executor through no fault of the task spends no attempt", () => {
  const { tracker, launches } = trackerWith("0");
  tracker.submit(jobOf(stageOf(1)));
  for (let id = 0; id < 10; id++) {
    expect(launches()).toHaveLength(1);
    tracker.removeExecutor(`${id}`, new Error("preempted"), false);
    tracker.addExecutor({ id: `${id + 1}`, host: "host" });
  }
});

test("a task that must not be repeated is never sent ahead, and fails its job with its executor", () => {
  const { tracker, launches } = trackerWith("a");
  const job = jobOf({ ...stageOf(1000), repeatable: false });
  tracker.submit(job);
  for (let done = 0; done < 20; done++) {
    const tasks = launches();
    expect(tasks).toHaveLength(1);
    tracker.succeeded(tasks[0], 0.1);
  }
  const [task] = launches();
  const cause = new Error("preempted");
  tracker.removeExecutor("a", cause, false);
  expect(tracker.decide(0).commands).toMatchObject([{ kind: "fail", job, task, cause }]);
});

test("only the lost part of a shuffle is computed again, and jobs share the rest", () => {
  const { tracker, launches } = trackerWith("a", "b");
  const map = stageOf(2);
  tracker.submit(jobOf(stageOf(1, [map])));
  tracker.submit(jobOf(stageOf(1, [map])));
  const written = launches();
  expect(written.map((task) => task.stage)).toEqual([map, map]);
  for (const task of written) tracker.succeeded(task, 10);
  const reader = launches().find((task) => task.executor === "a");
  tracker.fetchFailed(reader, "b", new Error("gone"));
  expect(launches()).toMatchObject([
    { stage: map, partition: written.find((task) => task.executor === "b").partition, executor: "a" },
  ]);
});

test("a task waits three seconds for its preferred host, and not at all for a host without executors", () => {
  const { tracker, launches } = trackerWith("a", "b");
  tracker.submit(jobOf(stageOf(2, [], () => ({ executors: [], hosts: ["host-b"] }))));
  expect(launches(0)).toMatchObject([{ executor: "b" }]);
  expect(tracker.decide(2999)).toEqual({ commands: [], wakeAt: 3000 });
  expect(launches(3000)).toMatchObject([{ executor: "a" }]);

  const other = trackerWith("a");
  other.tracker.submit(jobOf(stageOf(1, [], () => ({ executors: [], hosts: ["elsewhere"] }))));
  expect(other.launches(0)).toHaveLength(1);
});

test("a task waits as long for a host whose executor is about to start", () => {
  const tracker = new Tracker({}, () => ["host-b"]);
  tracker.addExecutor({ id: "a", host: "host-a" });
  tracker.submit(jobOf(stageOf(2, [], () => ({ executors: [], hosts: ["host-b"] }))));
  expect(tracker.decide(0)).toEqual({ commands: [], wakeAt: 3000 });
  tracker.addExecutor({ id: "b", host: "host-b" });
  expect(tracker.decide(1000).commands).toMatchObject([{ task: { executor: "b" } }]);
});

test("a cached partition waits for its executor, unless that is draining", () => {
  const { tracker, launches } = trackerWith("a", "b");
  tracker.submit(jobOf(stageOf(2, [], () => ({ executors: ["b"], hosts: [] }))));
  expect(launches(0)).toMatchObject([{ executor: "b" }]);
  expect(launches(1e9)).toEqual([]);
  tracker.restrictExecutor("b", "draining");
  expect(launches(1e9)).toMatchObject([{ executor: "a" }]);
});

test("a stream leaves its executor free, and cancelling aborts its task", () => {
  const { tracker, launches } = trackerWith("a");
  const stream = jobOf(stageOf(1), true);
  tracker.submit(stream);
  const [task] = launches();
  tracker.submit(jobOf(stageOf(1)));
  expect(launches()).toHaveLength(1);
  tracker.cancel(stream);
  expect(tracker.decide(0).commands).toEqual([{ kind: "abort", task }]);
  expect(tracker.wants(task)).toBe(false);
});

/** Two tasks on two executors, of which the first has just finished. */
function race(stage = stageOf(2), tookMs = 100) {
  const tracker = new Tracker({ speculation: true });
  for (const id of ["a", "b"]) tracker.addExecutor({ id, host: id });
  const job = jobOf(stage);
  tracker.submit(job);
  const [quick, slow] = tracker.decide(0).commands.map(({ task }) => task);
  tracker.succeeded(quick, tookMs);
  return { tracker, job, slow };
}

test("a straggler gets one copy, after a second and three times the median; never if cached or acting", () => {
  expect(race().tracker.decide(999)).toEqual({ commands: [], wakeAt: 1000 });
  const { tracker, slow } = race(stageOf(2), 2000);
  expect(tracker.decide(5999)).toEqual({ commands: [], wakeAt: 6000 });
  const { commands } = tracker.decide(6000);
  expect(commands).toMatchObject([{ kind: "launch", task: { partition: 1, executor: "a", isCopy: true } }]);
  tracker.failed(commands[0].task, new Error("no"));
  expect([tracker.decide(1e6).commands, tracker.wants(slow)]).toEqual([[], true]);

  const cached = stageOf(2, [], (partition) => ({ executors: ["ab"[partition]], hosts: [] }));
  for (const stage of [cached, { ...stageOf(2), copyable: false }])
    expect(race(stage).tracker.decide(1e6).commands).toEqual([]);
});

test("a quota bounds the tasks of all jobs that share it, and the executors that they ask for", () => {
  const { tracker, launches } = trackerWith(..."abcdef");
  const [reads, saves] = [
    { key: "reads", tasks: 3 },
    { key: "saves", tasks: 1 },
  ];
  const [reading, copying, free] = [[reads], [reads, saves], []].map((quotas) => jobOf({ ...stageOf(9), quotas }));
  for (const job of [reading, copying]) tracker.submit(job);
  const first = launches();
  expect([first.map(({ job }) => job), tracker.demand]).toEqual([
    [reading, copying, reading],
    { tasks: 3, waitingTasks: 0 },
  ]);
  tracker.cancel(reading);
  // A cancelled task has its place until it has ended.
  tracker.succeeded(first[1], 10);
  expect(launches().map(({ job }) => job)).toEqual([copying]);
  tracker.submit(jobOf({ ...stageOf(9), quotas: [reads] }));
  expect(launches()).toEqual([]);
  tracker.removeExecutor(first[0].executor, new Error("lost"), false);
  expect(launches()).toHaveLength(1);
  tracker.submit(free);
  expect(launches().map(({ job }) => job)).toEqual([free, free]);
});

test("a straggler gets no copy that its quota has no room for", () => {
  const copies = (tasks) => {
    const quotas = [{ key: "reads", tasks: 2 }];
    const { tracker } = race({ ...stageOf(2), quotas });
    quotas[0].tasks = tasks;
    return tracker.decide(1e6).commands.length;
  };
  expect([copies(1), copies(2)]).toEqual([0, 1]);
});

test("a loser holds up neither its job nor the next, and costs its executor only after a minute", () => {
  const { tracker, job, slow } = race();
  tracker.succeeded(tracker.decide(1000).commands[0].task, 100);
  expect(tracker.decide(1100).commands).toEqual([
    { kind: "dismiss", task: slow },
    { kind: "finish", job },
  ]);
  const cachedOnB = (pinned) => jobOf(stageOf(1, [], () => ({ executors: ["b"], hosts: [], pinned })));
  tracker.submit(cachedOnB(true));
  tracker.submit(cachedOnB(false));
  expect(tracker.decide(1200)).toEqual({ commands: [], wakeAt: 2100 });
  expect(tracker.decide(2100)).toMatchObject({ commands: [{ task: { executor: "a" } }], wakeAt: 61_100 });
  expect(tracker.decide(61_100).commands).toEqual([{ kind: "evict", executor: "b" }]);
  tracker.succeeded(slow, 60_000);
  expect(tracker.decide(61_200).commands).toMatchObject([{ kind: "launch", task: { executor: "b" } }]);
});

test.each([false, true])(
  "under any history of faults, tasks start only on complete input, and each job ends once with each result once (speculation: %s)",
  (speculation) => {
    let copies = 0;
    const shapes = fc.array(fc.record({ partitions: fc.nat(12), parents: fc.array(fc.nat(), { maxLength: 2 }) }), {
      minLength: 1,
      maxLength: 6,
    });
    const events = fc.array(
      fc.tuple(
        fc.constantFrom(
          "ok",
          "ok",
          "ok",
          "ok",
          "fail",
          "fetch",
          "lose",
          "crash",
          "drain",
          "submit",
          "cancel",
          "wait",
          "wait",
        ),
        fc.nat(),
      ),
      { maxLength: 150, size: "max" },
    );
    const property = (definitions, history) => {
      const stages = [];
      const parentsFrom = (picks) =>
        stages.length > 0 ? [...new Set(picks.map((pick) => stages[pick % stages.length]))] : [];
      for (const { partitions, parents } of definitions) stages.push(stageOf(partitions, parentsFrom(parents)));
      const tracker = new Tracker({ speculation });
      for (const id of ["0", "1", "2"]) tracker.addExecutor({ id, host: id });
      let now = 0;
      const alive = new Set(["0", "1", "2"]);
      const draining = new Set();
      const outputs = new Map(stages.map((stage) => [stage, []]));
      const open = new Map();
      let running = [];
      let nextId = 3;

      const lose = (id, blame) => {
        tracker.removeExecutor(id, blame ?? new Error("preempted"), blame !== undefined);
        running = running.filter((task) => task.executor !== id);
        alive.delete(id);
        draining.delete(id);
        alive.add(`${nextId}`);
        tracker.addExecutor({ id: `${nextId++}`, host: "host" });
      };
      function apply(event, pick) {
        const executor = [...alive][pick % alive.size];
        if (event === "wait") now += pick % 7 === 0 ? 60_000 : 1500;
        else if (event === "submit") {
          const job = jobOf(stageOf(pick % 5, parentsFrom([pick, pick >> 4])));
          open.set(job, []);
          tracker.submit(job);
        } else if (event === "cancel" && open.size > 0) {
          const job = [...open.keys()][pick % open.size];
          open.delete(job);
          tracker.cancel(job);
        } else if (event === "lose" || event === "crash")
          lose(executor, event === "crash" ? new Error("crash") : undefined);
        else if (event === "drain") {
          draining.add(executor);
          tracker.restrictExecutor(executor, "draining");
        } else if (event !== "cancel" && running.length > 0) {
          const [task] = running.splice(pick % running.length, 1);
          if (event === "fail") tracker.failed(task, new Error("fail"));
          else if (event === "fetch") {
            tracker.fetchFailed(task, executor, new Error("fetch"));
            lose(executor);
          } else {
            if (tracker.wants(task) && task.job) open.get(task.job).push(task.partition);
            else if (tracker.wants(task)) {
              assert(!alive.has(outputs.get(task.stage)[task.partition]));
              outputs.get(task.stage)[task.partition] = task.executor;
            }
            tracker.succeeded(task, pick % 3);
          }
        }
        const { commands } = tracker.decide(now);
        for (const { kind, task, job } of commands) {
          if (kind === "launch") {
            assert(alive.has(task.executor) && !draining.has(task.executor));
            for (const parent of task.stage.parents)
              assert.equal(outputs.get(parent).filter((id) => alive.has(id)).length, parent.partitions);
            const isRival = (other) =>
              other.stage === task.stage && other.partition === task.partition && tracker.wants(other);
            assert(running.filter(isRival).length <= Number(task.isCopy));
            copies += Number(task.isCopy);
            running.push(task);
          }
          if (kind === "dismiss") assert(!tracker.wants(task));
          if (kind === "finish")
            assert.deepEqual(
              open.get(job).sort((a, b) => a - b),
              job.partitions,
            );
          if (kind === "finish" || kind === "fail") assert(open.delete(job));
        }
        const evicted = commands.find(({ kind }) => kind === "evict");
        if (evicted) apply("lose", [...alive].indexOf(evicted.executor));
      }

      for (const [event, pick] of [["submit", 3], ...history]) apply(event, pick);
      for (const id of [...draining]) lose(id);
      for (let step = 0; step < 2000 && (open.size > 0 || running.length > 0); step++) apply("ok", 0);
      expect([open.size, running.length]).toEqual([0, 0]);
    };
    fc.assert(fc.property(shapes, events, property), { seed: 5, numRuns: 400 });
    expect(speculation ? copies > 50 : copies === 0).toBe(true);
  },
);

/** Plays tasks that take their stage's `taskMs`, submits `later` at `at`, and returns how long that job took. */
function timeBeside(executors, first, later, at) {
  const { tracker } = trackerWith(...executors);
  const ends = [{ at }];
  const freeAt = new Map();
  tracker.submit(first);
  for (let now = 0; ; ) {
    for (const { kind, task, job } of tracker.decide(now).commands) {
      if (kind === "finish" && job === later) return now - at;
      if (kind !== "launch") continue;
      freeAt.set(task.executor, Math.max(now, freeAt.get(task.executor) ?? 0) + task.stage.taskMs);
      ends.push({ at: freeAt.get(task.executor), task });
    }
    const next = ends.sort((a, b) => a.at - b.at).shift();
    now = next.at;
    if (next.task) tracker.succeeded(next.task, next.task.stage.taskMs);
    else tracker.submit(later);
  }
}

test.for([[["a"]], [["a", "b"]]])("a short job waits for one task of a long one, on %j", ([executors]) => {
  const short = () => jobOf({ ...stageOf(8, [{ ...stageOf(8), taskMs: 5 }]), taskMs: 5 });
  expect(timeBeside(executors, jobOf({ ...stageOf(100), taskMs: 1000 }), short(), 1500)).toBeLessThanOrEqual(580);
  // Tasks that are sent ahead never leave their executor empty.
  expect(timeBeside(executors, jobOf({ ...stageOf(20_000), taskMs: 1 }), short(), 1500)).toBeLessThan(250);
});

test("two long jobs have half of the executors each", () => {
  const [first, second] = [400, 40].map((tasks) => jobOf({ ...stageOf(tasks), taskMs: 100 }));
  expect(timeBeside(["a", "b", "c", "d"], first, second, 1050)).toBe(2050);
});

test("its demand is the tasks that are ready, and output that has moved is not computed again", () => {
  const { tracker, launches } = trackerWith("a", "b");
  const map = stageOf(2);
  tracker.submit(jobOf({ ...stageOf(5, [map]), repeatable: false }));
  expect(tracker.demand).toEqual({ tasks: 2, waitingTasks: 2 });
  const written = launches();
  for (const task of written) tracker.succeeded(task, 10);
  tracker.restrictExecutor("a", "draining");
  expect([launches().length, tracker.demand]).toEqual([1, { tasks: 5, waitingTasks: 4 }]);
  expect(tracker.useOf("a")).toEqual({ isBusy: false, isFragile: true });
  tracker.moveOutput(map, written.find(({ executor }) => executor === "a").partition, "a", "b");
  expect(tracker.useOf("a")).toEqual({ isBusy: false, isFragile: false });
  tracker.removeExecutor("a", new Error("given back"), false);
  expect(tracker.demand).toEqual({ tasks: 5, waitingTasks: 4 });
});

test("a task whose input has been lost, or that was cancelled, still counts for the executor that it holds", () => {
  const { tracker, launches } = trackerWith("a", "b");
  const job = jobOf(stageOf(2, [stageOf(2)]));
  tracker.submit(job);
  for (const task of launches()) tracker.succeeded(task, 10);
  expect(launches()).toHaveLength(2);
  tracker.removeExecutor("a", new Error("crashed"), false);
  expect(tracker.demand).toEqual({ tasks: 2, waitingTasks: 1 });
  tracker.cancel(job);
  tracker.submit(jobOf(stageOf(1)));
  expect(tracker.demand).toEqual({ tasks: 2, waitingTasks: 1 });
});
