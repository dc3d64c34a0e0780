import type { ChildProcess } from "node:child_process";
import { availableParallelism } from "node:os";
import { setTimeout } from "node:timers/promises";
import { EXECUTOR_ENTRY, executorLoss } from "../../executor-command.js";
import type { ExecutorRequest, Launcher, LauncherEvents } from "../../launcher.js";
import { makeScratchFolder, removeScratchFolder } from "../scratch-folder.js";
import { killGroup, spawnChild } from "./child.js";
import { takeStandby } from "./standby.js";

const STDERR_TAIL_LENGTH = 8192;
/** How long after an exit to wait for the last of stderr, which a task's detached child may hold open. */
const STDERR_GRACE_MS = 500;

interface Child {
  readonly process: ChildProcess;
  readonly scratch: string;
  readonly gone: Promise<void>;
}

/** Executors as child processes of the driver. */
export function localLauncher(scratchParent: string): Launcher {
  const children = new Map<string, Child>();
  let events: LauncherEvents;

  function startChild({ id, env, resource }: ExecutorRequest): Child {
    const scratch = makeScratchFolder(scratchParent);
    const variables = { ...env, HEDDLE_EXECUTOR_SCRATCH: scratch };
    const child = takeStandby(resource, variables) ?? spawnChild(EXECUTOR_ENTRY, resource, variables);
    let tail = "";
    const { stderr } = child;
    stderr?.setEncoding("utf8").on("data", (text) => (tail = (tail + text).slice(-STDERR_TAIL_LENGTH)));

    const closed = new Promise((resolve) => child.once("close", resolve));
    const gone = new Promise<void>((resolve) => {
      const finish = () => {
        removeScratchFolder(scratch);
        children.delete(id);
        resolve();
      };
      child.once("error", (error) => {
        finish();
        events.lost(id, { reason: "launch-failed", message: error.message });
      });
      child.once("exit", async (code, signal) => {
        killGroup(child);
        finish();
        await Promise.race([closed, setTimeout(STDERR_GRACE_MS, undefined, { ref: false })]);
        stderr?.destroy();
        events.lost(id, executorLoss({ code, signal }, tail));
      });
    });
    return { process: child, scratch, gone };
  }

  return {
    sharesPackages: true,
    async start(_, listener) {
      events = listener;
      return { executors: availableParallelism() };
    },
    launch(requests) {
      for (const request of requests) children.set(request.id, startChild(request));
    },
    release(id) {
      const child = children.get(id);
      if (child) killGroup(child.process);
    },
    async stop() {
      for (const child of children.values()) {
        child.process.ref();
        killGroup(child.process);
      }
      await Promise.all([...children.values()].map((child) => child.gone));
    },
    abandon() {
      for (const child of children.values()) killGroup(child.process);
      for (const child of children.values()) removeScratchFolder(child.scratch);
    },
  };
}
