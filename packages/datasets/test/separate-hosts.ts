import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { EXECUTOR_ENTRY, executorCommand, executorLoss, type LauncherEvents } from "@heddle/datasets";

/**
 * A launcher of the user's own, whose executors each claim another host and so must use sockets to reach each other.
 * With `spares` it fails to end those that the pool gives up, as when a machine is cut off.
 */
export function separateHosts({ spares = false } = {}) {
  const children = new Map();
  let events: LauncherEvents;
  return {
    sharesPackages: true,
    async start(_, listener) {
      events = listener;
      return {};
    },
    launch(requests) {
      for (const { id, env, resource } of requests) {
        const scratch = mkdtempSync(join(tmpdir(), "heddle-test-"));
        const { command, args } = executorCommand(EXECUTOR_ENTRY, resource);
        const child = spawn(command, args, {
          env: { ...process.env, ...env, HEDDLE_EXECUTOR_SCRATCH: scratch, HEDDLE_EXECUTOR_HOST: `host-${id}` },
          stdio: "ignore",
          detached: true,
        });
        const exited = once(child, "exit").then(([code, signal]) => {
          rmSync(scratch, { recursive: true, force: true });
          events.lost(id, executorLoss({ code, signal }, ""));
        });
        children.set(id, { child, exited });
      }
    },
    release: (id) => spares || children.get(id).child.kill("SIGKILL"),
    async stop() {
      for (const { child } of children.values()) child.kill("SIGKILL");
      await Promise.all([...children.values()].map(({ exited }) => exited));
    },
    launched: () => children.size,
    /** Resumes a frozen executor, and resolves when it has ended itself. */
    wake(pid) {
      process.kill(pid, "SIGCONT");
      return [...children.values()].find(({ child }) => child.pid === pid).exited;
    },
  };
}
