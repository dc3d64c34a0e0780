import { Plan, ReservationError, Skyline } from "@heddle/reservations";
import fc from "fast-check";
import { expect, test } from "vitest";
import { casesOf } from "../../../test/effort.js";
import { accepts, errorOf, gang, request, units } from "./requests.js";

// The model is an array with one number for each second, worked out from the reservations' records alone.
const HORIZON = 420;
const CAPACITY = 16;
const SECONDS = Array.from({ length: HORIZON }, (_, second) => second);
const RUNS = { seed: 5, numRuns: casesOf(80) };
const between = (min: number, max: number) => fc.integer({ min, max });
const total = (amounts: number[]) => amounts.reduce((sum, amount) => sum + amount, 0);

function bySecond(reservations, kind = "vcores") {
  const held = SECONDS.map(() => 0);
  for (const { definition, intervals } of reservations) {
    for (let offset = 0; offset < HORIZON * 1000; offset += definition.period ?? Infinity) {
      for (const { start, end, resource } of intervals) {
        for (let at = (start + offset) / 1000; at < Math.min((end + offset) / 1000, HORIZON); at++) {
          held[at] += resource[kind];
        }
      }
    }
  }
  return held;
}

const stage = fc.tuple(between(1, 2), between(1, 2), between(1, 3), between(1, 4), between(1, 6));
const anyRequest = fc
  .record({
    id: fc.constantFrom(..."abcdefghijkl"),
    user: fc.constantFrom("etl", "analyst"),
    from: fc.oneof(between(0, 20), between(0, 200)),
    length: between(1, 30),
    stages: fc.array(stage, { minLength: 1, maxLength: 3 }),
    interpreter: fc.constantFrom("R_ANY", "R_ALL", "R_ORDER", "R_ORDER_NO_GAP"),
    period: fc.constantFrom(undefined, undefined, undefined, 30_000, 60_000),
  })
  .map(({ id, user, from, length, stages, ...more }) => {
    const written = stages.map(([memory, vcores, size, gangs, seconds]) => ({
      ...gang(size, seconds),
      capability: units(memory, vcores),
      containers: size * gangs,
    }));
    return request(id, from, from + length, written, more, user);
  });
const anyOptions = fc.record({
  capacity: fc.constant(units(CAPACITY)),
  maxPeriodMs: fc.constant(60_000),
  agent: fc.record({ name: fc.constantFrom("greedy", "aligned"), favorEarlyAllocation: fc.boolean() }),
  policy: fc.record({
    name: fc.constant("capacity-over-time"),
    windowMs: fc.constantFrom(10_000, 25_000, 90_000),
    instantaneousMaxPercent: fc.constantFrom(50, 75, 100),
    averagePercent: fc.constantFrom(25, 50, 100),
  }),
});
const anyHistory = fc.array(fc.tuple(anyRequest, between(0, 5)), { minLength: 5, maxLength: 30, size: "max" });

function play(options, history, after = (_plan: Plan) => {}) {
  const plan = new Plan(options);
  for (const [now, [asked, die]] of history.entries()) {
    const before = plan.search();
    try {
      if (!plan.get(asked.id)) plan.add(asked, now);
      else if (die === 0) plan.delete(asked.id);
      else plan.update(asked, now);
    } catch (error) {
      if (!(error instanceof ReservationError && error.refusal)) throw error;
      expect(plan.search()).toEqual(before);
    }
    after(plan);
  }
  return plan;
}

test("no accepted set exceeds the capacity or a quota", () => {
  let largest = 0;
  const property = fc.property(anyOptions, anyHistory, (options, history) => {
    const { windowMs, instantaneousMaxPercent, averagePercent } = options.policy;
    play(options, history, (plan) => {
      largest = Math.max(largest, plan.search().length);
      for (const [kind, capacity] of Object.entries(options.capacity)) {
        expect(Math.max(...bySecond(plan.search(), kind))).toBeLessThanOrEqual(capacity);
        for (const user of ["etl", "analyst"]) {
          const held = bySecond(plan.search({ user }), kind);
          const window = windowMs / 1000;
          let sliding = 0;
          const area = Math.max(...held.map((amount, at) => (sliding += amount - (held[at - window] ?? 0))));
          expect(Math.max(...held)).toBeLessThanOrEqual((capacity * instantaneousMaxPercent) / 100);
          expect(Math.floor(area / window)).toBeLessThanOrEqual((capacity * averagePercent) / 100);
        }
      }
    });
  });
  fc.assert(property, RUNS);
  expect(largest).toBeGreaterThan(7);
});

test("a reservation holds exactly what it asked for, inside its window", () => {
  const property = fc.property(anyOptions, anyHistory, (options, history) => {
    for (const { definition, intervals } of play(options, history).search()) {
      const asked = definition.stages.map((each) => each.capability.vcores * each.containers * each.duration);
      const area = total(intervals.map(({ start, end, resource }) => (end - start) * resource.vcores));
      expect(definition.interpreter === "R_ANY" ? asked : [total(asked)]).toContain(area);
      expect(intervals[0].start).toBeGreaterThanOrEqual(definition.arrival);
      expect(intervals.at(-1).end).toBeLessThanOrEqual(definition.deadline);
      if (definition.interpreter === "R_ORDER_NO_GAP") expect(Skyline.of(intervals).pieces()).toEqual(intervals);
    }
  });
  fc.assert(property, RUNS);
});

test("a follower that wakes only at nextChange always knows what is held", () => {
  const property = fc.property(anyOptions, anyHistory, (options, history) => {
    const plan = play(options, history);
    const seen: number[] = [];
    for (let now = 0; now < HORIZON * 1000; ) {
      const held = total(plan.activeAt(now).map(({ resource }) => resource.vcores));
      const next = Math.min(plan.nextChange(now) ?? Infinity, HORIZON * 1000);
      expect(plan.activeAt(next - 1)).toEqual(plan.activeAt(now));
      for (; now < next; now += 1000) seen.push(held);
    }
    expect(seen).toEqual(bySecond(plan.search()));
    const load = plan.load(0, HORIZON * 1000);
    expect(SECONDS.map((at) => load.at(at * 1000).vcores)).toEqual(seen);
  });
  fc.assert(property, RUNS);
});

test("a plan restored from its records decides as the one with the history does", () => {
  const property = fc.property(anyOptions, anyHistory, anyRequest, (options, history, asked) => {
    const plan = play(options, history);
    const restored = new Plan(options);
    for (const record of JSON.parse(JSON.stringify(plan.search()))) restored.restore(record);
    expect(accepts(restored, asked)).toEqual(accepts(plan, asked));
  });
  fc.assert(property, RUNS);
});

test("after replanning the rest fit", () => {
  const property = fc.property(anyOptions, anyHistory, between(0, CAPACITY), (options, history, left) => {
    const plan = play(options, history);
    const fitted = Math.max(...bySecond(plan.search(), "memory-mb")) <= left * 1024;
    plan.resize(units(left));
    expect(plan.replan(0).length === 0).toBe(fitted);
    expect(Math.max(...bySecond(plan.search(), "memory-mb"))).toBeLessThanOrEqual(left * 1024);
  });
  fc.assert(property, RUNS);
});

test("the deadline in a refusal is accepted, and a millisecond less is not", () => {
  let offered = 0;
  const property = fc.property(anyOptions, anyHistory, anyRequest, (options, history, asked) => {
    const plan = play(options, history);
    if (accepts(plan, asked)) return;
    const deadline = errorOf(() => plan.propose(asked, 0)).refusal?.earliestDeadline;
    if (deadline === undefined) return;
    offered++;
    const by = (time: number) => accepts(plan, { ...asked, definition: { ...asked.definition, deadline: time } });
    expect([by(deadline - 1), by(deadline)]).toEqual([undefined, expect.anything()]);
  });
  fc.assert(property, RUNS);
  expect(offered).toBeGreaterThan(casesOf(20));
});

test("the greedy agent gives a gang the first slot that there is, or names the deadline that has it", () => {
  const wish = fc.tuple(between(0, 40), between(1, 20), between(1, CAPACITY), between(1, 12));
  const property = fc.property(fc.array(wish, { minLength: 5, maxLength: 20 }), (wishes) => {
    const plan = new Plan({ capacity: units(CAPACITY), agent: { name: "greedy" } });
    for (const [index, [from, length, size, seconds]] of wishes.entries()) {
      const held = bySecond(plan.search());
      const slot = SECONDS.find((at) => at >= from && Math.max(...held.slice(at, at + seconds)) + size <= CAPACITY);
      const add = () => plan.add(request(`r${index}`, from, from + length, [gang(size, seconds)]), 0);
      if (slot + seconds <= from + length) expect(add().intervals[0].start).toBe(slot * 1000);
      else expect(errorOf(add).refusal?.earliestDeadline).toBe((slot + seconds) * 1000);
    }
  });
  fc.assert(property, RUNS);
});

test("skylines add, subtract and slice as arrays do, with no needless change point", () => {
  const interval = fc.tuple(between(0, 12), between(0, 6), between(0, 2));
  const intervals = fc.array(
    interval.map(([at, length, size]) => ({ start: at, end: at + length, resource: units(size) })),
  );
  const times = SECONDS.slice(0, 20);
  const at = (list, time) =>
    total(list.map((each) => (each.start <= time && time < each.end ? each.resource.vcores : 0)));
  const property = fc.property(intervals, intervals, between(0, 20), between(0, 20), (a, b, from, to) => {
    const sum = Skyline.of(a).plus(Skyline.of(b));
    const part = sum.slice(from, to);
    const expected = times.map((time) => (from <= time && time < to ? at(a, time) + at(b, time) : 0));
    expect(times.map((time) => part.at(time).vcores)).toEqual(expected);
    expect(part).toEqual(Skyline.of(part.intervals()));
    expect(sum.minus(Skyline.of(b))).toEqual(Skyline.of(a));
    const inPlace = Skyline.of(a);
    inPlace.add(Skyline.of(b));
    expect(inPlace).toEqual(sum);
    inPlace.add(Skyline.of(a), -1);
    expect(inPlace).toEqual(Skyline.of(b));
  });
  fc.assert(property, { ...RUNS, numRuns: casesOf(3000) });
});
