import { type Caller, type State, scheduleReport, visibleSchedules } from "@heddle/manager";
import { Counter, Gauge, type Registry } from "prom-client";

/** Adds the series of the schedules that a caller may see. Counters start at 0, so that a first miss is an increase. */
export function measureSchedules(registry: Registry, state: State, caller: Caller): Registry {
  const named = (name: string, help: string, ...more: string[]) => ({
    name: `heddle_schedule_${name}`,
    help,
    labelNames: ["schedule", "name", "user", ...more],
    registers: [registry],
  });
  const runs = new Counter(named("runs_total", "A schedule's slots, by what became of them.", "status"));
  const lateRuns = new Counter(named("late_runs_total", "Runs that were under way at their deadline."));
  const successes = new Gauge(named("last_success_timestamp_seconds", "When a run last succeeded; 0 if none has."));
  const risks = new Gauge(named("at_risk", "1 if a schedule is held, or the room of its next run is not guaranteed."));
  for (const record of visibleSchedules(state, caller)) {
    const { id, name, user, counts, lastSuccessTime = 0, held, upcoming } = scheduleReport(state, record, Date.now());
    const labels = { schedule: id, name, user };
    const { late, ...endings } = counts;
    for (const [status, count] of Object.entries(endings)) runs.inc({ ...labels, status }, count);
    lateRuns.inc(labels, late);
    successes.set(labels, lastSuccessTime / 1000);
    risks.set(labels, held || upcoming[0]?.problem ? 1 : 0);
  }
  return registry;
}
