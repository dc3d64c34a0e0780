import { subscribe } from "node:diagnostics_channel";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { HeddleError } from "@heddle/base";

const TOTALS = ["shuffledRecords", "shuffledBytes", "spilledBytes", "retries", "speculativeCopies"] as const;

/** What a context of `@heddle/datasets` publishes when it opens, and again when it closes. */
interface ContextReport {
  toJSON(): {
    readonly counters: Readonly<Record<string, number>>;
    readonly stages: readonly Record<(typeof TOTALS)[number], number>[];
  };
}

const describeError = (error: unknown) =>
  error instanceof Error
    ? { code: "code" in error ? String(error.code) : undefined, message: error.message }
    : { message: String(error) };

/**
 * Keeps a report of this process's jobs in `file`, and returns the function to tell of the error that ends it. It is
 * first written now, so that a bad path is found before the work, and a killed job cannot leave yesterday's success.
 */
export function keepReport(file: string, job: string): (error: unknown) => void {
  const path = resolve(file);
  const startedAt = new Date();
  const contexts = new Set<ContextReport>();
  let error: ReturnType<typeof describeError> | undefined;

  function write(status: "unfinished" | "succeeded" | "failed"): HeddleError | undefined {
    const reports = [...contexts].map((context) => context.toJSON());
    const stages = reports.flatMap((report) => report.stages);
    const totals: Record<string, number> = { skippedRecords: 0, guardedValues: 0 };
    for (const name of TOTALS) totals[name] = stages.reduce((total, stage) => total + stage[name], 0);
    for (const [name, count] of reports.flatMap(({ counters }) => Object.entries(counters)))
      totals[name] = (totals[name] ?? 0) + count;
    const durationMs = Date.now() - startedAt.getTime();
    const report = { version: 1, job, status, error, startedAt, durationMs, totals, stages };
    try {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, `${JSON.stringify(report, null, 2)}\n`);
      return undefined;
    } catch (cause) {
      const message = `Cannot write the report to ${path} (${describeError(cause).message}). Give --report another path.`;
      return new HeddleError("REPORT_WRITE_FAILED", message);
    }
  }

  const refusal = write("unfinished");
  if (refusal) throw refusal;
  subscribe("heddle:report", (context) => {
    contexts.add(context as ContextReport);
    // A signal closes the contexts, and then ends the process with no exit event.
    write("unfinished");
  });
  process.on("exit", (code) => {
    const failure = write(code === 0 ? "succeeded" : "failed");
    if (!failure) return;
    console.error(`heddle: ${failure.message} [${failure.code}]`);
    process.exitCode ||= 1;
  });
  return (thrown) => {
    error = describeError(thrown);
  };
}
