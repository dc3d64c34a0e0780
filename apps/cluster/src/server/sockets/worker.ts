import * as wire from "@heddle/client/protocol";
import { decodeResource, fromWorker } from "@heddle/client/protocol";
import type { CollectedLogs } from "../collected-logs.js";
import type { Host } from "../host.js";
import type { Peer, Sent } from "./peer.js";

const decodeExit = ({
  containerId,
  reason,
  message,
  summary,
  code,
  leftIn,
  endedAt,
}: Sent<typeof fromWorker.exited>) => ({
  containerId: containerId ?? "",
  exit: {
    reason: wire.decodeExitReason(reason ?? ""),
    message: message ?? "",
    summary: summary || undefined,
    code: code ?? undefined,
    leftIn: leftIn || undefined,
    endedAt: endedAt || undefined,
  },
});

export function serveWorker(host: Host, logs: CollectedLogs, { session, channel }: Peer): void {
  channel.serve(fromWorker.register, (sent) => {
    const { label, pid, isChild, serial, forgotUntil, former } = sent;
    return host.ask("register", {
      ...{
        session,
        host: sent.host,
        capacity: decodeResource(sent.capacity),
        label,
        pid,
        isChild,
        serial,
        forgotUntil,
      },
      exposure: sent.exposure.slice(0, 1024) || undefined,
      former: former ? { clusterId: former.clusterId ?? 0, nodeId: former.nodeId ?? "" } : undefined,
      containers: sent.containers.map(wire.decodeContainer),
      exits: sent.exits.map(decodeExit),
    });
  });
  channel.serve(fromWorker.heartbeat, () => host.tell({ type: "heard", session }));
  channel.serve(fromWorker.started, ({ containerId, pid }) =>
    host.tell({ type: "container-started", session, containerId, pid }),
  );
  channel.serve(fromWorker.exited, (sent) => host.ask("report-exit", { session, ...decodeExit(sent) }));
  channel.serve(fromWorker.offerLogs, async ({ containerId }) => ({
    isKept: await logs.collect(session, containerId),
  }));
  channel.serve(fromWorker.leave, () => host.tell({ type: "worker-left", session }));
}
