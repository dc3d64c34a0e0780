import type { ContainerLogs } from "@heddle/client";
import { toWorker } from "@heddle/client/protocol";
import { type ContainerEntry, notFound } from "@heddle/manager";
import type { Host } from "../host.js";

/** Asks the container's worker for its logs, then the others on its host, which may share the state folder. */
export async function fetchLogs(
  { state, sessions }: Host,
  { container: { id, nodeId, host }, exit }: ContainerEntry,
  from: Partial<ContainerLogs["next"]> = {},
): Promise<ContainerLogs> {
  const isLive = exit === undefined;
  const neighbours = [...state.history.nodes.values()].filter(({ node }) => node.host === host);
  for (const candidate of new Set([state.history.nodes.get(nodeId), ...neighbours])) {
    // A worker that has stopped answering loses its connection, which fails this call.
    const logs = await sessions
      .get(candidate?.session ?? 0)
      ?.call(toWorker.readLogs, { containerId: id, stdoutFrom: from.stdout, stderrFrom: from.stderr })
      .catch(() => undefined);
    if (!logs?.found) continue;
    const [stdout, stderr] = [decode(logs.stdout, isLive), decode(logs.stderr, isLive)];
    const next = { stdout: logs.stdoutEnd - stdout.unread, stderr: logs.stderrEnd - stderr.unread };
    return { stdout: stdout.text, stderr: stderr.text, truncated: logs.truncated, next };
  }
  throw notFound(
    `No running worker has the logs of ${id}. Look under logs/ in the state folder of the worker on ${host}.`,
  );
}

/** While more may come, a character whose last bytes have not is left for the next read. */
function decode(field: Uint8Array, mayGrow: boolean): { text: string; unread: number } {
  // An empty field of bytes is decoded as a plain array.
  const bytes = Buffer.from(field);
  const [begun = ""] =
    /[\xc2-\xf4]$|[\xe0-\xf4][\x80-\xbf]$|[\xf0-\xf4][\x80-\xbf]{2}$/.exec(bytes.subarray(-3).toString("latin1")) ?? [];
  const unread = mayGrow ? begun.length : 0;
  return { text: bytes.toString("utf8", 0, bytes.length - unread), unread };
}
