import { HeddleError } from "@heddle/base";
import type { ApplicationRow, QueueRow, Views } from "@heddle/client/dashboard";
import { type Application, parseApplicationId } from "@heddle/scheduler";
import { checkManages } from "../../access/rights.js";
import { containerReport } from "../../reports.js";
import { phaseOf } from "./phase.js";
import { queueRows } from "./queues.js";
import { matching, maySee, pageOf, type Query, type Scene } from "./scene.js";

const MAX_CONTAINERS = 500;

/** Newest first. */
export const visibleApplications = (scene: Scene): Application[] =>
  Array.from(scene.cluster.history.applications.values(), ({ application }) => application)
    .filter((application) => maySee(scene, application))
    .reverse();

function namesIn(scene: Scene, note: string): Record<string, string> {
  const named = (note.match(/\bapplication_\d+_\d+\b/g) ?? []).flatMap((id) => {
    const other = scene.cluster.history.applications.get(id)?.application;
    return other && maySee(scene, other) ? [[id, other.name]] : [];
  });
  return Object.fromEntries(named);
}

function queuesAround(scene: Scene, { queue, partition }: Application): QueueRow[] {
  return queueRows(scene).filter(
    ({ path, label, used }) => label === partition && (used["memory-mb"] > 0 || `${queue}.`.startsWith(`${path}.`)),
  );
}

export function applicationRow(scene: Scene, application: Application): ApplicationRow {
  const { activity, scheduler } = scene.cluster;
  const { id, name, user, queue, outcome, submittedAt, launchedAt, finishedAt, allocated } = application;
  const summary = activity.summaryOf(application);
  const causes = [outcome?.diagnostics, outcome?.status === "FAILED" && summary?.error];
  const note = outcome ? causes.filter(Boolean).join(" ") : (scheduler.why(id)?.message ?? "");
  return {
    id,
    name,
    user,
    queue,
    phase: phaseOf(application),
    progress: outcome?.status === "SUCCEEDED" ? 1 : summary?.fraction,
    note,
    mentioned: namesIn(scene, note),
    submittedAt,
    launchedAt,
    finishedAt,
    containers: application.containers.size,
    pendingContainers: application.pending.size,
    allocated,
  };
}

export function applications(scene: Scene, query: Query): Views["applications"] {
  const found = matching(visibleApplications(scene), query, ({ id, name, user, queue }) => [id, name, user, queue]);
  const counts = { waiting: 0, running: 0, succeeded: 0, failed: 0, killed: 0 };
  for (const application of found) counts[phaseOf(application)]++;
  const isPhase = Object.keys(counts).some((phase) => phase === query.phase);
  const listed = isPhase ? found.filter((application) => phaseOf(application) === query.phase) : found;
  return { counts, list: pageOf(listed, (application) => applicationRow(scene, application), { page: query.page }) };
}

export function application(scene: Scene, query: Query): Views["application"] {
  const { history, scheduler, activity } = scene.cluster;
  const id = (typeof query.id === "string" && parseApplicationId(query.id)) || "";
  const entry = history.applications.get(id);
  if (!entry) {
    throw new HeddleError("NOT_FOUND", "The manager knows no such application. It may have ended too long ago.");
  }
  const { application, live, ended } = entry;
  checkManages(scene.caller, application, scheduler.config);
  const wait = scheduler.why(id);
  return {
    application: { ...applicationRow(scene, application), priority: application.priority },
    wait: wait ? { waiting: true, ...wait } : null,
    queues: wait && phaseOf(application) === "waiting" ? queuesAround(scene, application) : [],
    slot: scene.slots.of(application),
    work: activity.workOf(id) ?? null,
    containers: [...live.values(), ...ended.toReversed()]
      .slice(0, MAX_CONTAINERS)
      // A request's id begins with the scope of the driver that made it.
      .map((each) => ({ ...containerReport(each), executor: each.container.requestId.replace(/^[^/]*\//, "") })),
  };
}
