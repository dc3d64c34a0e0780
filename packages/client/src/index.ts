export type { ApplicationFilter, ApplicationSubmission, UsageQuery } from "./applications.js";
export type { Client } from "./calls.js";
export { createClient } from "./client.js";
export type { ClientOptions } from "./endpoint.js";
export { ClientError } from "./error.js";
export type { QueueChange, QueuePreview } from "./queues.js";
export type {
  ApplicationReport,
  AttemptReport,
  CallerReport,
  ClusterInfo,
  ClusterMetrics,
  ContainerLogs,
  ContainerOutput,
  ContainerReport,
  NodeReport,
  QueuePartitionReport,
  QueueReport,
  RecordingReport,
  ResourceReport,
  ScheduleReport,
  StatisticReport,
  TokenReport,
  UsageReport,
  WaitReport,
} from "./reports.js";
export type { EndangeredReservation, PlanReport, ReservationReport, ReservationRisk } from "./reservations.js";
export type { ApplicationState, ExitReason, FinalStatus, NodeState } from "./states.js";
