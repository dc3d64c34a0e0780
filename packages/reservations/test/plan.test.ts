import { Plan } from "@heddle/reservations";
import { dominantCalculator } from "@heddle/resources";
import { describe, expect, test } from "vitest";
import { brief, errorOf, gang, request, units } from "./requests.js";

const DAY = 86_400;
const newPlan = (options = {}) => new Plan({ capacity: units(10), agent: { name: "greedy" }, ...options });
const quotas = (limits = {}) => ({ policy: { name: "capacity-over-time", windowMs: 100_000, ...limits } });
const ids = (reservations) => reservations.map(({ id }) => id);

describe("changes", () => {
  test("a retry gives the same reservation, and another request with its id is an error", () => {
    const plan = newPlan();
    const first = plan.add(request("a", 0, 60, [gang(4, 10)]), 0);
    expect(plan.add(request("a", 0, 60, [gang(4, 10)], { priority: 3 }), 90_000)).toBe(first);
    expect(errorOf(() => plan.add(request("a", 0, 60, [gang(5, 10)]), 0)).code).toBe("DUPLICATE_RESERVATION");
    expect(errorOf(() => plan.add({ ...first, user: "analyst" }, 0)).code).toBe("DUPLICATE_RESERVATION");
  });

  test("an update counts the old skyline as free, and keeps it if refused", () => {
    const plan = newPlan(quotas({ averagePercent: 10 }));
    plan.add(request("a", 0, 10, [gang(9, 10)]), 0);
    const updated = plan.update(request("a", 0, 10, [gang(10, 10)]), 5);
    expect([updated.acceptedAt, brief(updated.intervals)]).toEqual([5, [[0, 10, 10]]]);
    errorOf(() => plan.update(request("a", 0, 10, [gang(11, 10)]), 6));
    expect(plan.get("a")).toBe(updated);
    expect(errorOf(() => plan.add(request("b", 0, 10, [gang(1, 10)]), 6)).refusal?.limit).toBe("capacity");
    expect(errorOf(() => plan.update(request("b", 0, 10, [gang(1, 1)]), 0)).code).toBe("UNKNOWN_RESERVATION");
  });

  test("a proposal is recorded only when it is restored, and restoring asks no policy", () => {
    const proposal = newPlan().propose(request("a", 0, 60, [gang(8, 10)]), 7);
    const smaller = newPlan({ capacity: units(1) });
    expect(smaller.restore(JSON.parse(JSON.stringify(proposal)))).toEqual(proposal);
    expect(errorOf(() => smaller.restore({ ...proposal, version: 2 })).message).toMatch(/version is 2/);
    const outside = { ...proposal, intervals: [{ start: 0, end: 61_000, resource: units(1) }] };
    expect(errorOf(() => smaller.restore(outside)).message).toMatch(/intervals\[0\]\.end is 61000/);
    expect(smaller.search()).toEqual([proposal]);
  });

  test("release frees the rest, while what was used still counts towards the average", () => {
    const plan = newPlan(quotas({ averagePercent: 50 }));
    plan.add(request("a", 0, 60, [gang(10, 50)]), 0);
    expect(brief(plan.release("a", 30_000).intervals)).toEqual([[0, 30, 10]]);
    expect(plan.activeAt(30_000)).toEqual([]);
    expect(errorOf(() => plan.add(request("b", 30, 60, [gang(10, 21)]), 0)).refusal?.limit).toBe("average-quota");
    expect(brief(plan.add(request("b", 30, 60, [gang(10, 20)]), 0).intervals)).toEqual([[30, 50, 10]]);
  });

  test("release ends a reservation that recurs, or that has not begun", () => {
    const plan = newPlan(quotas());
    plan.add(request("a", 0, 20, [gang(2, 10)], { period: 60_000 }), 0);
    plan.add(request("b", 500, 600, [gang(2, 10)]), 0);
    expect(brief(plan.release("a", 125_000).intervals)).toEqual([
      [60, 70, 2],
      [120, 125, 2],
    ]);
    expect(plan.release("b", 125_000).intervals).toEqual([]);
    expect(plan.nextChange(125_000)).toBeUndefined();
  });

  test("archive keeps a reservation for one quota window, and a recurring one for good", () => {
    const plan = newPlan(quotas());
    plan.add(request("once", 0, 10, [gang(1, 5)]), 0);
    plan.add(request("often", 0, 10, [gang(1, 5)], { period: 60_000 }), 0);
    expect(plan.archive(109_999)).toEqual([]);
    expect(ids(plan.archive(110_000))).toEqual(["once"]);
    expect(ids(plan.search())).toEqual(["often"]);
  });

  test("search goes by window, occurrence and user", () => {
    const plan = newPlan();
    plan.add(request("once", 20, 30, [gang(1, 5)], {}, "analyst"), 0);
    plan.add(request("often", 0, 10, [gang(1, 5)], { period: 60_000 }), 0);
    expect(ids(plan.search({ from: 10_000, to: 20_000 }))).toEqual(["once"]);
    expect(ids(plan.search({ from: 30_000, to: 59_999 }))).toEqual([]);
    expect(ids(plan.search({ from: 600_000, to: 600_000 }))).toEqual(["often"]);
    expect(ids(plan.search({ from: 30_000 }))).toEqual(["often"]);
    expect(ids(plan.search({ user: "analyst" }))).toEqual(["once"]);
  });
});

describe("replanning", () => {
  test("drops the newest, and only those that help", () => {
    const plan = newPlan();
    plan.add(request("old", 0, 10, [gang(4, 10)]), 1);
    plan.add(request("r_9999", 0, 10, [gang(3, 10)]), 2);
    plan.add(request("r_10000", 0, 10, [gang(3, 10)]), 2);
    plan.add(request("holds-later", 0, 30, [gang(5, 10)]), 3);
    plan.resize(units(7));
    expect(plan.search()).toHaveLength(4);
    expect(ids(plan.replan(0))).toEqual(["r_10000"]);
    expect(plan.replan(0)).toEqual([]);
  });

  test("sees a reservation that begins just as an equal one ends", () => {
    const plan = newPlan();
    plan.add(request("a", 0, 10, [gang(4, 10)]), 0);
    plan.add(request("b", 10, 20, [gang(4, 10)]), 0);
    plan.resize(units(3));
    expect(ids(plan.replan(0))).toEqual(["a", "b"]);
  });

  test("looks only as far as the enforcement window, in every period", () => {
    const plan = newPlan({ enforcementWindowMs: 20_000 });
    plan.add(request("a", 30, 40, [gang(8, 10)], { period: 60_000 }), 0);
    plan.resize(units(5));
    expect(plan.replan(610_000)).toEqual([]);
    expect(ids(plan.replan(611_000))).toEqual(["a"]);
  });
});

describe("recurrence", () => {
  test("wraps round the end of its period", () => {
    const plan = newPlan();
    plan.add(request("a", 55, 70, [gang(10, 10)], { period: 60_000 }), 0);
    expect(brief(plan.add(request("b", 598, 700, [gang(1, 5)]), 0).intervals)).toEqual([[605, 610, 1]]);
    expect(plan.activeAt(604_000).map(({ resource }) => resource.vcores)).toEqual([10, 0]);
    expect(plan.activeAt(0)).toEqual([]);
  });

  test("avoids a reservation that is further ahead than the longest period", () => {
    const plan = newPlan();
    plan.add(request("far", 40 * DAY, 40 * DAY + 10, [gang(10, 10)]), 0);
    const daily = plan.add(request("daily", 0, 60, [gang(1, 10)], { period: DAY * 1000 }), 0);
    expect(brief(daily.intervals)).toEqual([[10, 20, 1]]);
  });
});

describe("refusals", () => {
  test("name the limit, the time and the earliest deadline", () => {
    const plan = newPlan();
    plan.add(request("a", 5, 100, [gang(8, 95)]), 0);
    const error = errorOf(() => plan.add(request("b", 0, 60, [gang(4, 10)]), 0));
    expect(error.refusal).toMatchObject({ limit: "capacity", at: 5000, earliestDeadline: 110_000 });
    expect(error.message).toBe(
      "The request cannot be satisfied: at 1970-01-01T00:00:05Z, the plan's capacity leaves memory=2Gi,vcores=2, and " +
        "the request finds no room to run 4 containers of memory=1Gi,vcores=1, all at once, for 10s. " +
        "The earliest deadline that would be accepted is 1970-01-01T00:01:50Z.",
    );
  });

  test.each([
    ["window", {}, request("b", 0, 5, [gang(1, 10)]), 10_000],
    ["capacity", {}, request("b", 0, 60, [gang(11, 10)]), undefined],
    ["instantaneous-quota", quotas({ instantaneousMaxPercent: 50 }), request("b", 5, 25, [gang(2, 10)]), 30_000],
    ["average-quota", quotas({ averagePercent: 10 }), request("b", 0, 60, [gang(2, 60)]), undefined],
    ["no-gap", {}, request("b", 0, 60, [gang(1, 5), gang(9, 9)], { interpreter: "R_ORDER_NO_GAP" }), undefined],
  ])("%s", (limit, options, asked, earliestDeadline) => {
    const plan = newPlan(options);
    plan.add(request("a", 10, 20, [gang(4, 10)]), 0);
    const { refusal } = errorOf(() => plan.add(asked, 0));
    expect([refusal?.limit, refusal?.earliestDeadline]).toEqual([limit, earliestDeadline]);
  });

  test.each([
    [{}, request("b", 0, 600.25, [gang(1, 5400)]), "the request takes 1h30m, and has only 10m."],
    [
      {},
      request("b", 0, 90, [{ ...gang(11, 60), containers: 22 }]),
      "22 containers of memory=1Gi,vcores=1, 11 at once, for 1m.",
    ],
    [
      {},
      request("b", 0, 60, [...Array(11).fill(gang(1, 5)), gang(1, 61)]),
      "the 12th of the request's 12 stages takes 1m1s",
    ],
    [
      quotas({ averagePercent: 10 }),
      request("b", 0, 60, [gang(2, 60)]),
      /preceding 1m40s would be \d+ MiB, .* \(1024 MiB\)/,
    ],
  ])("are in plain words, and name a stage only among several (%#)", (options, asked, words) => {
    const { message } = errorOf(() => newPlan(options).add(asked, 0));
    expect(message).toMatch(words);
    expect(message).not.toMatch(/gang|stage \d/);
  });

  test("find the deadline beyond 10,000 reservations", () => {
    const plan = newPlan();
    for (let at = 0; at < 600_000; at += 60) plan.add(request(`r${at}`, at, at + 30, [gang(6, 30)]), 0);
    const asked = { ...request("b", 0, 1000, [gang(6, 60)]), agent: { name: "aligned" } };
    expect(errorOf(() => plan.add(asked, 0)).refusal?.earliestDeadline).toBe(600_030_000);
  });

  test("cover kinds that the calculator does not count, and the dominant one places round them", () => {
    const gpu = { ...gang(1, 10), capability: { ...units(1), gpu: 1 } };
    const withGpu = newPlan({ capacity: { ...units(10), gpu: 1 } });
    withGpu.add(request("a", 0, 60, [gpu]), 0);
    expect(errorOf(() => withGpu.add(request("b", 0, 60, [gpu]), 0)).message).toMatch(/gpu=0, but .*gpu=1 is needed/);
    const plan = newPlan({ calculator: dominantCalculator });
    const stage = { ...gang(1, 10), capability: units(1, 10) };
    plan.add(request("a", 0, 60, [{ ...stage, capability: units(5, 6) }]), 0);
    expect(brief(plan.add(request("b", 0, 60, [stage]), 0).intervals)).toEqual([[10, 20, 10]]);
  });

  test("cover a peak of the average that falls between samples", () => {
    const plan = newPlan({ capacity: units(100), ...quotas({ averagePercent: 25 }) });
    plan.add(request("low", 30, 400, [gang(10, 370)]), 0);
    expect(errorOf(() => plan.add(request("high", 0, 30, [gang(70, 30)]), 0)).refusal).toMatchObject({
      limit: "average-quota",
      at: 100_000,
    });
  });
});

describe("validation", () => {
  const one = [gang(1, 1)];
  test.each([
    ["INVALID_DEFINITION", /has passed/, request("a", 0, 1, one)],
    ["INVALID_DEFINITION", /no stages/, request("a", 0, 9, [])],
    [
      "INVALID_DEFINITION",
      /^The 2nd of the request's 2 stages has 3 containers/,
      request("a", 0, 9, [...one, { ...gang(2, 1), containers: 3 }]),
    ],
    [
      "INVALID_DEFINITION",
      /^The request has a concurrency \(containers at once\) of 0/,
      request("a", 0, 9, [gang(0, 1)]),
    ],
    ["INVALID_DEFINITION", /duration of 0/, request("a", 0, 9, [gang(1, 0)])],
    ["INVALID_DEFINITION", /largest allowed/, request("a", 0, 9, [{ ...one[0], capability: units(5) }])],
    ["INVALID_DEFINITION", /period, 30s, must be at least the 1m from/, request("a", 0, 60, one, { period: 30_000 })],
    ["INVALID_DEFINITION", /1m10s, must divide .* 1d/, request("a", 0, 9, one, { period: 70_000 })],
    ["INVALID_DEFINITION", /definition\.arrival is NaN/, request("a", Number.NaN, 9, one)],
    ["TOO_LARGE", /1001 stages/, request("a", 0, 9, Array(1001).fill(one[0]))],
    ["TOO_LARGE", /366 days/, request("a", 0, 367 * DAY, one)],
    ["TOO_LARGE", /50001 sets of containers/, request("a", 0, 9, [{ ...one[0], containers: 50_001 }])],
    ["TOO_LARGE", /at least 10s/, request("a", 1, 2, one, { period: 1000 })],
  ])("%s %s", (code, message, asked) => {
    const error = errorOf(() => newPlan({ maxAllocation: units(4) }).add(asked, 1000));
    expect([error.code, error.message]).toEqual([code, expect.stringMatching(message)]);
  });

  test("a request that would read too much is stopped", () => {
    const plan = newPlan({ agent: { name: "aligned" } });
    plan.add(request("often", 0, 9, [gang(6, 5)], { period: 10_000 }), 0);
    expect(errorOf(() => plan.add(request("year", 0, 366 * DAY, one), 0)).code).toBe("TOO_LARGE");
    const wide = request("wide", 0, 10, Array(100).fill(gang(11, 1)), { period: 10_000, interpreter: "R_ANY" });
    expect(errorOf(() => plan.add(wide, 0)).message).toMatch(/reads over 1000000/);
  });

  test("an alternative that is never reached may be wrong", () => {
    const asked = request("a", 0, 9, [gang(1, 1), gang(0, 1)], { interpreter: "R_ANY" });
    expect(newPlan().add(asked, 0).intervals).toHaveLength(1);
  });
});

test.each(["greedy", "aligned"])("the %s agent crosses a year in steps of a millisecond", (name) => {
  const plan = newPlan({ stepMs: 1, agent: { name }, policy: { name: "no-overcommit" } });
  plan.add(request("a", 0, 365 * DAY, [gang(10, 365 * DAY)]), 0);
  const { intervals } = plan.add(request("b", 0, 366 * DAY, [gang(1, 0.001)]), 0);
  expect(intervals).toEqual([{ start: 365 * DAY * 1000, end: 365 * DAY * 1000 + 1, resource: units(1) }]);
});
