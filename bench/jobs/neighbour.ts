// One of the jobs that the `sharing` suite runs beside each other. It prints a line once it is what its name says.
import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "heddle";

const [role, ...numbers] = process.argv.slice(2);
const [tasks = 0, taskMs = 0] = numbers.map(Number);
const ctx = await connect();

// Tasks wait rather than compute, so that a machine with few cores shows what the scheduler does.
const waits = (count: number) =>
  ctx.range(0, count, { partitions: count }).map((n) => {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, taskMs);
    return n;
  });
const small = () =>
  ctx
    .range(0, 1000)
    .map((n) => [n % 10, n] as const)
    .reduceByKey((a, b) => a + b)
    .count();

async function timeOf(action: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await action();
  return (performance.now() - started) / 1000;
}

async function holdTwoExecutors(): Promise<void> {
  const pids = ctx.range(0, 16).map(() => process.pid);
  for (const seen = new Set(); seen.size < 2; await sleep(10)) for (const pid of await pids.collect()) seen.add(pid);
}

if (role === "small") await small();
else if (role === "growing") {
  await ctx.range(0, 1).count();
  console.log("ready");
  console.log(await timeOf(() => waits(tasks).count()));
} else {
  await holdTwoExecutors();
  await small();
  if (role === "actions") {
    const alone = await timeOf(small);
    const long = waits(tasks).count();
    await sleep(1.5 * taskMs);
    console.log(JSON.stringify([alone, await timeOf(small)]));
    await long;
  } else {
    console.log("ready");
    await (role === "idle" ? sleep(3_600_000) : waits(tasks).count());
  }
}
await ctx.close();
