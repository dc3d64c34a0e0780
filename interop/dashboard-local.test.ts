// The page of a local run: live with --ui, and as a file with --report.
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { project, until } from "../apps/cluster/test/job-process.js";
import { panel, shows, startBrowser } from "./browser.js";

const HTML = `</script><!--<script><img src=x onerror=alert(1)> $& $'`;
const PRELUDE = `import { existsSync, writeFileSync } from "node:fs";
  import { connect } from "heddle";
  const folder = process.cwd();
  function holdUntil(gate) {
    writeFileSync(folder + "/holding", "");
    while (!existsSync(folder + "/" + gate)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
  }
  const ctx = await connect({ executors: 1 });`;

const open = await startBrowser();
const linkOf = ({ output }) => until(() => /page is at (\S+)\n/.exec(output.stderr)?.[1]);
const openReport = (root) => open(pathToFileURL(join(root, "job.html")).href, { offline: true });

test("--ui follows a run, opens while the script computes, and keeps the final state", async () => {
  const { root, start } = project({
    "job.ts": `${PRELUDE}
      await ctx.range(0, 4, { partitions: 4 })
        .map((n) => { if (n === 3) holdUntil("task"); return [n % 2, n]; })
        .reduceByKey((a, b) => a + b, { partitions: 2 }).collect();
      holdUntil("driver");
      await ctx.range(0, 1, { partitions: 1 }).count();`,
  });
  const job = start(["run", "job.ts", "--ui"]);
  const link = await linkOf(job);
  const page = await open(link);
  await shows(panel(page, "Stages"), /Stage 1 RUNNING range → map → reduceByKey 3 \/ 4/, "Stage 2 WAITING");
  expect(page.url()).not.toContain("secret");

  writeFileSync(join(root, "task"), "");
  await shows(panel(page, "Stages"), "Stage 2 DONE");
  await page.reload();
  await shows(page.locator("body"), "Live", "job.ts RUNNING", "6 of 6");
  const stranger = await open(new URL(link).origin);
  await shows(stranger.getByRole("main"), /^This page needs the whole link that heddle run printed\.$/);

  writeFileSync(join(root, "driver"), "");
  expect(await job.ended).toMatchObject({ code: 0, stdout: "" });
  await shows(page.locator("body"), "The run has ended, and this is its final state", "job.ts SUCCEEDED", "7 of 7");
});

test("an interrupted run says so, on its open page and in its file", async () => {
  const { root, start } = project({
    "job.ts": `${PRELUDE} await ctx.range(0, 2, { partitions: 2 }).foreach((n) => n && holdUntil("never"));`,
  });
  const job = start(["run", "job.ts", "--ui", "--report", "job.html"]);
  const live = await open(await linkOf(job));
  await until(() => existsSync(join(root, "holding")));
  await shows(live.getByRole("main"), "1 of 2");
  job.child.kill("SIGINT");
  expect(await job.ended).toMatchObject({ signal: "SIGINT" });
  for (const page of [live, await openReport(root)])
    await shows(page.locator("body"), "it was interrupted", "job.ts UNFINISHED", "1 of 2", "Stage 1 STOPPED");
});

test("a report explains a failure in the second of two contexts, with no network, and all of it as text", async () => {
  const { root, run } = project({
    "rows.txt": `${HTML}\n`,
    "job.ts": `${PRELUDE}
      await ctx.range(0, 4, { partitions: 2 }).map((n) => [n % 2, n]).reduceByKey((a, b) => a + b).collect();
      await ctx.close();
      const second = await connect({ executors: 1 });
      await second.textFile("rows.txt").map((row) => { throw new Error("Bad row: " + row); }).collect();`,
  });
  expect(await run("job.ts", "--report", "job.html")).toMatchObject({ code: 1 });
  const page = await openReport(root);
  await shows(page.getByRole("main"), "job.ts FAILED", "Contexts 2", `Why it ended Error: Bad row: ${HTML}`);
  await shows(panel(page, "Failures"), HTML, "on executor 2.1", "job.ts:12:", 'new Error("Bad row: " + row)');
  await shows(panel(page, "Stages"), "Stage 1 DONE", "Stage 2 DONE", "Stage 3 FAILED");
  await shows(panel(page, "Tasks"), "Executor 1.1", "Executor 2.1");
  expect(await page.locator("main img, main script").count()).toBe(0);
  await page.getByRole("button", { name: /^Stage 3/ }).click();
  expect(await panel(page, "Tasks of stage 3").locator("[data-state]").count()).toBe(4);
});
