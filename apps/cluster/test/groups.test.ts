import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { CLI, startCluster } from "./cluster-process.js";

const cluster = await startCluster();
afterAll(() => cluster.stop());
const example = (name) => fileURLToPath(new URL(`../../../examples/${name}.ts`, import.meta.url));

function file(name, text) {
  const path = join(cluster.env.TMPDIR, name);
  writeFileSync(path, text);
  return path;
}

/** With `kill`, member 1 is killed as soon as the first checkpoint has been saved. */
async function run(script, args = [], kill = false) {
  const child = spawn(process.execPath, [CLI, "run", script, "--cluster", cluster.url, "--", ...args], {
    env: cluster.env,
  });
  let [stdout, stderr, armed] = ["", "", kill];
  child.stdout.on("data", (chunk) => (stdout += chunk));
  child.stderr.on("data", (chunk) => {
    stderr += chunk;
    const pid = /member 1 \(process (\d+)\)/.exec(stderr)?.[1];
    if (armed && pid && stderr.includes(" saved")) armed = !process.kill(Number(pid), "SIGKILL");
  });
  const [code] = await once(child, "close");
  expect(code, stderr).toBe(0);
  if (kill) expect(stderr).toMatch(/lost member 1.*starts again[\s\S]*member 1 .* from iteration [1-9]/);
  return JSON.parse(stdout);
}

const ITERATIONS = 600;
const noise = fc
  .sample(fc.noBias(fc.integer({ min: -1000, max: 1000 })), { seed: 1, numRuns: 18_000 })
  .map((n) => n / 1000);
const close = (numbers) => numbers.map((x) => expect.closeTo(x, 8));
const mean = (rows, of) => rows.reduce((total, row) => total + of(row), 0) / rows.length;

test(
  "k-means matches a single process, with and without a killed member",
  { tags: "slow" },
  async () => {
    const points = Array.from({ length: 6000 }, (_, i) => [(i % 3) + noise[2 * i], (i % 2) + noise[2 * i + 1]]);
    let centres = points.slice(0, 3);
    for (let done = 0; done < ITERATIONS; done++) {
      const clusters = centres.map(() => []);
      for (const [x, y] of points) {
        const distances = centres.map(([cx, cy]) => (cx - x) ** 2 + (cy - y) ** 2);
        clusters[distances.indexOf(Math.min(...distances))].push([x, y]);
      }
      centres = clusters.map((rows) => [mean(rows, ([x]) => x), mean(rows, ([, y]) => y)]);
    }
    const args = [file("points.csv", `x,y\n${points.join("\n")}\n`), "3", String(ITERATIONS)];
    for (const kill of [false, true]) expect(await run(example("k-means"), args, kill)).toEqual(centres.map(close));
  },
  120_000,
);

test("logistic regression matches a single process, with and without a killed member", {
  tags: "slow",
  timeout: 120_000,
}, async () => {
  const rows = Array.from({ length: 6000 }, (_, i) => noise.slice(3 * i, 3 * i + 3)).map(([a, b, c]) => [
    a,
    b,
    Number(2 * a - b + c > 0.2),
  ]);
  let [w0, wa, wb] = [0, 0, 0];
  for (let done = 0; done < ITERATIONS; done++) {
    const error = ([a, b, label]) => 1 / (1 + Math.exp(-(w0 + wa * a + wb * b))) - label;
    [w0, wa, wb] = [
      w0 - mean(rows, error),
      wa - mean(rows, (row) => error(row) * row[0]),
      wb - mean(rows, (row) => error(row) * row[1]),
    ];
  }
  const args = [file("labelled.csv", `a,b,label\n${rows.join("\n")}\n`), String(ITERATIONS)];
  for (const kill of [false, true]) {
    const { intercept, weights } = await run(example("logistic-regression"), args, kill);
    expect([intercept, weights.a, weights.b]).toEqual(close([w0, wa, wb]));
  }
});

test("a group runs on a manager alone or beside a context that holds it all, and one too large is refused", async () => {
  const script = `
    import { connect, runGroup, sum } from "heddle";
    const total = (size: number) => runGroup({ size }, (group) => group.allReduce(1, sum)).catch((error) => error.code);
    const alone = [await total(2), await total(3)];
    const ctx = await connect();
    await ctx.range(0, 10).count();
    console.log(JSON.stringify([...alone, await total(2), await total(3), await ctx.range(0, 10).count()]));`;
  expect(await run(file("job.ts", script))).toEqual([[2, 2], "GROUP_TOO_LARGE", [2, 2], "GROUP_TOO_LARGE", 10]);
});
