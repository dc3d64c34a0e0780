import * as z from "zod";
import { NODE_STATES } from "../states.js";
import { count, resource, time, words } from "./values.js";

export const clusterInfo = z.object({
  id: count.describe("The first start's time, as it appears in applications' and containers' ids."),
  startedOn: time,
  state: z.literal("STARTED"),
  haState: z.literal("ACTIVE"),
  rmStateStoreName: z.string(),
  resourceManagerVersion: z.string().describe("Heddle's."),
  resourceManagerBuildVersion: z.string(),
  resourceManagerVersionBuiltOn: z.literal(""),
  hadoopVersion: z.string().describe("The release whose API this follows."),
  hadoopBuildVersion: z.literal(""),
  hadoopVersionBuiltOn: z.literal(""),
  haZooKeeperConnectionState: z.string(),
});

const COUNTS = [
  ...(["Submitted", "Completed", "Pending", "Running", "Failed", "Killed"] as const).map((s) => `apps${s}` as const),
  ...(["reserved", "available", "allocated", "pending", "total"] as const).flatMap(
    (s) => [`${s}MB`, `${s}VirtualCores`] as const,
  ),
  ...(["Allocated", "Reserved", "Pending"] as const).map((s) => `containers${s}` as const),
  ...(
    ["total", "active", "lost", "unhealthy", "decommissioning", "decommissioned", "rebooted", "shutdown"] as const
  ).map((s) => `${s}Nodes` as const),
];

export const clusterMetrics = z.object({
  ...(Object.fromEntries(COUNTS.map((name) => [name, count])) as Record<(typeof COUNTS)[number], typeof count>),
  totalUsedResourcesAcrossPartition: resource,
  totalClusterResourcesAcrossPartition: resource,
  totalReservedResourcesAcrossPartition: resource,
  totalAllocatedContainersAcrossPartition: count,
  crossPartitionMetricsAvailable: z.literal(true),
});

export const node = z
  .object({
    id: z.string().describe("HOST:N. Workers listen on no port, so N counts those that have joined."),
    rack: z.string(),
    state: z.enum(NODE_STATES),
    nodeHostName: z.string(),
    nodeHTTPAddress: z.literal(""),
    nodeLabels: z.array(z.string()).optional().describe("At most one."),
    lastHealthUpdate: time,
    healthReport: z.string().describe("Why it is no longer running."),
    version: z.string(),
    numContainers: count,
    usedMemoryMB: count,
    availMemoryMB: count,
    usedVirtualCores: count,
    availableVirtualCores: count,
    usedResource: resource,
    availableResource: resource,
    totalResource: resource,
    pid: count.describe("The worker's process on its host. YARN has no such field."),
  })
  .meta({ id: "Node" });

export const nodeFilter = z.object({ states: words(z.enum(NODE_STATES)) });

export const drain = z.strictObject({
  timeoutMs: z
    .number()
    .min(0)
    .max(365 * 24 * 3_600_000)
    .default(3_600_000)
    .describe("When what it still holds is preempted."),
});

export const health = z.object({
  status: z
    .enum(["ok", "recovering", "store-failing"])
    .describe("It recovers until its workers are back from a restart."),
});
