// The metrics of named jobs. Prometheus keeps the label `job` for itself, so theirs is `name`.
import { type Caller, mayManage, type NamedJob, type State } from "@heddle/manager";
import { heading, quoted } from "./queue-series.js";

const seconds = (time: number | undefined) => time && time / 1000;

const MEASURES: readonly (readonly [name: string, help: string, measure: (job: NamedJob) => number | undefined])[] = [
  ["last_run_failed", "1 if the last run of a name failed or was killed.", (job) => Number(job.hasFailed)],
  ["last_success_timestamp_seconds", "When a run of a name last succeeded.", (job) => seconds(job.succeededAt)],
  ["last_failure_timestamp_seconds", "When one last failed or was killed.", (job) => seconds(job.failedAt)],
];

/** In Prometheus's text format, a user at a time. A read-only token is a monitor's, and gets every user's. */
export function* jobSeries({ past, scheduler }: State, caller: Caller): Generator<string> {
  const seen: { user: string; jobs: NamedJob[] }[] = [];
  for (const { user, jobs } of past.jobs.all()) {
    const isSeen = ({ queue }: NamedJob) =>
      caller.role === "read-only" || mayManage(caller, { user, queue }, scheduler.config);
    seen.push({ user, jobs: jobs.filter(isSeen) });
    yield "";
  }
  for (const [name, help, measure] of MEASURES) {
    yield heading(`heddle_job_${name}`, help);
    for (const { user, jobs } of seen) {
      const lines = jobs.map((job) => {
        const value = measure(job);
        return value === undefined
          ? ""
          : `heddle_job_${name}{user=${quoted(user)},name=${quoted(job.name)}} ${value}\n`;
      });
      yield lines.join("");
    }
  }
}
