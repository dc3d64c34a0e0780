import { type ChildProcessByStdio, spawn } from "node:child_process";
import type { Socket } from "node:net";
import type { Writable } from "node:stream";
import { fileURLToPath } from "node:url";

/** Tells a small process of its own what would have to be cleared away if this worker were killed. */
export class Reaper {
  readonly #pids = new Map<string, number>();
  #child: ChildProcessByStdio<Writable, null, null> | undefined;

  constructor(private readonly entry: URL) {}

  /** `pid` is 0 until the container has a process. */
  watch(scratch: string, pid = 0): void {
    this.#pids.set(scratch, pid);
    if (this.#child) this.#tell(scratch, pid);
    else this.#start();
  }

  forget(scratch: string): void {
    if (this.#pids.delete(scratch)) this.#tell(scratch, null);
  }

  close(): void {
    this.#child?.stdin.end();
  }

  #start(): void {
    const args = [fileURLToPath(this.entry)];
    const child = spawn(process.execPath, args, { detached: true, env: {}, stdio: ["pipe", "ignore", "ignore"] });
    // If it dies, the next container starts another.
    for (const event of ["error", "exit"]) child.on(event, () => (this.#child = undefined));
    child.unref();
    (child.stdin as Socket).on("error", () => {}).unref();
    this.#child = child;
    for (const [scratch, pid] of this.#pids) this.#tell(scratch, pid);
  }

  #tell(scratch: string, pid: number | null): void {
    this.#child?.stdin.write(`${JSON.stringify([scratch, pid])}\n`);
  }
}
