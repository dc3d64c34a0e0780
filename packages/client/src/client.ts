import { setTimeout as sleep } from "node:timers/promises";
import { type ClientOptions, findManager } from "./endpoint.js";
import { callRoute, query } from "./http.js";
import type {
  ApplicationReport,
  ApplicationState,
  ClusterInfo,
  ClusterMetrics,
  ContainerLogs,
  ContainerReport,
  FinalStatus,
  NodeReport,
  NodeState,
  QueueReport,
  WaitReport,
} from "./reports.js";
import { type ReservationCalls, reservationCalls } from "./reservations.js";
import { type TokenCalls, tokenCalls } from "./tokens.js";

const YARN = "/ws/v1/cluster";
const HEDDLE = "/api/v1";

/** An application must match all that is given. */
export interface ApplicationFilter {
  readonly states?: readonly ApplicationState[];
  readonly finalStatus?: FinalStatus;
  readonly user?: string;
  readonly queue?: string;
  readonly name?: string;
  /** Keeps the newest. */
  readonly limit?: number;
}

export interface Client extends ReservationCalls, TokenCalls {
  /** The manager's address. */
  readonly url: string;
  info(): Promise<ClusterInfo>;
  metrics(): Promise<ClusterMetrics>;
  /** Oldest first. */
  applications(filter?: ApplicationFilter): Promise<ApplicationReport[]>;
  application(id: string): Promise<ApplicationReport>;
  applicationState(id: string): Promise<ApplicationState>;
  /** Resolves with the final state once its containers are gone. One that had already ended keeps its state. */
  killApplication(id: string, options?: { readonly diagnostics?: string }): Promise<ApplicationState>;
  /** Which limit holds an application, who has the capacity, and which setting would change that. */
  why(id: string): Promise<WaitReport>;
  /** The tree, from its root. */
  queues(): Promise<QueueReport>;
  /** Replaces the queues with those of a file's text, in any form. A refusal changes nothing. Returns the new tree. */
  applyQueues(text: string): Promise<QueueReport>;
  nodes(filter?: { readonly states?: readonly NodeState[] }): Promise<NodeReport[]>;
  node(id: string): Promise<NodeReport>;
  /** It gets no more containers, and its worker exits once those it has are gone, or are preempted after `timeoutMs`. */
  drainNode(id: string, options?: { readonly timeoutMs?: number }): Promise<NodeReport>;
  containers(applicationId: string): Promise<ContainerReport[]>;
  /** With `from`, the `next` of an earlier reply, only what was written since. */
  containerLogs(containerId: string, from?: ContainerLogs["next"]): Promise<ContainerLogs>;
}

/** A client for a manager's HTTP API. It holds nothing open, so there is nothing to close. */
export function createClient(options: ClientOptions = {}): Client {
  const endpoint = findManager(options);
  const get = <Value>(path: string, key: string) => callRoute<Value>(endpoint, path, key);
  const app = (id: string, root = YARN) => `${root}/apps/${encodeURIComponent(id)}`;
  return {
    ...reservationCalls(endpoint),
    ...tokenCalls(endpoint),
    url: endpoint.url,
    info: () => get(`${YARN}/info`, "clusterInfo"),
    metrics: () => get(`${YARN}/metrics`, "clusterMetrics"),
    applications: async (filter = {}) =>
      (await get<{ app?: ApplicationReport[] }>(`${YARN}/apps${query(filter)}`, "apps")).app ?? [],
    application: (id) => get(app(id), "app"),
    applicationState: (id) => get(`${app(id)}/state`, "state"),
    async killApplication(id, { diagnostics } = {}) {
      const request = { method: "PUT", body: { state: "KILLED", diagnostics } } as const;
      // The manager gives up on a silent worker, so this ends even if the containers cannot be reached.
      for (;;) {
        const state = await callRoute<ApplicationState>(endpoint, `${app(id)}/state`, "state", request);
        if (state === "KILLED" || state === "FINISHED" || state === "FAILED") return state;
        await sleep(50);
      }
    },
    why: (id) => get(`${app(id, HEDDLE)}/why`, "why"),
    queues: async () => (await get<{ schedulerInfo: QueueReport }>(`${YARN}/scheduler`, "scheduler")).schedulerInfo,
    applyQueues: (text) => callRoute(endpoint, `${HEDDLE}/queues`, "queues", { method: "PUT", body: { text } }),
    nodes: async (filter = {}) =>
      (await get<{ node?: NodeReport[] }>(`${YARN}/nodes${query(filter)}`, "nodes")).node ?? [],
    node: (id) => get(`${YARN}/nodes/${encodeURIComponent(id)}`, "node"),
    drainNode: (id, { timeoutMs } = {}) =>
      callRoute(endpoint, `${HEDDLE}/nodes/${encodeURIComponent(id)}/drain`, "node", {
        method: "POST",
        body: { timeoutMs },
      }),
    containers: (id) => get(`${app(id, HEDDLE)}/containers`, "containers"),
    containerLogs: (id, from) => get(`${HEDDLE}/containers/${encodeURIComponent(id)}/logs${query(from ?? {})}`, "logs"),
  };
}
