import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Resource } from "@heddle/resources";
import type { ContainerExit } from "../manager/history.js";
import type { Stream } from "./log-store.js";

const STDERR_TAIL_BYTES = 16 * 1024;
/** How long to wait for output from a descendant that left the process group and still holds the pipes. */
const DRAIN_MS = 1000;

/** What a container runs, and what its end means. */
export interface ContainerProgram {
  command(resource: Resource): { command: string; args: string[] };
  explainExit(exit: { code: number | null; signal: string | null }, stderrTail: string): ContainerExit;
}

export interface ContainerSpec {
  readonly resource: Resource;
  readonly env: NodeJS.ProcessEnv;
  readonly output: Readonly<Record<Stream, (chunk: Buffer) => void>>;
  warn(message: string): void;
}

export interface ContainerProcess {
  /** Undefined if it could not be started. */
  readonly pid: number | undefined;
  /** Resolves, never rejects, once its processes and its scratch folder are gone. */
  readonly ended: Promise<ContainerExit>;
  kill(): void;
}

/** Starts a container in a process group and a scratch folder of its own. */
export function startContainer(program: ContainerProgram, spec: ContainerSpec): ContainerProcess {
  let scratch: string | undefined;
  let child: ChildProcessWithoutNullStreams | undefined;
  let released = false;

  async function run(): Promise<ContainerExit> {
    scratch = mkdtempSync(join(resolve(tmpdir()), "heddle-container-"));
    const { command, args } = program.command(spec.resource);
    // Standard input stays open and silent: its end tells the container that this worker has died.
    child = spawn(command, args, {
      detached: true,
      cwd: scratch,
      env: { ...spec.env, HEDDLE_EXECUTOR_SCRATCH: scratch },
    });
    await once(child, "spawn");
    const { code, signal, stderrTail } = await supervise(child, spec.output);
    // One that was already dying when it was killed keeps its own reason.
    return released && signal === "SIGKILL"
      ? { reason: "released", message: "" }
      : program.explainExit({ code, signal }, stderrTail);
  }

  async function removeScratch(): Promise<void> {
    if (scratch === undefined) return;
    await rm(scratch, { recursive: true, force: true, maxRetries: 5 }).catch((error) =>
      spec.warn(`Cannot delete the scratch folder ${scratch} (${error}).`),
    );
  }

  const ended = run().catch(launchFailure).finally(removeScratch);

  return {
    pid: child?.pid,
    ended,
    kill() {
      if (!child || child.exitCode !== null || child.signalCode !== null) return;
      released = true;
      killGroup(child);
    },
  };
}

function launchFailure({ code, message }: NodeJS.ErrnoException): ContainerExit {
  // Node's message about a bad argument quotes it, and the environment holds a secret.
  const cause = code === "ERR_INVALID_ARG_VALUE" ? "its environment or command is not valid" : message;
  return { reason: "launch-failed", message: `its worker could not start it: ${cause}` };
}

async function supervise(child: ChildProcessWithoutNullStreams, output: ContainerSpec["output"]) {
  let tail = Buffer.alloc(0);
  child.stdout.on("data", output.stdout);
  child.stderr.on("data", (chunk: Buffer) => {
    output.stderr(chunk);
    tail = Buffer.concat([tail, chunk]).subarray(-STDERR_TAIL_BYTES);
  });
  const closed = once(child, "close");
  await once(child, "exit");
  killGroup(child);
  await Promise.race([closed, sleep(DRAIN_MS, undefined, { ref: false })]);
  for (const pipe of [child.stdin, child.stdout, child.stderr]) pipe.destroy();
  return { code: child.exitCode, signal: child.signalCode, stderrTail: tail.toString() };
}

function killGroup({ pid }: ChildProcessWithoutNullStreams): void {
  try {
    if (pid !== undefined) process.kill(-pid, "SIGKILL");
  } catch {
    // The group is already empty.
  }
}
