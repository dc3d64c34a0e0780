import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { resolve } from "node:path";
import type { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import type { ContainerExit } from "@heddle/manager/worker";
import { killFamily } from "@heddle/runtime";
import { type DeviceLoan, withoutDevices } from "@heddle/runtime/devices";
import { type Account, canEnter, canRead } from "./confinement.js";
import type { Output } from "./log-store.js";
import type { Stream } from "./log-stream.js";
import type { Reaper } from "./reaper.js";
import { clearScratch, makeScratch, temporaryIn, workIn } from "./scratch.js";

const STDERR_TAIL_BYTES = 16 * 1024;
/** How long to wait for output from a descendant that got away and still holds the pipes. */
const DRAIN_MS = 1000;
const MEBIBYTES_PER_SECOND = 16;
const FOLLOWER_CHECK_MS = 100;

export interface ProcessExit {
  readonly code: number | null;
  readonly signal: string | null;
}

export interface Command {
  readonly command: string;
  readonly args: string[];
  /** Where it runs, if it can enter there. */
  readonly directory?: string;
  /** Added to what its worker passes on. */
  readonly env: NodeJS.ProcessEnv;
  /** To be put in its scratch folder, by path. */
  readonly files?: Readonly<Record<string, string | Uint8Array>>;
  /** The files of Heddle's own that it runs. */
  readonly installed: readonly string[];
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
  readonly output: Readonly<Record<Stream, Output>>;
  readonly inherited: NodeJS.ProcessEnv;
  /** Its own until it has ended. Undefined if too few were free. */
  readonly devices: DeviceLoan | undefined;
  /** Where to keep the files that it leaves in a scratch working directory, and the machine that this is on. */
  readonly keptAt: string;
  readonly host: string;
  /** Given for a user's container. It throws if that cannot be confined. */
  readonly confine: (() => { account: Account; temporary: string }) | undefined;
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
  const { reaper, keptAt, host, output } = spec;
  let scratch: string | undefined;
  let child: ChildProcessWithoutNullStreams | undefined;
  let killed: ContainerExit | undefined;

  async function run(): Promise<ContainerExit> {
    if (!spec.devices) throw new Error("the devices that it needs are in use");
    const { account, temporary = tmpdir() } = spec.confine?.() ?? {};
    scratch = resolve(temporary, `heddle-container-${randomBytes(6).toString("hex")}`);
    // The reaper hears of the folder before it exists, since this worker may be killed at any instant.
    reaper.watch(scratch, { pid: 0, keptAt });
    const prepared = program.prepare(scratch);
    makeScratch(scratch, prepared.files ?? {}, account);
    child = spawnAs(account, prepared, scratch, spec);
    if (child.pid !== undefined) reaper.watch(scratch, { pid: child.pid, keptAt });
    if (!prepared.keepsInput) child.stdin.on("error", () => {}).end();
    await once(child, "spawn");
    const { code, signal, stderrTail } = await supervise(child, output);
    // One that was already dying when it was killed keeps its own reason.
    return killed && signal === "SIGKILL" ? killed : program.explainExit({ code, signal }, stderrTail);
  }

  async function cleanUp(exit: ContainerExit): Promise<ContainerExit> {
    if (!scratch) return exit;
    const work = workIn(scratch);
    const place = await clearScratch(scratch, keptAt).then(
      (hasLeft) => hasLeft && keptAt,
      (error) => {
        spec.warn(`Cannot clear the scratch folder ${scratch} (${error}).`);
        return existsSync(work) && work;
      },
    );
    reaper.forget(scratch);
    if (!place) return exit;
    const leftIn = `${place} on ${host}`;
    output.stderr.write(
      Buffer.from(`heddle: The files left in its scratch working directory are kept in ${leftIn}.\n`),
    );
    return { ...exit, leftIn };
  }

  const ended = run().catch(launchFailure).then(cleanUp).finally(spec.devices?.giveBack);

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

function spawnAs(
  account: Account | undefined,
  prepared: Command,
  scratch: string,
  { inherited, devices }: ContainerSpec,
) {
  const { command, args, directory, installed } = prepared;
  const mayEnter = (folder: string) =>
    account ? canEnter(account, folder) : existsSync(folder) && statSync(folder).isDirectory();
  const cwd = directory && mayEnter(directory) ? directory : workIn(scratch);
  const user = account && { USER: account.name, LOGNAME: account.name, HOME: account.home ?? temporaryIn(scratch) };
  const env = {
    ...withoutDevices({ ...inherited, ...user, TMPDIR: temporaryIn(scratch), ...prepared.env }),
    ...devices?.variables,
    HEDDLE_CONTAINER_SCRATCH: scratch,
  };
  if (!account) return spawn(command, args, { detached: true, cwd, env });
  const hidden = installed.find((file) => !canRead(account, file));
  if (hidden) throw new Error(`"${account.name}" cannot read ${hidden}. Install Node and Heddle where all users can`);
  // Node would enter the folder before it gave up being root, and so pass through folders that the account may not.
  const entering = ["-c", 'cd -- "$0" && exec "$@"', cwd, command, ...args];
  return spawn("/bin/sh", entering, { detached: true, cwd: "/", env, uid: account.uid, gid: account.gid });
}

function launchFailure({ code, message }: NodeJS.ErrnoException): ContainerExit {
  // Node's message about a bad argument quotes it, and the environment holds a secret.
  const cause = code === "ERR_INVALID_ARG_VALUE" ? "its environment or command is not valid" : message;
  return { reason: "launch-failed", message: `its worker could not start it: ${cause}` };
}

/** Holds back a container that floods its log, which would take the worker's core, or that is far ahead of a follower. */
function readSteadily(pipe: Readable, output: Output, isOver: () => boolean): void {
  let [bytes, since] = [0, performance.now()];
  const resume = () => (output.isAhead() && !isOver() ? setTimeout(resume, FOLLOWER_CHECK_MS) : pipe.resume());
  pipe.on("data", (chunk: Buffer) => {
    output.write(chunk);
    bytes += chunk.length;
    if (bytes < 2 ** 20 || isOver()) return;
    const early = Math.max(0, since + 1000 / MEBIBYTES_PER_SECOND - performance.now());
    [bytes, since] = [0, performance.now() + early];
    pipe.pause();
    setTimeout(resume, early);
  });
}

async function supervise(child: ChildProcessWithoutNullStreams, output: ContainerSpec["output"]) {
  let tail = Buffer.alloc(0);
  const isOver = () => child.exitCode !== null || child.signalCode !== null;
  readSteadily(child.stdout, output.stdout, isOver);
  readSteadily(child.stderr, output.stderr, isOver);
  child.stderr.on("data", (chunk) => {
    tail = Buffer.concat([tail, chunk]).subarray(-STDERR_TAIL_BYTES);
  });
  const closed = once(child, "close");
  await once(child, "exit");
  killFamily(child.pid);
  await Promise.race([closed, sleep(DRAIN_MS, undefined, { ref: false })]);
  for (const pipe of [child.stdin, child.stdout, child.stderr]) pipe.destroy();
  return { code: child.exitCode, signal: child.signalCode, stderrTail: tail.toString() };
}
