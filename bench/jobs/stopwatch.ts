import { setTimeout as delay } from "node:timers/promises";
import { connect } from "heddle";

export type Context = Awaited<ReturnType<typeof connect>>;

const EXECUTORS = 2;

/** Runs trivial actions until every executor has taken a task, so that start-up stays out of the job's time. */
async function warmUp(ctx: Context): Promise<void> {
  const pids = ctx.range(0, 16, { partitions: 16 }).map(() => process.pid);
  const seen = new Set<number>();
  const deadline = Date.now() + 60_000;
  while (Date.now() < deadline) {
    for (const pid of await pids.collect()) seen.add(pid);
    if (seen.size >= EXECUTORS) return;
    await delay(10);
  }
  throw new Error(`Only ${seen.size} of ${EXECUTORS} executors took a task within a minute`);
}

/** A context whose executors are all up. The two variables are for those who work on Heddle's speed. */
export async function connectWarm(): Promise<Context> {
  const { BENCH_OPTIMIZE, BENCH_EXPLAIN } = process.env;
  const ctx = await connect({ optimize: BENCH_OPTIMIZE !== "false" });
  await warmUp(ctx);
  if (BENCH_EXPLAIN) (await import("./explain.js")).explainActions(ctx.range(0, 0));
  return ctx;
}

/** Prints the line that the harness reads. */
export async function timed(job: () => Promise<unknown>): Promise<void> {
  const started = performance.now();
  const result = await job();
  console.log(JSON.stringify({ seconds: (performance.now() - started) / 1000, result }));
}
