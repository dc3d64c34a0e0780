import type { ContainerLogs } from "@heddle/client";
import { toWorker } from "@heddle/client/protocol";
import type { Container } from "@heddle/scheduler";
import type { Cluster } from "./cluster.js";
import { notFound } from "./refusals.js";

const decoder = new TextDecoder();

/** Asks the container's worker for its logs, then the others on its host, which may share the state folder. */
export async function fetchLogs(cluster: Cluster, { id, nodeId, host }: Container): Promise<ContainerLogs> {
  const neighbours = [...cluster.scheduler.nodes.values()].filter((node) => node.host === host);
  for (const candidate of new Set([nodeId, ...neighbours.map((node) => node.id)])) {
    // A worker that has stopped answering loses its connection, which fails this call.
    const logs = await cluster.workers
      .get(candidate)
      ?.call(toWorker.readLogs, { containerId: id })
      .catch(() => undefined);
    if (!logs?.found) continue;
    // An empty field of bytes is decoded as a plain array.
    const text = (bytes: Uint8Array) => decoder.decode(Uint8Array.from(bytes));
    return { stdout: text(logs.stdout), stderr: text(logs.stderr), truncated: logs.truncated };
  }
  throw notFound(
    `No running worker has the logs of ${id}. Look under logs/ in the state folder of the worker on ${host}.`,
  );
}
