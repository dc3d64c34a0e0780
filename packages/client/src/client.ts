import { applicationCalls } from "./applications.js";
import { type Client, checkClientOptions, guarded } from "./calls.js";
import { type ClientOptions, findManager } from "./endpoint.js";
import { callRoute, HEDDLE, query, YARN } from "./http.js";
import { queueCalls } from "./queues.js";
import type { NodeReport } from "./reports.js";
import { reservationCalls } from "./reservations.js";
import { scheduleCalls } from "./schedules.js";
import { tokenCalls } from "./tokens.js";

/** A client for a manager's HTTP API. It holds nothing open, so there is nothing to close. */
export function createClient(options: ClientOptions = {}, ...stray: never[]): Client {
  checkClientOptions([options, ...stray]);
  const endpoint = findManager(options);
  const get = <Value>(path: string, key: string) => callRoute<Value>(endpoint, path, key);
  return guarded({
    ...applicationCalls(endpoint),
    ...queueCalls(endpoint),
    ...reservationCalls(endpoint),
    ...scheduleCalls(endpoint),
    ...tokenCalls(endpoint),
    url: endpoint.url,
    info: () => get(`${YARN}/info`, "clusterInfo"),
    metrics: () => get(`${YARN}/metrics`, "clusterMetrics"),
    nodes: async (filter = {}) =>
      (await get<{ node?: NodeReport[] }>(`${YARN}/nodes${query(filter)}`, "nodes")).node ?? [],
    node: (id) => get(`${YARN}/nodes/${encodeURIComponent(id)}`, "node"),
    drainNode: (id, { timeoutMs } = {}) =>
      callRoute(endpoint, `${HEDDLE}/nodes/${encodeURIComponent(id)}/drain`, "node", {
        method: "POST",
        body: { timeoutMs },
      }),
    undrainNode: (id) =>
      callRoute(endpoint, `${HEDDLE}/nodes/${encodeURIComponent(id)}/drain`, "node", { method: "DELETE" }),
  });
}
