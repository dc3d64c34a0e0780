// One story on a real cluster: a job borrows all of it, a deadline job takes its share back, and the run is replayed.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { styleText } from "node:util";

const inRepository = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const cwd = mkdtempSync(join(tmpdir(), "heddle-demo-"));
const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("HEDDLE_"));
const env = { ...Object.fromEntries(inherited), HEDDLE_STATE: join(cwd, "state") };
const stopping = new AbortController();
const closings = [];

const say = (words) => console.log(`\n${styleText("bold", words)}`);

/** `done` rejects if the command fails. With `shown`, the command is printed first, followed by that. */
function heddle(line, { stdout = "inherit", shown = "" } = {}) {
  stopping.signal.throwIfAborted();
  if (shown !== false) console.log(`$ heddle ${line}${shown}`);
  const child = spawn(process.execPath, [inRepository("dist/cli.js"), ...line.split(" ")], {
    cwd,
    env,
    stdio: ["ignore", stdout, "inherit"],
  });
  const stop = () => child.kill();
  stopping.signal.addEventListener("abort", stop);
  const closed = once(child, "close").finally(() => stopping.signal.removeEventListener("abort", stop));
  closings.push(closed);
  const done = closed.then(([code]) => (code === 0 ? undefined : Promise.reject(new Error(`heddle ${line} failed.`))));
  // A command in the background is awaited later, or never if the demo stops first.
  done.catch(() => {});
  return { child, done };
}

async function outputOf(line, shown) {
  const { child, done } = heddle(line, { stdout: "pipe", shown });
  return (await Promise.all([text(child.stdout), done]))[0];
}

function writeInputs() {
  cpSync(inRepository("examples/demo"), cwd, { recursive: true });
  cpSync(inRepository("examples/k-means.ts"), join(cwd, "k-means.ts"));
  cpSync(inRepository("LICENSE"), join(cwd, "LICENSE"));
  // Points on circles round (0, 0), (10, 20) and (20, 40).
  const points = Array.from(
    { length: 30_000 },
    (_, n) => `${10 * (n % 3) + Math.cos(n)},${20 * (n % 3) + Math.sin(n)}`,
  );
  writeFileSync(join(cwd, "points.csv"), `x,y\n${points.join("\n")}\n`);
}

async function story() {
  say("1. Two teams share a cluster. What does their queue file give each?");
  await heddle("capacity explain shared.yaml --resources memory=4Gi,vcores=4").done;

  say("2. A job of adhoc's finds the cluster idle, and borrows all of it.");
  const up = heddle("up --config shared.yaml --worker-resources memory=2Gi,vcores=2 --port 0", {
    stdout: "pipe",
    shown: " &",
  });
  const [banner] = await Promise.race([once(createInterface(up.child.stdout), "line"), up.done]);
  console.log(banner);
  env.HEDDLE_CLUSTER = /http:\/\/[\d.:]+/.exec(banner)?.[0];
  const count = outputOf("run slow-count.ts --queue adhoc --executors 4 -- LICENSE", " > counts.txt &");
  const isFull = async () => /"runningContainers": ?4/.test(await outputOf("apps --json", false));
  const ended = count.then(() => true);
  while (!(await Promise.race([ended, isFull()]))) await pause(200);
  await heddle("queues").done;

  say("3. A job of etl's has a deadline. It reserves its half, gets it back, and trains by allreduce over a dataset.");
  await heddle("run k-means.ts --queue etl --executors 2 --duration 30s --deadline +2m -- points.csv 3 10").done;

  say("4. The first job gave two executors back, and still finishes.");
  console.log(`$ wait; cat counts.txt\n${(await count).trimEnd()}`);
  await heddle("apps").done;

  say("5. What if adhoc could not borrow? The simulator replays the run under both files.");
  writeFileSync(join(cwd, "run.json"), await outputOf("snapshot", " > run.json"));
  await heddle("simulate workload run.json --config shared.yaml --config fenced.yaml").done;
}

for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => stopping.abort());
try {
  writeInputs();
  await story();
} catch (error) {
  if (!stopping.signal.aborted) console.error(error.message);
  process.exitCode = 1;
} finally {
  stopping.abort();
  await Promise.allSettled(closings);
  rmSync(cwd, { recursive: true, force: true });
}
