// A worker of `heddle up`. It gets its settings, token included, from its parent, and ends when the parent does.
import { messageOf } from "@heddle/base";
import { stateFolder } from "@heddle/client/protocol";
import { executorNode } from "./executor-node.js";
import type { LocalWorkerSettings } from "./local-workers.js";
import { stopSignal } from "./stop-signal.js";
import { runWorker } from "./worker/worker.js";

const stop = stopSignal();
process.once("disconnect", () => stop.abort());

process.once("message", async ({ endpoint, capacity, devices, state, flags }: LocalWorkerSettings) => {
  const node = executorNode(capacity, stateFolder(state), flags);
  try {
    await runWorker({
      ...node,
      devices,
      isChild: true,
      findManager: () => endpoint,
      signal: stop.signal,
      onJoined: () => process.send?.("joined", () => {}),
    });
  } catch (error) {
    if (!stop.signal.aborted) node.warn(messageOf(error));
    process.exitCode = 1;
  }
  process.channel?.unref();
});
