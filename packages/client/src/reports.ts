// What the manager's routes return. Only the schemas' types are taken, so a client never loads them.
import type { output } from "zod";
import type * as schemas from "./schemas.js";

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
