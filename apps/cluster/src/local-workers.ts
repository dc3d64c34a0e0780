import { type ChildProcess, fork } from "node:child_process";
import { HeddleError } from "@heddle/base";
import type { Endpoint } from "@heddle/client/protocol";
import type { ContainerFlags } from "./executor-node.js";
import type { Offer } from "./worker/offer.js";

/** After this a worker is killed, and its containers end themselves as their standard input closes. */
const STOP_TIMEOUT_MS = 15_000;

export interface LocalWorkerSettings extends Offer {
  readonly endpoint: Endpoint;
  readonly state: string;
  readonly flags: ContainerFlags;
}

export interface LocalWorker {
  /** Rejects if it ends before it has joined. */
  readonly joined: Promise<void>;
  stop(): Promise<void>;
}

/** Starts a worker as a child process, in a group of its own so that it can clean up even if this group is killed. */
export function startLocalWorker(settings: LocalWorkerSettings): LocalWorker {
  const child = fork(new URL("./local-worker.entry.js", import.meta.url), {
    detached: true,
    execArgv: [],
    stdio: ["ignore", "ignore", "inherit", "ipc"],
  });
  let stopping = false;
  const ended = describeEnd(child);
  child.send(settings, () => {});

  const joined = new Promise<void>((resolve, reject) => {
    child.once("message", () => resolve());
    void ended.then((how) => reject(new HeddleError("WORKER_FAILED", `A worker ${how} before it had joined.`)));
  });
  void Promise.all([ended, joined]).then(
    ([how]) =>
      stopping ||
      child.exitCode === 0 ||
      console.error(`heddle: The worker in process ${child.pid} ${how}. Add one with \`heddle worker\`.`),
    () => {},
  );

  return {
    joined,
    async stop() {
      stopping = true;
      const timer = setTimeout(() => child.kill("SIGKILL"), STOP_TIMEOUT_MS);
      child.kill("SIGTERM");
      child.kill("SIGCONT");
      await ended;
      clearTimeout(timer);
    },
  };
}

const describeEnd = (child: ChildProcess): Promise<string> =>
  new Promise((resolve) => {
    child.once("exit", (code, signal) => resolve(signal ? `was ended by ${signal}` : `exited with status ${code}`));
    child.on("error", (error) => resolve(`failed (${error.message})`));
  });
