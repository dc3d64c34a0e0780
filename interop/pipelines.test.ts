import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { connect } from "../packages/datasets/dist/index.js";
import { folder } from "../packages/datasets/test/workspace.js";
import { NAMES, pipelines, runOnHeddle } from "./spark/pipelines.js";
import { sparkJars } from "./tools.js";

const run = promisify(execFile);

async function runOnSpark(cases) {
  const home = folder();
  const jars = sparkJars();
  const source = fileURLToPath(new URL("spark/Pipelines.java", import.meta.url));
  await run("javac", ["-proc:none", "-cp", jars, "-d", home, source]);
  writeFileSync(join(home, "cases.json"), JSON.stringify(cases));
  const opened = ["sun.nio.ch", "java.nio", "java.lang.invoke", "java.util"];
  const flags = [
    ...opened.map((name) => `--add-opens=java.base/${name}=ALL-UNNAMED`),
    "-XX:TieredStopAtLevel=1",
    "-XX:+UseSerialGC",
    `-Djava.io.tmpdir=${home}`,
  ];
  await run("java", [...flags, "-cp", `${home}:${jars}`, "Pipelines", "cases.json", "results.json"], {
    cwd: home,
    env: { ...process.env, SPARK_LOCAL_IP: "127.0.0.1" },
    timeout: 280_000,
  });
  return JSON.parse(readFileSync(join(home, "results.json"), "utf8"));
}

test("200 seeded pipelines give Spark's results", { timeout: 300_000 }, async () => {
  const cases = fc.sample(pipelines, { seed: 1, numRuns: 200, unbiased: true });
  const used = cases.flatMap(({ steps, actions }) => [...steps, ...actions].map(({ name }) => name));
  expect(new Set(used)).toEqual(new Set(NAMES));

  const expected = await runOnSpark(cases);
  const ctx = await connect({ cluster: "local", executors: 2 });
  onTestFinished(() => ctx.close());
  for (const [index, pipeline] of cases.entries()) {
    expect.soft(await runOnHeddle(ctx, pipeline), JSON.stringify(pipeline)).toEqual(expected[index]);
  }
});
