// What the manager's routes return. Only the schemas' types are taken, so a client never loads them.
import type { output } from "zod";
import type * as schemas from "./schemas.js";

export const APPLICATION_STATES = [
  "NEW",
  "NEW_SAVING",
  "SUBMITTED",
  "ACCEPTED",
  "RUNNING",
  "FINISHED",
  "FAILED",
  "KILLED",
] as const;
export type ApplicationState = (typeof APPLICATION_STATES)[number];

export const FINAL_STATUSES = ["UNDEFINED", "SUCCEEDED", "FAILED", "KILLED", "ENDED"] as const;
export type FinalStatus = (typeof FINAL_STATUSES)[number];

export const NODE_STATES = [
  "NEW",
  "RUNNING",
  "UNHEALTHY",
  "DECOMMISSIONING",
  "DECOMMISSIONED",
  "LOST",
  "REBOOTED",
  "SHUTDOWN",
] as const;
export type NodeState = (typeof NODE_STATES)[number];

export const EXIT_REASONS = [
  "released",
  "exited",
  "out-of-memory",
  "preempted",
  "node-lost",
  "launch-failed",
  "driver-unreachable",
] as const;
/** Why a container ended. `released` means that its application gave it back, or ended. */
export type ExitReason = (typeof EXIT_REASONS)[number];

export type ClusterInfo = output<typeof schemas.clusterInfo>;
export type ClusterMetrics = output<typeof schemas.clusterMetrics>;
export type ApplicationReport = output<typeof schemas.application>;
export type AttemptReport = output<typeof schemas.attempt>;
export type StatisticReport = output<typeof schemas.statistic>;
export type ResourceReport = output<typeof schemas.resource>;
export type NodeReport = output<typeof schemas.node>;
export type QueueReport = schemas.QueueReport;
export type QueuePartitionReport = output<typeof schemas.queuePartition>;
export type WaitReport = output<typeof schemas.wait>;
export type ContainerReport = output<typeof schemas.container>;
export type ContainerLogs = output<typeof schemas.containerLogs>;
export type CallerReport = output<typeof schemas.caller>;
export type TokenReport = output<typeof schemas.token>;
