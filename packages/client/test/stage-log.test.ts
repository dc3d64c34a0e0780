import fc from "fast-check";
import { expect, test } from "vitest";
import { casesOf } from "../../../test/effort.js";
import { StageLog } from "../dist/progress/stage-log.js";

const PLAIN = { gang: false, shuffle: false, once: false };

function start() {
  const clock = { now: 0 };
  const log = new StageLog(0, () => clock.now);
  /** One task after another, each for so many milliseconds. */
  const run = (set, ...lengths) => {
    for (const ms of lengths) {
      clock.now += ms;
      set.add(clock.now - ms, 1);
    }
  };
  return { clock, log, run };
}
const totalOf = ({ stages }, of) => stages.reduce((sum, { repeat, groups }) => sum + repeat * of(groups), 0);
const workOf = (groups) => groups.reduce((sum, { count, duration }) => sum + count * duration, 0);

test("a stage keeps its pause, its stragglers and its running tasks, and redone work is neither task nor pause", () => {
  const { clock, log, run } = start();
  clock.now = 500;
  const first = log.open({ ...PLAIN, shuffle: true });
  run(first, 9000, 1000, 1010);
  clock.now += 7000;
  first.add(clock.now - 7000, 0);
  first.isOpen = false;
  log.open(PLAIN).running.set("1", clock.now);
  clock.now += 2000;
  expect(log.describe()).toMatchObject({
    worked: 20.51,
    stages: [
      {
        groups: [
          { count: 1, duration: 9, delay: 0.5, shuffle: true },
          { count: 2, duration: 1.005, delay: 0.5 },
        ],
      },
      { groups: [{ count: 1, duration: 2, delay: 0 }] },
    ],
  });
});

test("a job's first tasks keep their order", () => {
  const { log, run } = start();
  run(log.open(PLAIN), 100, 900, 100, 100, 900);
  expect(log.describe().stages[0].groups.map(({ count, duration }) => [count, duration])).toEqual([
    [1, 0.1],
    [1, 0.9],
    [2, 0.1],
    [1, 0.9],
  ]);
});

test("tasks that become ready beside others join their stage, after those that had ended", () => {
  const { log, run } = start();
  const [long, short] = [log.open(PLAIN), log.open(PLAIN)];
  run(short, 1000);
  short.isOpen = false;
  run(log.open(PLAIN), 3000);
  long.add(0, 1);
  expect(log.describe().stages).toMatchObject([
    {
      groups: [
        { duration: 1, after: 0 },
        { duration: 4, after: 0 },
        { duration: 3, after: 1 },
      ],
    },
  ]);
});

test("any script is told in bounded room, with all its work, and no task waits for more than come before it", () => {
  const action = fc.record({
    lengths: fc.array(fc.nat(3000), { minLength: 1, maxLength: 4 }),
    pause: fc.nat(400),
    staysOpen: fc.boolean(),
  });
  const property = (actions, rounds) => {
    const { clock, log, run } = start();
    let [work, open] = [0, undefined];
    for (let round = 0; round < rounds; round++) {
      for (const { lengths, pause, staysOpen } of actions) {
        clock.now += pause;
        const set = log.open(PLAIN);
        if (open) {
          run(open, 5);
          [open.isOpen, work] = [false, work + 5];
        }
        run(set, ...lengths);
        work += lengths.reduce((sum, ms) => sum + ms, 0);
        [set.isOpen, open] = [staysOpen, staysOpen ? set : undefined];
      }
    }
    const trace = log.describe();
    expect(trace.stages.length).toBeLessThanOrEqual(401);
    expect(Math.abs(1000 * totalOf(trace, workOf) - work)).toBeLessThanOrEqual(1e-6 * work + 1e-6);
    for (const { groups } of trace.stages) {
      let before = 0;
      for (const { count, after, delay } of groups) {
        expect([after <= before, delay >= 0]).toEqual([true, true]);
        before += count;
      }
    }
  };
  fc.assert(fc.property(fc.array(action, { minLength: 1 }), fc.integer({ min: 1, max: 200 }), property), {
    seed: 1,
    numRuns: casesOf(60),
  });
});

test("a great many short tasks are told as fewer, and many rounds as repeats", () => {
  const { clock, log, run } = start();
  const many = log.open(PLAIN);
  run(many, ...Array(50_000).fill(1));
  many.isOpen = false;
  for (let round = 0; round < 5000; round++) {
    clock.now += 10;
    const set = log.open(PLAIN);
    run(set, 100, 100);
    set.isOpen = false;
  }
  const trace = log.describe();
  expect(trace.stages[0].groups).toMatchObject([{ count: 1000, duration: 0.05 }]);
  expect(trace.stages).toHaveLength(101);
  expect([totalOf(trace, () => 1), totalOf(trace, ([{ delay }]) => delay)]).toEqual([5001, expect.closeTo(50, 6)]);
});
