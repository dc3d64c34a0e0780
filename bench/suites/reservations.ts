import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type * as Reservations from "../../packages/reservations/src/index.js";
import { ROOT } from "../harness/command.js";
import type { Suite } from "../harness/suite.js";
import { figure, ratioTable, table } from "../harness/tables.js";

const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];
const START = Date.UTC(2030, 0, 1);
const RESERVATIONS = 10_000;
const PROBES = 500;

interface Scenario {
  readonly title: string;
  readonly users: number;
  /** The span that arrivals fall in. */
  readonly spanMs: number;
  readonly windowMs: number;
  readonly stepMs: number;
  readonly agent: "greedy" | "aligned";
}

const BASE: Scenario = {
  title: "20 users over 14 days, 6-hour windows",
  users: 20,
  spanMs: 14 * DAY,
  windowMs: 6 * HOUR,
  stepMs: 1000,
  agent: "greedy",
};
const LONG: Scenario = { ...BASE, title: "The same, 300-day windows", windowMs: 300 * DAY };
const FINE: Scenario = { ...BASE, title: "The same, 1 ms steps", stepMs: 1 };
const DENSE: Scenario = { ...BASE, title: "One user over one day, 6-hour windows", users: 1, spanMs: DAY };
// Over three days the user holds more than one day's quota, so the average has to be worked out in full.
const AVERAGED: Scenario = { ...DENSE, title: "One user over three days, 6-hour windows", spanMs: 3 * DAY };
const ALIGNED: Scenario = { ...BASE, title: "As the first, with the aligned agent", agent: "aligned" };

/** Fills a plan, then times further admissions, refusals included, deleting each so that the plan keeps its size. */
function admissionTimes({ Plan, ReservationError }: typeof Reservations, scenario: Scenario): number[] {
  let seed = 1;
  const below = (bound: number) => {
    seed = (Math.imul(seed, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((seed / 2 ** 32) * bound);
  };
  // The load comes to about half of the capacity, so that requests meet full pieces and nearly all are accepted.
  const vcores = Math.round((RESERVATIONS * 11.25 * 15.5 * MINUTE * 2) / scenario.spanMs);
  const plan = new Plan({ capacity: { "memory-mb": vcores * 1024, vcores }, stepMs: scenario.stepMs });
  const request = (id: string, name: Scenario["agent"]): Reservations.ReservationRequest => {
    const arrival = START + below(scenario.spanMs / 1000) * 1000;
    const concurrency = 1 + below(4);
    const capability = { "memory-mb": 1024, vcores: 1 };
    const containers = concurrency * (1 + below(8));
    const stages = [{ capability, containers, concurrency, duration: (1 + below(30)) * MINUTE }];
    const definition = { arrival, deadline: arrival + scenario.windowMs, stages, interpreter: "R_ALL" } as const;
    return { id, user: `user-${below(scenario.users)}`, definition, agent: { name } };
  };
  const timed = (asked: Reservations.ReservationRequest) => {
    const began = performance.now();
    try {
      plan.add(asked, START);
    } catch (error) {
      if (!(error instanceof ReservationError && error.refusal)) throw error;
    }
    return { ms: performance.now() - began, accepted: plan.get(asked.id) !== undefined };
  };
  for (let count = 0; count < RESERVATIONS; ) if (timed(request(`held-${count}`, "greedy")).accepted) count++;
  return Array.from({ length: PROBES }, () => {
    const { ms, accepted } = timed(request("probe", scenario.agent));
    if (accepted) plan.delete("probe");
    return ms;
  });
}

export const suite: Suite = {
  engines: ["heddle"],
  async run({ runs, signal }) {
    const built: typeof Reservations = await import(pathToFileURL(join(ROOT, "dist", "reservations.js")).href);
    const results = [BASE, LONG, FINE, DENSE, AVERAGED, ALIGNED].map((scenario) => {
      signal.throwIfAborted();
      const times = Array.from({ length: runs }, () => admissionTimes(built, scenario)).flat();
      times.sort((a, b) => a - b);
      const quantile = (share: number) => times[Math.floor(times.length * share)] ?? Number.NaN;
      return { scenario, medianMs: quantile(0.5), p99Ms: quantile(0.99) };
    });
    const median = (wanted: Scenario) => results.find(({ scenario }) => scenario === wanted)?.medianMs ?? Number.NaN;
    return {
      markdown: [
        table(
          ["Admission into 10,000 reservations", "Median, ms", "99th percentile, ms"],
          results.map(({ scenario, medianMs, p99Ms }) => [scenario.title, figure(medianMs, 3), figure(p99Ms, 3)]),
        ),
        ratioTable([
          { title: "Greedy median / 1 ms", value: median(BASE), target: { atMost: 1 } },
          { title: "Greedy median, one user over one day / 1 ms", value: median(DENSE), target: { atMost: 1 } },
          { title: "300-day windows / 6-hour windows", value: median(LONG) / median(BASE) },
          { title: "1 ms steps / 1 s steps", value: median(FINE) / median(BASE) },
        ]),
      ],
      versions: ["Heddle alone, in the benchmark's own process"],
      disagreements: [],
      raw: results,
    };
  },
};
