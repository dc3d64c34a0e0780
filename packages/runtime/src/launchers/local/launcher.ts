import type { ChildProcess } from "node:child_process";
import { setTimeout } from "node:timers/promises";
import { counted } from "@heddle/base";
import type { DeviceLoan } from "../../devices.js";
import { EXECUTOR_ENTRY, executorLoss } from "../../executor-command.js";
import type { ExecutorRequest, Launcher, LauncherEvents } from "../../launcher.js";
import { makeScratchFolder, removeScratchFolder } from "../scratch-folder.js";
import { killGroup, spawnChild } from "./child.js";
import { machineFor } from "./machine.js";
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
  /** The requests for which no devices are free. */
  const waiting = new Map<string, ExecutorRequest>();
  /** Those that wait or run, and have not been released. */
  const wanted = new Set<string>();
  let events: LauncherEvents;
  let machine: ReturnType<typeof machineFor>;

  function startWaiting(): void {
    for (const request of waiting.values()) {
      const loan = machine.devices.lend(request.resource);
      if (!loan) return;
      waiting.delete(request.id);
      children.set(request.id, startChild(request, loan));
    }
  }

  function startChild({ id, env, resource }: ExecutorRequest, loan: DeviceLoan): Child {
    const scratch = makeScratchFolder(scratchParent);
    const variables = { ...env, ...loan.variables, HEDDLE_EXECUTOR_SCRATCH: scratch };
    const child = takeStandby(resource, variables) ?? spawnChild(EXECUTOR_ENTRY, resource, variables);
    let tail = "";
    const { stderr } = child;
    stderr?.setEncoding("utf8").on("data", (text) => (tail = (tail + text).slice(-STDERR_TAIL_LENGTH)));

    const closed = new Promise((resolve) => child.once("close", resolve));
    const gone = new Promise<void>((resolve) => {
      const finish = () => {
        removeScratchFolder(scratch);
        children.delete(id);
        wanted.delete(id);
        loan.giveBack();
        startWaiting();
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
    async start({ resource }, listener) {
      events = listener;
      machine = machineFor(resource);
      return { executors: machine.suitable };
    },
    launch(requests, { gang = false } = {}) {
      const isOver = wanted.size + requests.length > machine.most;
      const shortage = `this machine has devices for only ${counted(machine.most, "executor")} at a time`;
      for (const request of requests) {
        if (gang && isOver)
          queueMicrotask(() => events.lost(request.id, { reason: "launch-failed", message: shortage }));
        else {
          wanted.add(request.id);
          waiting.set(request.id, request);
        }
      }
      startWaiting();
      if (isOver && !gang) events.waiting(`Further executors wait, since ${shortage}.`);
    },
    release(id) {
      wanted.delete(id);
      waiting.delete(id);
      const child = children.get(id);
      if (child) killGroup(child.process);
    },
    async stop() {
      waiting.clear();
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
