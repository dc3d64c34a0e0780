// A worker of `heddle up`. It gets its settings, token included, from its parent, and ends when the parent does.
import { messageOf } from "@heddle/base";
import { stateFolder } from "@heddle/client/protocol";
import { executorNode } from "./executor-node.js";
import type { LocalWorkerSettings } from "./local-workers.js";
import { stopSignal } from "./stop-signal.js";
import { runWorker } from "./worker/worker.js";

const stop = stopSignal();
process.once("disconnect", () => stop.abort());

process.once("message", async ({ endpoint, capacity, state }: LocalWorkerSettings) => {
  const node = executorNode(capacity, stateFolder(state));
  try {
    await runWorker({
      ...node,
      isChild: true,
      findManager: () => endpoint,
      // The manager is the parent, so while this process is wanted, the manager can only be suspended.
      rejoinMs: Number.POSITIVE_INFINITY,
      signal: stop.signal,
      onJoined: () => process.send?.("joined", () => {}),
    });
  } catch (error) {
    if (!stop.signal.aborted) node.warn(messageOf(error));
    process.exitCode = 1;
  }
  process.channel?.unref();
});
