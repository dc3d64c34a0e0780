import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { resolve } from "node:path";
import type { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import type { ContainerExit } from "@heddle/manager/worker";
import { killFamily } from "@heddle/runtime";
import type { Stream } from "./log-store.js";
import type { Reaper } from "./reaper.js";

const STDERR_TAIL_BYTES = 16 * 1024;
/** How long to wait for output from a descendant that got away and still holds the pipes. */
const DRAIN_MS = 1000;
const MEBIBYTES_PER_SECOND = 16;

export interface ProcessExit {
  readonly code: number | null;
  readonly signal: string | null;
}

export interface Command {
  readonly command: string;
  readonly args: string[];
  readonly cwd: string;
  /** Added to the worker's. */
  readonly env: NodeJS.ProcessEnv;
  /** Standard input stays open and silent, so that its end tells the container that this worker has died. */
  readonly keepsInput: boolean;
}

/** What a container runs, and what its end means. */
export interface ContainerProgram {
  prepare(scratch: string): Command;
  explainExit(exit: ProcessExit, stderrTail: string): ContainerExit;
}

export interface ContainerSpec {
  readonly reaper: Reaper;
  readonly output: Readonly<Record<Stream, (chunk: Buffer) => void>>;
  warn(message: string): void;
}

export interface ContainerProcess {
  /** Undefined if it could not be started. */
  readonly pid: number | undefined;
  /** Resolves, never rejects, once its processes and its scratch folder are gone. */
  readonly ended: Promise<ContainerExit>;
  /** By default, because it was released. */
  kill(why?: ContainerExit): void;
}

/** Starts a container in a session and a scratch folder of its own. */
export function startContainer(program: ContainerProgram, spec: ContainerSpec): ContainerProcess {
  const scratch = resolve(tmpdir(), `heddle-container-${randomBytes(6).toString("hex")}`);
  let child: ChildProcessWithoutNullStreams | undefined;
  let killed: ContainerExit | undefined;

  async function run(): Promise<ContainerExit> {
    // The reaper hears of the folder before it exists, since this worker may be killed at any instant.
    spec.reaper.watch(scratch);
    mkdirSync(scratch, { mode: 0o700 });
    const { command, args, cwd, env, keepsInput } = program.prepare(scratch);
    child = spawn(command, args, { detached: true, cwd, env: { ...process.env, HEDDLE_TOKEN: undefined, ...env } });
    if (child.pid !== undefined) spec.reaper.watch(scratch, child.pid);
    if (!keepsInput) child.stdin.on("error", () => {}).end();
    await once(child, "spawn");
    const { code, signal, stderrTail } = await supervise(child, spec.output);
    // One that was already dying when it was killed keeps its own reason.
    return killed && signal === "SIGKILL" ? killed : program.explainExit({ code, signal }, stderrTail);
  }

  async function removeScratch(): Promise<void> {
    await rm(scratch, { recursive: true, force: true, maxRetries: 5 }).catch((error) =>
      spec.warn(`Cannot delete the scratch folder ${scratch} (${error}).`),
    );
    spec.reaper.forget(scratch);
  }

  const ended = run().catch(launchFailure).finally(removeScratch);

  return {
    pid: child?.pid,
    ended,
    kill(why = { reason: "released", message: "" }) {
      if (!child || child.exitCode !== null || child.signalCode !== null) return;
      killed ??= why;
      killFamily(child.pid);
    },
  };
}

function launchFailure({ code, message }: NodeJS.ErrnoException): ContainerExit {
  // Node's message about a bad argument quotes it, and the environment holds a secret.
  const cause = code === "ERR_INVALID_ARG_VALUE" ? "its environment or command is not valid" : message;
  return { reason: "launch-failed", message: `its worker could not start it: ${cause}` };
}

/** Holds back a container that floods its log, which would otherwise take the worker's core and the disk's time. */
function readSteadily(pipe: Readable, take: (chunk: Buffer) => void): void {
  let [bytes, since] = [0, performance.now()];
  pipe.on("data", (chunk: Buffer) => {
    take(chunk);
    bytes += chunk.length;
    if (bytes < 2 ** 20) return;
    const early = Math.max(0, since + 1000 / MEBIBYTES_PER_SECOND - performance.now());
    [bytes, since] = [0, performance.now() + early];
    pipe.pause();
    setTimeout(() => pipe.resume(), early);
  });
}

async function supervise(child: ChildProcessWithoutNullStreams, output: ContainerSpec["output"]) {
  let tail = Buffer.alloc(0);
  readSteadily(child.stdout, output.stdout);
  readSteadily(child.stderr, (chunk) => {
    output.stderr(chunk);
    tail = Buffer.concat([tail, chunk]).subarray(-STDERR_TAIL_BYTES);
  });
  const closed = once(child, "close");
  await once(child, "exit");
  killFamily(child.pid);
  await Promise.race([closed, sleep(DRAIN_MS, undefined, { ref: false })]);
  for (const pipe of [child.stdin, child.stdout, child.stderr]) pipe.destroy();
  return { code: child.exitCode, signal: child.signalCode, stderrTail: tail.toString() };
}
