export { type ApplicationFilter, type Client, createClient } from "./client.js";
export type { ClientOptions } from "./endpoint.js";
export { ClientError } from "./error.js";
export type {
  ApplicationReport,
  ApplicationState,
  CallerReport,
  ClusterInfo,
  ClusterMetrics,
  ContainerLogs,
  ContainerReport,
  ExitReason,
  FinalStatus,
  NodeReport,
  NodeState,
  QueuePartitionReport,
  QueueReport,
  ResourceReport,
  TokenReport,
  WaitReport,
} from "./reports.js";
export type { PlanReport } from "./reservations.js";
