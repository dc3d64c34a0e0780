import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, openSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { vi } from "vitest";

/** The servers of one test file, and the folder that they work in. */
export class Daemons {
  readonly folder = mkdtempSync(join(tmpdir(), "heddle-test-"));
  readonly #running: { log: string; child: ChildProcess; gone: Promise<unknown> }[] = [];

  start(program: string, args: readonly string[]): void {
    const log = join(this.folder, `${basename(program)}.log`);
    const output = openSync(log, "a");
    const child = spawn(program, args, { cwd: this.folder, stdio: ["ignore", output, output] });
    this.#running.push({ log, child, gone: once(child, "exit") });
  }

  /** Waits for `check` to stop throwing, and shows the logs if it never does. */
  async ready(check: () => unknown): Promise<void> {
    await vi.waitFor(check, { timeout: 90_000, interval: 100 }).catch((cause) => {
      const logs = this.#running.map(({ log }) => `${log}:\n${readFileSync(log, "utf8").slice(-2000)}`);
      throw new Error(`The servers did not start.\n${logs.join("\n")}`, { cause });
    });
  }

  async stop(): Promise<void> {
    for (const { child } of this.#running) child.kill("SIGKILL");
    await Promise.all(this.#running.map(({ gone }) => gone));
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
