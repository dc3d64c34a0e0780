import { type ApplicationCalls, applicationCalls } from "./applications.js";
import { checkClientOptions, guarded } from "./calls.js";
import { type ClientOptions, findManager } from "./endpoint.js";
import { callRoute, HEDDLE, query, YARN } from "./http.js";
import { type QueueCalls, queueCalls } from "./queues.js";
import type { ClusterInfo, ClusterMetrics, NodeReport, NodeState } from "./reports.js";
import { type ReservationCalls, reservationCalls } from "./reservations.js";
import { type TokenCalls, tokenCalls } from "./tokens.js";

export interface Client extends ApplicationCalls, QueueCalls, ReservationCalls, TokenCalls {
  /** The manager's address. */
  readonly url: string;
  info(): Promise<ClusterInfo>;
  metrics(): Promise<ClusterMetrics>;
  nodes(filter?: { readonly states?: readonly NodeState[] }): Promise<NodeReport[]>;
  node(id: string): Promise<NodeReport>;
  /** It gets no more containers, and its worker exits once those it has are gone, or are preempted after `timeoutMs`. */
  drainNode(id: string, options?: { readonly timeoutMs?: number }): Promise<NodeReport>;
}

/** A client for a manager's HTTP API. It holds nothing open, so there is nothing to close. */
export function createClient(options: ClientOptions = {}, ...stray: never[]): Client {
  checkClientOptions([options, ...stray]);
  const endpoint = findManager(options);
  const get = <Value>(path: string, key: string) => callRoute<Value>(endpoint, path, key);
  return guarded({
    ...applicationCalls(endpoint),
    ...queueCalls(endpoint),
    ...reservationCalls(endpoint),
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
  });
}
