import type { PlanCase, Step } from "../../packages/reservations/test/hadoop.js";
import { type Dice, dice } from "./dice.js";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;

function stage({ between, chance, pick }: Dice, slot: number, offStep: boolean): number[] {
  const concurrency = pick(1, 1, 2, 3, 5, 8);
  const made = [
    pick(1024, 1024, 2048, 1536, 4096),
    pick(1, 1, 1, 2),
    concurrency * pick(1, 1, 2, 3, between(1, 30)),
    concurrency,
    between(1, 6) * slot - (offStep ? between(0, 999) : 0),
  ];
  // Too large a container, containers that make no whole gangs, or none at all.
  return chance(0.02) ? made.with(...pick<[number, number]>([0, 9216], [1, 5], [2, 7], [2, 0], [3, 0])) : made;
}

/** A plan, and requests by three users that crowd it. Some update or delete earlier ones, and some recur. */
export function planCase(seed: number): PlanCase {
  const d = dice(seed);
  const { between, chance, pick } = d;
  const now = 1_798_761_600_000;
  const [slot, maxPeriodMs] = [5 * MINUTE, pick(6 * HOUR, 24 * HOUR)];
  const [offStep, recurs, nodes] = [chance(0.3), chance(0.3), between(8, 60)];
  const request = (id: number): Step => {
    const period = recurs && chance(0.4) ? pick(2 * HOUR, 3 * HOUR, 6 * HOUR) : 0;
    const arrival = now + between(0, chance(0.9) ? 40 : 120) * slot + (offStep ? between(0, 9999) : 0);
    const deadline = arrival + between(3, period ? 24 : 40) * slot - (offStep ? between(0, 9999) : 0);
    const stages = d.several(1, pick(1, 2, 4), () => stage(d, slot, offStep));
    const interpreter = pick("R_ALL", "R_ALL", "R_ANY", "R_ORDER", "R_ORDER_NO_GAP" as const);
    return { id, user: `user${id % 3}`, arrival, deadline, period, interpreter, stages };
  };
  const quotas = {
    name: "capacity-over-time" as const,
    windowMs: pick(HOUR, 4 * HOUR, 24 * HOUR),
    instantaneousMaxPercent: pick(100, 100, 70, 45),
    averagePercent: pick(100, 100, 50, 25, 10),
  };
  return {
    seed,
    now,
    capacity: [nodes * pick(1024, 2048, 2500), nodes * pick(1, 2, 4)],
    stepMs: pick(1000, 1000, MINUTE),
    maxPeriodMs,
    dominant: chance(0.35),
    agent: { name: pick("greedy", "aligned"), favorEarlyAllocation: chance(0.6), smoothnessFactor: pick(10, 10, 1, 3) },
    policy: chance(0.35) ? { name: "no-overcommit" } : quotas,
    steps: d.several(6, 14, (index) => {
      if (index === 0 || chance(0.8)) return request(index);
      const earlier = between(0, index - 1);
      return chance(0.5) ? request(earlier) : { id: earlier };
    }),
  };
}
