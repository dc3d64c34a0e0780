// Workers and drivers that speak the real protocol over real sockets, and start no process.
import { callRoute } from "../../packages/client/src/http.js";
import {
  type Endpoint,
  fromDriver,
  fromWorker,
  joinManager,
  RENEWALS_PER_LEASE,
  toDriver,
  toWorker,
} from "../../packages/client/src/protocol.js";

export const CONTAINER = { "memory-mb": 2048, vcores: 1 };
const SLOTS = 4;
const EXECUTORS = 4;

/** A master exits once `mayExit` resolves, and an executor when it is killed. */
export async function simulateWorker(endpoint: Endpoint, host: string, mayExit: () => Promise<unknown>): Promise<void> {
  const capacity = { "memory-mb": SLOTS * CONTAINER["memory-mb"], vcores: SLOTS };
  const { channel, reply } = await joinManager(endpoint, "worker", (opened) => {
    const exit = (containerId: string, reason: string, code?: number) =>
      void opened.call(fromWorker.exited, { containerId, reason, code });
    opened.serve(toWorker.kill, ({ containerId }) => exit(containerId, "released"));
    opened.serve(toWorker.launch, ({ container }) => {
      const containerId = container?.id ?? "";
      opened.notify(fromWorker.started, { containerId, pid: 1 });
      if (container?.role === "master") void mayExit().then(() => exit(containerId, "exited", 0));
    });
    return opened.call(fromWorker.register, { host, capacity, pid: process.pid });
  });
  setInterval(() => channel.call(fromWorker.heartbeat, {}), reply.leaseMs / RENEWALS_PER_LEASE);
}

/** Resolves once it is submitted. It finishes when it has had an executor and `mayExit` has then resolved. */
export async function simulateDriver(
  endpoint: Endpoint,
  queue: string,
  mayExit: () => Promise<unknown>,
): Promise<void> {
  const { channel, reply } = await joinManager(endpoint, "driver", (opened) =>
    opened.call(fromDriver.submit, { name: "driver", queue, containerResource: CONTAINER }),
  );
  const renew = () => callRoute(endpoint, `/api/v1/apps/${reply.applicationId}/lease`, "lease", { method: "POST" });
  // One that is under way as it finishes may be refused. A lease that runs out shows as a failed application.
  const renewals = setInterval(() => renew().catch(() => {}), reply.leaseMs / RENEWALS_PER_LEASE);
  let granted = 0;
  for (const notice of [toDriver.waiting, toDriver.lost]) channel.serve(notice, () => {});
  channel.serve(toDriver.granted, async () => {
    if (++granted > 1) return;
    await mayExit();
    clearInterval(renewals);
    await channel.call(fromDriver.finish, { succeeded: true });
    await channel.close();
  });
  for (let index = 0; index < EXECUTORS; index++) {
    channel.notify(fromDriver.requestExecutor, { requestId: String(index), resource: CONTAINER });
  }
}
