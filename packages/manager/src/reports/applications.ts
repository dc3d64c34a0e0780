import { type Application, attemptId } from "@heddle/scheduler";
import { waitOf } from "../lookup.js";
import { type ApplicationEntry, spentSoFar } from "../state/history.js";
import type { State } from "../state/state.js";
import { percent } from "./cluster.js";

const logsAt = (origin: string, containerId: string) => `${origin}/api/v1/containers/${containerId}/logs`;

export const finalStatusOf = ({ finishedAt, outcome }: Application) =>
  finishedAt !== undefined && outcome ? outcome.status : ("UNDEFINED" as const);

/** Its links begin with `origin`. */
export function applicationReport(manager: State, entry: ApplicationEntry, origin: string, now: number) {
  const { application } = entry;
  const { id, state, outcome, submittedAt, finishedAt, allocated, standing } = application;
  const ended = finishedAt !== undefined;
  const spent = spentSoFar(entry, now);
  const master = entry.attempts.at(-1);
  const expiresAt = standing?.expiresAt;
  const lifetime =
    expiresAt === undefined
      ? { expiryTime: "UNLIMITED", remainingTimeInSeconds: -1 }
      : {
          expiryTime: new Date(expiresAt).toISOString().replace("Z", "+0000"),
          remainingTimeInSeconds: Math.max(0, Math.floor((expiresAt - now) / 1000)),
        };
  return {
    id,
    user: application.user,
    name: application.name,
    queue: application.queue,
    priority: application.priority,
    state,
    finalStatus: finalStatusOf(application),
    progress: ended ? 100 : percent(entry.progress?.fraction ?? 0),
    trackingUI: ended ? "History" : state === "RUNNING" ? "ApplicationMaster" : "UNASSIGNED",
    trackingUrl: `${origin}/cluster/app/${id}`,
    diagnostics: outcome?.diagnostics ?? waitOf(manager, id)?.message ?? "",
    diagnosticsSummary: entry.summary,
    clusterId: manager.cluster.id,
    applicationType: entry.type,
    applicationTags: entry.tags.join(","),
    startedTime: submittedAt,
    launchTime: application.launchedAt ?? 0,
    finishedTime: finishedAt ?? 0,
    elapsedTime: (finishedAt ?? now) - submittedAt,
    amContainerLogs: master?.containerId && logsAt(origin, master.containerId),
    amHostHttpAddress: master?.nodeId,
    masterNodeId: master?.nodeId ?? "",
    appNodeLabelExpression: entry.label ?? "",
    amNodeLabelExpression: entry.label ?? "",
    allocatedMB: allocated["memory-mb"],
    allocatedVCores: allocated.vcores,
    reservedMB: standing?.reserved["memory-mb"] ?? 0,
    reservedVCores: standing?.reserved.vcores ?? 0,
    runningContainers: application.containers.size,
    ...spent,
    memorySeconds: Math.floor(spent.memorySeconds),
    vcoreSeconds: Math.floor(spent.vcoreSeconds),
    queueUsagePercentage: percent(standing?.ofQueue ?? 0),
    clusterUsagePercentage: percent(standing?.ofCluster ?? 0),
    logAggregationStatus: "DISABLED",
    unmanagedApplication: !entry.managed,
    timeouts: { timeout: Array.of({ type: "LIFETIME" as const, ...lifetime }) },
  } as const;
}

export function attemptReports({ application, attempts, managed }: ApplicationEntry, origin: string) {
  const { id, state, outcome } = application;
  return attempts.map(({ number, startedAt, finishedAt, containerId, nodeId = "", diagnostics }, index) => {
    const isLast = index === attempts.length - 1;
    const live = containerId || !managed ? "RUNNING" : "SCHEDULED";
    const hasEnded = state !== "ACCEPTED" && state !== "RUNNING";
    return {
      id: number,
      appAttemptId: attemptId(id, number),
      appAttemptState: !isLast || diagnostics ? "FAILED" : hasEnded ? state : live,
      startTime: startedAt,
      finishedTime: finishedAt ?? 0,
      containerId: containerId ?? "",
      nodeId,
      nodeHttpAddress: "",
      logsLink: containerId ? logsAt(origin, containerId) : "",
      diagnosticsInfo: diagnostics || (isLast && outcome?.diagnostics) || "",
    } as const;
  });
}

export function waitReport(manager: State, { id, state, outcome, containers }: Application) {
  const wait = waitOf(manager, id);
  if (wait) return { waiting: true, ...wait };
  const message = outcome
    ? `${id} is not waiting: it has ended, as ${outcome.status}. ${outcome.diagnostics}`.trimEnd()
    : containers.size === 0 && manager.history.applications.get(id)?.drivers?.size
      ? `${id} is not waiting: its script has no task ready, and so holds no executor.`
      : `${id} is not waiting: it is ${state}, with every container that it has asked for (${containers.size}).`;
  return { waiting: false, message };
}

/** What a simulation needs to know of an application, beyond its report. */
export function recordingReport({ past }: State, entry: ApplicationEntry, now: number) {
  const { application, attempts, ended, live, slot, rerun = false } = entry;
  const masters = [...ended, ...live.values()].filter(({ container }) => container.role === "master");
  const waits = masters.map(({ container: { id, startedAt } }) => {
    return startedAt - (attempts.find(({ containerId }) => containerId === id)?.startedAt ?? startedAt);
  });
  const last = masters.at(-1);
  const master = last && {
    resources: last.container.resource,
    duration: ((last.exit?.at ?? now) - last.container.startedAt) / 1000,
    waited: waits.reduce((sum, ms) => sum + ms, 0) / 1000,
    rerun,
  };
  return { master, slot, trace: past.report(application.id, "trace") };
}
