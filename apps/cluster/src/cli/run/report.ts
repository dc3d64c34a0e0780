import { subscribe } from "node:diagnostics_channel";
import { writeFileSync } from "node:fs";
import { ReportFile } from "./report-file.js";

const TOTALS = ["shuffledRecords", "shuffledBytes", "spilledBytes", "retries", "speculativeCopies"] as const;

/** What a context of `@heddle/datasets` publishes when it opens, and again when it closes. */
interface ContextReport {
  toJSON(): {
    readonly counters: Readonly<Record<string, number>>;
    readonly stages: readonly Record<(typeof TOTALS)[number], number>[];
    readonly reuse: readonly object[];
  };
}

const describeError = (error: unknown) =>
  error instanceof Error
    ? { code: "code" in error ? String(error.code) : undefined, message: error.message }
    : { message: String(error) };

/** Keeps a JSON report of this process's jobs in `file`, and returns the function to tell of the error that ends it. */
export function keepReport(file: string, job: string): (error: unknown) => void {
  const target = new ReportFile(file, writeFileSync);
  const startedAt = new Date();
  const contexts = new Set<ContextReport>();
  let error: ReturnType<typeof describeError> | undefined;

  function textOf(status: "unfinished" | "succeeded" | "failed"): string {
    const reports = [...contexts].map((context) => context.toJSON());
    const stages = reports.flatMap((report) => report.stages);
    const totals: Record<string, number> = { skippedRecords: 0, guardedValues: 0 };
    for (const name of TOTALS) totals[name] = stages.reduce((total, stage) => total + stage[name], 0);
    for (const [name, count] of reports.flatMap(({ counters }) => Object.entries(counters)))
      totals[name] = (totals[name] ?? 0) + count;
    const durationMs = Date.now() - startedAt.getTime();
    const reuse = reports.flatMap((report) => report.reuse);
    const report = { version: 1, job, status, error, startedAt, durationMs, totals, stages, reuse };
    return `${JSON.stringify(report, null, 2)}\n`;
  }

  target.begin(textOf("unfinished"));
  subscribe("heddle:report", (context) => {
    contexts.add(context as ContextReport);
    // A signal closes the contexts, and then ends the process with no exit event.
    target.update(textOf("unfinished"));
  });
  process.on("exit", (code) => target.finish(textOf(code === 0 ? "succeeded" : "failed")));
  return (thrown) => {
    error = describeError(thrown);
  };
}
