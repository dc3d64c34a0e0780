import type {
  ApplicationReport,
  ClusterInfo,
  ClusterMetrics,
  ContainerReport,
  NodeReport,
  ResourceReport,
  WaitReport,
} from "@heddle/client";
import { addResources, NO_RESOURCE, type Resource, subtractResources } from "@heddle/resources";
import type { Application } from "@heddle/scheduler";
import { VERSION } from "@heddle/transport";
import type { Cluster } from "./cluster.js";
import type { ContainerEntry, NodeEntry } from "./history.js";

export const resourceReport = (resource: Resource): ResourceReport => ({
  memory: resource["memory-mb"],
  vCores: resource.vcores,
});

export const clusterInfo = ({ id, startedAt }: Cluster): ClusterInfo => ({
  id,
  startedOn: startedAt,
  state: "STARTED",
  haState: "ACTIVE",
  resourceManagerVersion: VERSION,
});

export function clusterMetrics({ scheduler, history, applicationsSubmitted }: Cluster): ClusterMetrics {
  const applications = [...scheduler.applications.values()];
  const nodes = [...scheduler.nodes.values()];
  const total = nodes.map((node) => node.capacity).reduce(addResources, NO_RESOURCE);
  const available = nodes.map((node) => node.available).reduce(addResources, NO_RESOURCE);
  const allocated = subtractResources(total, available);
  const reserved = scheduler
    .queues()
    .partitions.map((part) => part.reserved)
    .reduce(addResources);
  const nodesIn = (state: NodeEntry["state"]) => [...history.nodes.values()].filter((n) => n.state === state).length;
  return {
    appsSubmitted: applicationsSubmitted,
    appsCompleted: history.retired.SUCCEEDED,
    appsPending: applications.filter(({ state }) => state === "ACCEPTED").length,
    appsRunning: applications.filter(({ state }) => state === "RUNNING").length,
    appsFailed: history.retired.FAILED,
    appsKilled: history.retired.KILLED,
    reservedMB: reserved["memory-mb"],
    availableMB: available["memory-mb"],
    allocatedMB: allocated["memory-mb"],
    totalMB: total["memory-mb"],
    reservedVirtualCores: reserved.vcores,
    availableVirtualCores: available.vcores,
    allocatedVirtualCores: allocated.vcores,
    totalVirtualCores: total.vcores,
    containersAllocated: applications.reduce((count, { containers }) => count + containers.size, 0),
    containersReserved: applications.reduce((count, { reservations }) => count + reservations, 0),
    containersPending: applications.reduce((count, { pending }) => count + pending.size, 0),
    totalNodes: history.nodes.size,
    activeNodes: nodes.length,
    lostNodes: nodesIn("LOST"),
    unhealthyNodes: 0,
    decommissioningNodes: nodesIn("DECOMMISSIONING"),
    decommissionedNodes: nodesIn("DECOMMISSIONED"),
    rebootedNodes: 0,
    shutdownNodes: nodesIn("SHUTDOWN"),
  };
}

export function applicationReport(application: Application, { id: clusterId, scheduler }: Cluster): ApplicationReport {
  const { id, user, name, queue, priority, state, outcome, submittedAt, finishedAt, allocated } = application;
  const ended = finishedAt !== undefined;
  return {
    id,
    user,
    name,
    queue,
    priority,
    state,
    finalStatus: ended && outcome ? outcome.status : "UNDEFINED",
    progress: ended ? 100 : 0,
    diagnostics: outcome?.diagnostics ?? scheduler.why(id)?.message ?? "",
    clusterId,
    applicationType: "HEDDLE",
    startedTime: submittedAt,
    launchTime: application.launchedAt ?? 0,
    finishedTime: finishedAt ?? 0,
    elapsedTime: (finishedAt ?? Date.now()) - submittedAt,
    allocatedMB: allocated["memory-mb"],
    allocatedVCores: allocated.vcores,
    runningContainers: application.containers.size,
    unmanagedApplication: true,
  };
}

export function waitReport({ id, state, outcome, containers }: Application, { scheduler }: Cluster): WaitReport {
  const wait = scheduler.why(id);
  if (wait) return { waiting: true, ...wait };
  const message = outcome
    ? `${id} is not waiting: it has ended, as ${outcome.status}. ${outcome.diagnostics}`.trimEnd()
    : `${id} is not waiting: it is ${state}, with every container that it has asked for (${containers.size}).`;
  return { waiting: false, message };
}

export function nodeReport({ node, pid, state, heardAt, cause }: NodeEntry): NodeReport {
  const used = resourceReport(subtractResources(node.capacity, node.available));
  const available = resourceReport(state === "RUNNING" ? node.available : NO_RESOURCE);
  return {
    id: node.id,
    rack: "/default-rack",
    state,
    nodeHostName: node.host,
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
