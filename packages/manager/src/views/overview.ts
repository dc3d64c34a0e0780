import { addResources, NO_RESOURCE, subtractResources } from "@heddle/resources";
import type { Group } from "../past/catalog.js";
import { search } from "../reports/filters.js";
import type { ApplicationEntry } from "../state/history.js";
import { capacityOf, USAGE_RANGES, type UsageRange } from "../state/usage.js";
import { applicationRow, applicationRows } from "./applications.js";
import { maySee, pageOf, phaseOf, type Query, type Scene } from "./scene.js";
import { workerRow, workersInOrder } from "./workers.js";

const APPLICATIONS_SHOWN = 6;
const WORKERS_SHOWN = 8;

const isRange = (text: unknown): text is UsageRange => typeof text === "string" && Object.hasOwn(USAGE_RANGES, text);

/** The latest to fail. */
function* failures(scene: Scene) {
  let [latest, total]: [{ id: string; at: number }[], number] = [[], 0];
  const admits = (group: Group) => group.state === "FAILED" && maySee(scene, group);
  yield* search(scene.state, { admits }, (each) => {
    const at = each.finishedAt ?? 0;
    if (++total > APPLICATIONS_SHOWN && at <= (latest.at(-1)?.at ?? 0)) return;
    latest = [...latest, { id: each.id, at }].sort((a, b) => b.at - a.at).slice(0, APPLICATIONS_SHOWN);
  });
  const ids = latest.map(({ id }) => id);
  const pages = Math.max(1, Math.ceil(total / APPLICATIONS_SHOWN));
  return { items: applicationRows(scene, ids), total, page: 1, pages };
}

export function* overview(scene: Scene, { range }: Query) {
  const { scheduler, history, usage } = scene.state;
  const failed = yield* failures(scene);
  let isEmpty = true;
  yield* search(scene.state, { admits: (group) => maySee(scene, group) }, () => {
    isEmpty = false;
    return true;
  });
  const visible = [...history.applications.values()].filter(({ application }) => maySee(scene, application)).reverse();
  const inPhase = (phase: ReturnType<typeof phaseOf>) =>
    visible.filter(({ application }) => phaseOf(application) === phase);
  const first = (entries: ApplicationEntry[]) =>
    pageOf(entries, (entry) => applicationRow(scene, entry), 1, APPLICATIONS_SHOWN);
  const total = capacityOf(scheduler);
  const free = [...scheduler.nodes.values()].map(({ available }) => available).reduce(addResources, NO_RESOURCE);
  return {
    cluster: { total, used: subtractResources(total, free), workers: scheduler.nodes.size },
    usage: usage.history(isRange(range) ? range : "10m"),
    running: first(inPhase("running")),
    waiting: first(inPhase("waiting").reverse()),
    failed,
    workers: pageOf(workersInOrder(scene), (entry) => workerRow(scene, entry), 1, WORKERS_SHOWN),
    isEmpty: isEmpty as boolean,
  };
}
