import type { ClusterInfo, ClusterMetrics, ContainerReport, NodeReport, ResourceReport } from "@heddle/client";
import { addResources, NO_RESOURCE, type Resource, subtractResources } from "@heddle/resources";
import { VERSION } from "@heddle/transport";
import { Count, takeCensus } from "./census.js";
import type { Cluster } from "./cluster.js";
import type { ContainerEntry, NodeEntry } from "./history.js";

export const percent = (part: number, whole = 1): number => (whole > 0 ? Math.round((1e5 * part) / whole) / 1000 : 0);

export const resourceReport = (resource: Resource): ResourceReport => ({
  memory: resource["memory-mb"],
  vCores: resource.vcores,
  resourceInformations: {
    resourceInformation: Object.entries(resource).map(([name, value]) => ({
      name,
      value,
      units: name === "memory-mb" ? "Mi" : "",
      resourceType: "COUNTABLE",
      minimumAllocation: 0,
      maximumAllocation: Number.MAX_SAFE_INTEGER,
      attributes: {},
    })),
  },
});

export const clusterInfo = ({ id, startedAt }: Cluster): ClusterInfo => ({
  id,
  startedOn: startedAt,
  state: "STARTED",
  haState: "ACTIVE",
  rmStateStoreName: "lmdb",
  resourceManagerVersion: VERSION,
  resourceManagerBuildVersion: `Heddle ${VERSION}`,
  resourceManagerVersionBuiltOn: "",
  hadoopVersion: "3.4.2",
  hadoopBuildVersion: "",
  hadoopVersionBuiltOn: "",
  haZooKeeperConnectionState: "ResourceManager HA is not enabled.",
});

export function clusterMetrics(cluster: Cluster, census = takeCensus(cluster.scheduler)): ClusterMetrics {
  const { scheduler, history, applicationsSubmitted } = cluster;
  const count = Count.of([...census.values()].flatMap((users) => [...users.values()]));
  const [total, available] = [
    { "memory-mb": 0, vcores: 0 },
    { "memory-mb": 0, vcores: 0 },
  ];
  for (const node of scheduler.nodes.values()) {
    total["memory-mb"] += node.capacity["memory-mb"];
    total.vcores += node.capacity.vcores;
    available["memory-mb"] += node.available["memory-mb"];
    available.vcores += node.available.vcores;
  }
  const allocated = {
    "memory-mb": total["memory-mb"] - available["memory-mb"],
    vcores: total.vcores - available.vcores,
  };
  const { partitions } = scheduler.queues();
  const reserved = partitions.map((part) => part.reserved).reduce(addResources);
  const pending = partitions.map((part) => part.pending).reduce(addResources);
  const nodesIn = (state: NodeEntry["state"]) => [...history.nodes.values()].filter((n) => n.state === state).length;
  return {
    appsSubmitted: applicationsSubmitted,
    appsCompleted: history.retired.SUCCEEDED,
    appsPending: count.applications - count.running,
    appsRunning: count.running,
    appsFailed: history.retired.FAILED,
    appsKilled: history.retired.KILLED,
    reservedMB: reserved["memory-mb"],
    availableMB: available["memory-mb"],
    allocatedMB: allocated["memory-mb"],
    pendingMB: pending["memory-mb"],
    totalMB: total["memory-mb"],
    reservedVirtualCores: reserved.vcores,
    availableVirtualCores: available.vcores,
    allocatedVirtualCores: allocated.vcores,
    pendingVirtualCores: pending.vcores,
    totalVirtualCores: total.vcores,
    containersAllocated: count.containers,
    containersReserved: count.reserved,
    containersPending: count.pending,
    totalNodes: history.nodes.size,
    activeNodes: scheduler.nodes.size,
    lostNodes: nodesIn("LOST"),
    unhealthyNodes: 0,
    decommissioningNodes: nodesIn("DECOMMISSIONING"),
    decommissionedNodes: nodesIn("DECOMMISSIONED"),
    rebootedNodes: 0,
    shutdownNodes: nodesIn("SHUTDOWN"),
    totalUsedResourcesAcrossPartition: resourceReport(allocated),
    totalClusterResourcesAcrossPartition: resourceReport(total),
    totalReservedResourcesAcrossPartition: resourceReport(reserved),
    totalAllocatedContainersAcrossPartition: count.containers,
    crossPartitionMetricsAvailable: true,
  };
}

export function nodeReport({ node, pid, state, heardAt, cause }: NodeEntry): NodeReport {
  const used = resourceReport(subtractResources(node.capacity, node.available));
  const available = resourceReport(state === "RUNNING" ? node.available : NO_RESOURCE);
  return {
    id: node.id,
    rack: "/default-rack",
    state,
    nodeHostName: node.host,
    nodeHTTPAddress: "",
    nodeLabels: node.label ? [node.label] : undefined,
    lastHealthUpdate: heardAt,
    healthReport: cause,
    version: VERSION,
    numContainers: node.containers.size,
    usedMemoryMB: used.memory,
    availMemoryMB: available.memory,
    usedVirtualCores: used.vCores,
    availableVirtualCores: available.vCores,
    usedResource: used,
    availableResource: available,
    totalResource: resourceReport(node.capacity),
    pid,
  };
}

export const containerReport = ({ container, pid, exit }: ContainerEntry): ContainerReport => ({
  id: container.id,
  role: container.role,
  state: exit ? "COMPLETE" : pid === undefined ? "NEW" : "RUNNING",
  nodeId: container.nodeId,
  host: container.host,
  pid,
  allocatedMB: container.resource["memory-mb"],
  allocatedVCores: container.resource.vcores,
  startedTime: container.startedAt,
  finishedTime: exit?.at ?? 0,
  exitReason: exit?.reason,
  exitCode: exit?.code,
  diagnostics: exit?.message ?? "",
});
