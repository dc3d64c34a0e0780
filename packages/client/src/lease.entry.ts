import { setTimeout as sleep } from "node:timers/promises";
import { workerData } from "node:worker_threads";
import type { Lease } from "./lease.js";

const { endpoint, applicationId, intervalMs, attempts }: Lease = workerData;

// Most short jobs end before the first renewal, and never pay for loading HTTP here.
await sleep(intervalMs);
const { callRoute } = await import("./http.js");

for (let failures = 0; ; ) {
  const next = sleep(intervalMs);
  try {
    await callRoute(endpoint, `/api/v1/apps/${applicationId}/lease`, "lease", {
      method: "POST",
      timeoutMs: intervalMs,
    });
    failures = 0;
  } catch (error) {
    if (++failures === attempts) throw error;
  }
  await next;
}
