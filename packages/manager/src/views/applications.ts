import { type Application, parseApplicationId } from "@heddle/scheduler";
import { findApplication, notFound, waitOf } from "../lookup.js";
import { type Group, numberOf, type Summary } from "../past/catalog.js";
import { containerReport } from "../reports/cluster.js";
import { isUnder, search } from "../reports/filters.js";
import { checkManages } from "../rights.js";
import type { ApplicationEntry } from "../state/history.js";
import { unscoped } from "../state/sessions.js";
import { queueRows } from "./queues.js";
import { maySee, PAGE_SIZE, PHASES, pageAsked, phaseOf, type Query, type Scene, wordsOf } from "./scene.js";

const MAX_CONTAINERS = 500;

function namesIn(scene: Scene, note: string): Record<string, string> {
  const named = (note.match(/\bapplication_\d+_\d+\b/g) ?? []).flatMap((id) => {
    const other = findApplication(scene.state, parseApplicationId(id))?.application;
    return other && maySee(scene, other) ? [[id, other.name]] : [];
  });
  return Object.fromEntries(named);
}

function queuesAround(scene: Scene, { queue, partition }: Application) {
  return queueRows(scene).filter(
    ({ path, label, used }) => label === partition && (used["memory-mb"] > 0 || `${queue}.`.startsWith(`${path}.`)),
  );
}

export function applicationRow(scene: Scene, { application, progress: summary }: ApplicationEntry) {
  const { id, name, user, queue, outcome, submittedAt, launchedAt, finishedAt, allocated } = application;
  const error = outcome?.status === "FAILED" && summary?.error;
  const causes = [outcome?.diagnostics, error && !outcome.diagnostics.includes(error) && error];
  const note = outcome ? causes.filter(Boolean).join(" ") : (waitOf(scene.state, id)?.message ?? "");
  return {
    id,
    name,
    user,
    queue,
    phase: phaseOf(application),
    progress: outcome?.status === "SUCCEEDED" ? 1 : summary?.fraction,
    /** Why it waits, or why it ended. */
    note,
    /** The names of the applications that the note mentions and the viewer may see, by id. */
    mentioned: namesIn(scene, note),
    submittedAt,
    launchedAt,
    finishedAt,
    containers: application.containers.size,
    pendingContainers: application.pending.size,
    allocated,
  };
}

/** One may have been forgotten since it was found. */
export const applicationRows = (scene: Scene, ids: readonly string[]) =>
  ids.flatMap((id) => findApplication(scene.state, id) ?? []).map((entry) => applicationRow(scene, entry));

/** A word like #3 stands for the application with that number, and for any that has those letters in its name. */
function searchFor(query: Query) {
  const words = wordsOf(query).map((word) => ({ word, number: Number(/^#(\d{1,10})$/.exec(word)?.[1]) }));
  function matches(each: Summary): boolean {
    const text = [each.id, each.name, each.user, each.queue].join(" ").toUpperCase();
    return words.every(({ word, number }) => text.includes(word) || number === numberOf(each.id));
  }
  const clues = words.map(({ word, number }) =>
    Number.isNaN(number) ? [word] : [word, `_${String(number).padStart(4, "0")}`],
  );
  return { clues, matches: words.length > 0 ? matches : () => true };
}

export function* applications(scene: Scene, query: Query) {
  const { state, now } = scene;
  const { user, queue, sinceMs } = query;
  const { clues, matches } = searchFor(query);
  const since = typeof sinceMs === "number" && sinceMs > 0 ? now - sinceMs : 0;
  const admits = (group: Group) =>
    (!user || user === group.user) && (!queue || isUnder(String(queue), group.queue)) && maySee(scene, group);
  const counts = { waiting: 0, running: 0, succeeded: 0, failed: 0, killed: 0 };
  const isPhase = Object.keys(counts).some((phase) => phase === query.phase);
  const asked = pageAsked(query.page);
  // Each page replaces the last until the one that was asked for, so that a page past the end gives the last.
  let [shown, total]: [Summary[], number] = [[], 0];
  yield* search(state, { admits, clues }, (each) => {
    if ((since > 0 && each.submittedAt < since) || !matches(each)) return;
    const running =
      (each.state === "ACCEPTED" || each.state === "RUNNING") && state.scheduler.applications.get(each.id);
    const phase = running ? phaseOf(running) : PHASES[each.state];
    counts[phase]++;
    if ((isPhase && phase !== query.phase) || total++ >= asked * PAGE_SIZE) return;
    if (shown.length === PAGE_SIZE) shown = [];
    shown.push(each);
  });
  const pages = Math.max(1, Math.ceil(total / PAGE_SIZE));
  const ids = shown.map(({ id }) => id);
  return { counts, list: { items: applicationRows(scene, ids), total, page: Math.min(asked, pages), pages } };
}

export function application(scene: Scene, query: Query) {
  const { past, scheduler } = scene.state;
  const id = (typeof query.id === "string" && parseApplicationId(query.id)) || "";
  const entry = findApplication(scene.state, id);
  if (!entry) throw notFound("The manager knows no such application. It may have ended too long ago.");
  const { application, live, ended } = entry;
  checkManages(scene.caller, application, scheduler.config);
  const wait = waitOf(scene.state, id);
  const since = entry.convertedAt ?? application.finishedAt;
  return {
    application: { ...applicationRow(scene, entry), priority: application.priority },
    wait: wait ? { waiting: true, ...wait } : null,
    queues: wait && phaseOf(application) === "waiting" ? queuesAround(scene, application) : [],
    slot: entry.slot ?? null,
    /** As its driver encoded it. */
    work: past.report(id, "work"),
    /** When it will be forgotten, unless its user's share of the history fills up sooner. */
    keptUntil: since === undefined ? null : since + past.limits.ageMs,
    containers: [...live.values(), ...ended.toReversed()].slice(0, MAX_CONTAINERS).map((each) => ({
      ...containerReport(each),
      executor: unscoped(each.container.requestId),
      /** Whether the manager has its output. If not, only its worker can. */
      isCollected: past.hasLog(each.container.id),
    })),
  };
}
