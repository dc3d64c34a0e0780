import { planPreemption } from "@heddle/scheduler/preemption";
import { describe, expect, it } from "vitest";
import { cluster, times } from "./cluster.js";

const contested = (containers, pending, settings = {}) =>
  cluster(
    { n1: 10 },
    {
      a: { guaranteed: 5, apps: [{ id: "a", containers }] },
      b: { guaranteed: 5, apps: [{ id: "b", containers: [], pending }] },
    },
    settings,
  );

/** Runs a round at each time, carrying the warnings along. */
function rounds(...steps) {
  let warnings = [];
  return steps.map(([now, snapshot]) => {
    const round = planPreemption({ ...snapshot, now, warnings });
    warnings = round.warnings;
    return round;
  });
}

const actions = ({ victims }) => victims.map(({ action }) => action).join();
const starved = contested(times(10, 1), 1);
const content = contested(times(10, 1), 0);

describe("warn, then kill", () => {
  it("warns once, and kills when the wait is over", () => {
    const all = rounds([1000, starved], [15_999, starved], [16_000, starved]);
    expect(all.map(actions)).toEqual(["warn", "wait", "kill"]);
    expect(all.map(({ victims }) => victims[0].killAt)).toEqual(times(3, 16_000));
    expect(all[2].warnings).toEqual([]);
  });

  it("warns first even with no wait", () => {
    const hasty = contested(times(10, 1), 1, { waitBeforeKillMs: 0 });
    expect(rounds([0, hasty], [3000, hasty]).map(actions)).toEqual(["warn", "kill"]);
  });

  it("never kills a container that is not chosen again, and lets its warning lapse", () => {
    const all = rounds([0, starved], [30_000, content], [30_001, content], [33_000, starved]);
    expect(all.map(actions)).toEqual(["warn", "", "", "warn"]);
    expect(all.map(({ reprieved }) => reprieved)).toEqual([[], [], ["a10"], []]);
  });

  it("reaches the balance pass's own, much longer wait", () => {
    const queues = {
      a: { guaranteed: 2, apps: [{ id: "a", containers: times(6, 1) }] },
      b: { guaranteed: 2, apps: [{ id: "b", containers: times(4, 1), pending: 4 }] },
    };
    const uneven = cluster({ n1: 10 }, queues, { toBalance: { enabled: true, waitBeforeKillMs: 300_000 } });
    const all = rounds([0, uneven], [100_000, uneven], [299_999, uneven], [300_000, uneven]);
    expect(all.map(actions)).toEqual(["warn", "wait", "wait", "kill"]);
    expect(all[0].victims[0].reason.kind).toBe("balance");
  });

  it("only reports while observing", () => {
    const watched = contested([8, { size: 2, state: "reserved" }], 2, { observeOnly: true });
    expect(planPreemption(watched)).toMatchObject({ victims: [{ action: "observe" }], warnings: [], unreserve: [] });
  });
});

describe("gangs", () => {
  const member = (gang) => ({ size: 2, gang });
  const gangs = contested([member("x"), member("y"), 2, member("x"), member("y")], 1, { totalPerRound: 0.2 });

  it("go whole, beyond the budget, and leave other gangs alone", () => {
    expect(planPreemption(gangs).victims).toMatchObject([
      { containerId: "a5", reason: { kind: "between-queues" } },
      { containerId: "a2", reason: { kind: "gang", gang: "y", withContainer: "a5" } },
    ]);
  });

  it("die in one round, even if only one member's warning survives", () => {
    expect(rounds([0, gangs], [15_000, gangs]).map(actions)).toEqual(["warn,warn", "kill,kill"]);
    const warnings = [{ containerId: "a2", warnedAt: 0, expiresAt: 30_000 }];
    expect(actions(planPreemption({ ...gangs, now: 15_000, warnings }))).toBe("kill,kill");
  });
});
