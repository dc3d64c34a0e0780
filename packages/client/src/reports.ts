// What the manager's routes return. Nothing loads this file. Each type goes through a constant because the compiler
// writes an inferred type out in full, and so the published declarations are plain, and owe nothing to zod.
import type { output } from "zod";
import type * as schemas from "./schemas.js";

declare function plain<Schema>(): output<Schema>;

const clusterInfo = plain<typeof schemas.clusterInfo>();
export type ClusterInfo = typeof clusterInfo;
const clusterMetrics = plain<typeof schemas.clusterMetrics>();
export type ClusterMetrics = typeof clusterMetrics;
const application = plain<typeof schemas.application>();
export type ApplicationReport = typeof application;
const attempt = plain<typeof schemas.attempt>();
export type AttemptReport = typeof attempt;
const statistic = plain<typeof schemas.statistic>();
export type StatisticReport = typeof statistic;
const resource = plain<typeof schemas.resource>();
export type ResourceReport = typeof resource;
const node = plain<typeof schemas.node>();
export type NodeReport = typeof node;
const queuePartition = plain<typeof schemas.queuePartition>();
export type QueuePartitionReport = typeof queuePartition;
const wait = plain<typeof schemas.wait>();
export type WaitReport = typeof wait;
const recording = plain<typeof schemas.recording>();
export type RecordingReport = typeof recording;
const container = plain<typeof schemas.container>();
export type ContainerReport = typeof container;
const containerLogs = plain<typeof schemas.containerLogs>();
export type ContainerLogs = typeof containerLogs;
const containerOutput = plain<typeof schemas.containerOutput>();
export type ContainerOutput = typeof containerOutput;
const usage = plain<typeof schemas.usage>();
export type UsageReport = typeof usage;
const schedule = plain<typeof schemas.schedule>();
export type ScheduleReport = typeof schedule;
const caller = plain<typeof schemas.caller>();
export type CallerReport = typeof caller;
const token = plain<typeof schemas.token>();
export type TokenReport = typeof token;

const queueFields = plain<typeof schemas.queueFields>();
type QueueFields = typeof queueFields;

/** Its own capacities are those of the default partition. A parent has `queues`, and a leaf its limits and users. */
export interface QueueReport extends QueueFields {
  queues?: { queue: QueueReport[] } | undefined;
}
