import { gate, type Options } from "@heddle/base";
import type { ApplicationCalls } from "./applications.js";
import type { ClientOptions } from "./endpoint.js";
import { ClientError } from "./error.js";
import type { QueueCalls } from "./queues.js";
import type { ClusterInfo, ClusterMetrics, NodeReport } from "./reports.js";
import type { ReservationCalls } from "./reservations.js";
import type { ScheduleCalls } from "./schedules.js";
import type { NodeState } from "./states.js";
import type { TokenCalls } from "./tokens.js";

export interface Client extends ApplicationCalls, QueueCalls, ReservationCalls, ScheduleCalls, TokenCalls {
  /** The manager's address. */
  readonly url: string;
  info(): Promise<ClusterInfo>;
  metrics(): Promise<ClusterMetrics>;
  nodes(filter?: { readonly states?: readonly NodeState[] }): Promise<NodeReport[]>;
  node(id: string): Promise<NodeReport>;
  /** It gets no more containers, and its worker exits once those it has are gone, or are preempted after `timeoutMs`. */
  drainNode(id: string, options?: { readonly timeoutMs?: number }): Promise<NodeReport>;
  /** Undoes a drain, unless its worker has exited already. */
  undrainNode(id: string): Promise<NodeReport>;
}

const checks = gate((message) => new ClientError("INVALID_ARGUMENT", message));

const CHANGE = { add: "any", update: "any", remove: "any", properties: "any" } as const;
const FILTER = {
  states: "any",
  finalStatus: "any",
  user: "any",
  queue: "any",
  name: "any",
  limit: "any",
  before: "any",
  startedTimeBegin: "any",
  startedTimeEnd: "any",
  finishedTimeBegin: "any",
  finishedTimeEnd: "any",
  applicationTypes: "any",
  applicationTags: "any",
} as const;
const SUBMISSION = {
  command: "any",
  env: "any",
  resource: "any",
  name: "any",
  type: "any",
  queue: "any",
  priority: "any",
  label: "any",
  tags: "any",
  attempts: "any",
  rerun: "any",
  reservationId: "any",
  user: "any",
} as const;

export const checkClientOptions = (given: readonly unknown[]): void =>
  checks.call("createClient", given, [
    { cluster: "any", token: "any", state: "any", ca: "any" } satisfies Options<ClientOptions>,
  ]);

/** The client, behind the checks of its calls' arguments. */
export const guarded = (client: Client): Client =>
  checks.guard(
    client,
    {},
    {
      application: ["any"],
      applications: [FILTER],
      applicationState: ["any"],
      applicationStatistics: [{ states: "any", type: "any" }],
      applyQueues: ["any", { version: "any" }],
      attempts: ["any"],
      changeQueues: [CHANGE],
      confirmTokens: ["any"],
      containerLogs: ["any", "any"],
      containerOutput: ["any", { stdout: "any", stderr: "any", follower: "any" }],
      containers: ["any"],
      createToken: [{ role: "any", user: "any", lifetimeMs: "any" }],
      dashboardLink: [],
      deleteReservation: ["any", { user: "any" }],
      drainNode: ["any", { timeoutMs: "any" }],
      info: [],
      killApplication: ["any", { diagnostics: "any" }],
      metrics: [],
      moveApplication: ["any", "any"],
      newReservationId: [],
      node: ["any"],
      nodes: [{ states: "any" }],
      plans: [{ user: "any", queue: "any" }],
      previewDrain: ["any"],
      previewQueues: ["any"],
      queueProperties: [],
      queues: [],
      recording: ["any"],
      removeSchedule: ["any"],
      renewToken: ["any", { lifetimeMs: "any" }],
      reservations: [{ queue: "any", user: "any", id: "any", from: "any", to: "any" }],
      resumeSchedule: ["any"],
      revokeToken: ["any"],
      schedule: ["any"],
      schedules: [],
      setApplicationPriority: ["any", "any"],
      submitApplication: [SUBMISSION],
      submitReservation: [{ queue: "any", definition: "any", user: "any", id: "any" }],
      tokens: [],
      undrainNode: ["any"],
      updateReservation: ["any", { definition: "any", user: "any" }],
      usage: [{ by: "any", from: "any", to: "any", stepMs: "any", user: "any", queue: "any" }],
      validateQueueChange: [CHANGE],
      whoami: [],
      why: ["any"],
    },
  );
