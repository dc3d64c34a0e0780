import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { sandbox } from "./cluster-process.js";

test("a worker that is killed while it starts a container leaves no scratch folder", async ({ onTestFinished }) => {
  const { env, remove } = sandbox();
  onTestFinished(remove);
  const script = `
    import { startContainer } from "../src/worker/container-process.ts";
    import { Reaper } from "../src/worker/reaper.ts";
    const reaper = new Reaper(new URL("../dist/reaper.entry.js", import.meta.url));
    startContainer({ prepare: () => process.kill(process.pid, "SIGKILL") }, { reaper, devices: {} });`;
  const args = ["--import=tsx", "--input-type=module", "-e", script];
  expect(spawnSync(process.execPath, args, { cwd: import.meta.dirname, env }).signal).toBe("SIGKILL");
  const folders = () => readdirSync(env.TMPDIR).filter((name) => name.startsWith("heddle-"));
  await expect.poll(folders, { timeout: 30_000 }).toEqual([]);
});
