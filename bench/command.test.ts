import { existsSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { describe, expect, it } from "vitest";
import { runCommand } from "./harness/command.js";

const run = (script, options) =>
  runCommand([process.execPath, "-e", script], { scratch: tmpdir(), signal: new AbortController().signal, ...options });

const isRunning = (pid) => existsSync(`/proc/${pid}`) && !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));

const startChild = (script, options = {}) =>
  `require("child_process").spawn(process.execPath, ["-e", ${JSON.stringify(script)}], ${JSON.stringify({ stdio: "inherit", ...options })})`;

const LINGER = "console.log(process.pid); setInterval(() => {}, 1000);";

describe.runIf(process.platform === "linux")("a measured command", () => {
  it("sums memory and CPU over its descendants", async () => {
    const work = `
      globalThis.held = Buffer.alloc(200 * 2 ** 20, 1);
      const { user } = process.cpuUsage();
      while (process.cpuUsage().user < user + 300_000);
      ${LINGER}`;
    // Both workers hold their memory until the harness, which samples on the same event loop, has had a few turns.
    const pids = [];
    const onLine = (pid) => pids.push(pid) === 2 && setTimeout(() => pids.map((id) => process.kill(Number(id))), 300);
    const { peakMib, cpuSeconds } = await run(`${startChild(work)}; ${startChild(startChild(work))}`, { onLine });
    expect(peakMib).toBeGreaterThan(400);
    expect(peakMib).toBeLessThan(800);
    expect(cpuSeconds).toBeGreaterThan(0.55);
  });

  it("leaves no orphan behind", async () => {
    const { lines } = await run(
      `const child = ${startChild("setInterval(() => {}, 1000)")}; child.unref(); console.log(child.pid)`,
    );
    expect(lines).toHaveLength(1);
    expect(isRunning(lines[0].text)).toBe(false);
  });

  it("ends a descendant in another session when interrupted", async () => {
    const interruption = new AbortController();
    const onLine = (pid) => interruption.abort(pid);
    const running = run(startChild(LINGER, { detached: true }), { signal: interruption.signal, onLine });
    await expect(running).rejects.toMatch(/^\d+$/);
    expect(isRunning(interruption.signal.reason)).toBe(false);
  });

  it("fails with the command's own complaint", async () => {
    await expect(run("console.error('no', 'luck'); process.exit(3)")).rejects.toThrow("exit code 3:\nno luck");
  });
});
