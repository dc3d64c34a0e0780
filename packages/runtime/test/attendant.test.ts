import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";

test("an executor that is stuck in a task ends if its driver dies before its second thread has dialled", async () => {
  const dying = createServer((socket) => socket.resetAndDestroy()).listen(0, "127.0.0.1");
  await once(dying, "listening");
  const scratch = mkdtempSync(join(tmpdir(), "heddle-test-"));
  const ticket = { driverUrl: `ws://127.0.0.1:${dying.address().port}`, id: "1", token: "secret" };
  const code = `
    new (require("node:worker_threads").Worker)(new URL(process.argv[1]), { workerData: JSON.parse(process.argv[2]) });
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 30_000);`;
  const attendant = new URL("../dist/attendant.entry.js", import.meta.url).href;
  const args = ["-e", code, attendant, JSON.stringify({ ticket, scratch })];
  const executor = spawn(process.execPath, args, { detached: true, stdio: ["ignore", "ignore", "pipe"] });
  onTestFinished(() => {
    executor.kill("SIGKILL");
    dying.close();
    rmSync(scratch, { recursive: true, force: true });
  });
  // It led to the driver.
  executor.stderr.destroy();
  expect([await once(executor, "exit"), existsSync(scratch)]).toEqual([[null, "SIGKILL"], false]);
});
