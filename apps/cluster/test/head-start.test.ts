import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { project, until } from "./job-process.js";

/** An orphan may stay a zombie for seconds. */
function hasEnded(pid) {
  try {
    return /\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return true;
  }
}

/** Runs a script that first prints the children it has before it connects. JavaScript, so that none is esbuild. */
async function run(body) {
  const { run, tmp } = project({
    "job.mjs": `
      import { readFileSync } from "node:fs";
      import { connect } from "heddle";
      console.log(readFileSync("/proc/self/task/" + process.pid + "/children", "utf8").trim());
      const printExecutor = async (options) =>
        console.log(await (await connect(options)).range(0, 1).map(() => String(process.pid)).first());
      ${body}`,
  });
  const { stdout, ...ending } = await run("job.mjs", "--executors", "1");
  const [early, executor] = stdout.split("\n").map(Number);
  expect(early).toBeGreaterThan(0);
  await until(() => hasEnded(early));
  expect(readdirSync(tmp)).toEqual([]);
  return { ...ending, early, executor };
}

describe.runIf(process.platform === "linux")("an executor that was started before the script", () => {
  test("is the one that connect() gets", async () => {
    const { early, executor, stderr } = await run("await printExecutor()");
    expect([executor, stderr]).toEqual([early, ""]);
  });

  async function isReplaced(body) {
    const { early, executor, stderr } = await run(body);
    expect([executor > 0, executor === early, stderr]).toEqual([true, false, ""]);
  }

  test("is replaced if the script changes its environment", () =>
    isReplaced(`process.env.LOADED_FROM_A_FILE = "1"; await printExecutor()`));

  test.for([
    ["asks for other memory", `await printExecutor({ executorMemory: "256Mi" })`],
    ["changes its umask", "process.umask(process.umask() ^ 0o004); await printExecutor()"],
    ["runs inline", `await printExecutor({ cluster: "inline" })`],
  ])("is replaced if the script %s", { tags: "slow" }, ([, body]) => isReplaced(body));

  test("is replaced if it has died", { tags: "slow" }, () =>
    isReplaced(`
      process.kill(parseInt(readFileSync("/proc/self/task/" + process.pid + "/children", "utf8")), "SIGKILL");
      await printExecutor()`),
  );

  test.for([
    ["never connects", "", { code: 0, stderr: "" }],
    ["fails", "throw new Error('no luck')", { code: 1 }],
    ["is killed", "process.kill(process.pid, 'SIGKILL')", { signal: "SIGKILL" }],
  ])("ends with a script that %s", async ([, body, ending]) => {
    expect(await run(body)).toMatchObject(ending);
  });
});
