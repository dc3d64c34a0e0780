import { hostname } from "node:os";
import { hasCode } from "@heddle/base";
import { furtherKinds } from "../../devices.js";
import { attend } from "../../executor/attendant.js";
import { serveDriver } from "../../executor/serve-driver.js";
import type { ExecutorRequest, Launcher, LauncherEvents } from "../../launcher.js";
import { invalidOption } from "../../schema.js";
import { readTicket } from "../../ticket.js";
import { makeScratchFolder, removeScratchFolder } from "../scratch-folder.js";

/**
 * Executors inside the driver's process. They dial the driver as any other does, so functions and records are copied
 * exactly as on a cluster. Each stops serving when the pool cuts its channels.
 */
export function inlineLauncher(scratchParent: string): Launcher {
  const folders = new Map<string, string>();
  let events: LauncherEvents;

  async function run({ env }: ExecutorRequest, scratch: string): Promise<void> {
    const ticket = readTicket(env);
    const { filesUrl } = await attend(ticket, scratch);
    const driver = await serveDriver({ ticket, scratch, host: hostname(), filesUrl: async () => filesUrl });
    driver.keepAlive(false);
    await driver.closed;
  }

  function release(id: string): void {
    const folder = folders.get(id);
    if (folder) removeScratchFolder(folder);
    folders.delete(id);
  }

  function releaseAll(): void {
    for (const id of folders.keys()) release(id);
  }

  return {
    sharesPackages: true,
    async start({ resource }, listener) {
      if (furtherKinds(resource).length > 0)
        throw invalidOption("Inline executors share this process, and can have no devices. Use the local cluster.");
      events = listener;
      return { executors: 1 };
    },
    launch(requests) {
      for (const request of requests) {
        const scratch = makeScratchFolder(scratchParent);
        folders.set(request.id, scratch);
        run(request, scratch).then(
          () => events.lost(request.id, { reason: "exited", message: "its connection closed" }),
          (error) => {
            const reason = hasCode(error, "DRIVER_UNREACHABLE") ? "driver-unreachable" : "launch-failed";
            events.lost(request.id, { reason, message: error.message });
          },
        );
      }
    },
    release,
    stop: async () => releaseAll(),
    abandon: releaseAll,
  };
}
