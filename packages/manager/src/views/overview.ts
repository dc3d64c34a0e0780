import { addResources, NO_RESOURCE, subtractResources } from "@heddle/resources";
import type { Application } from "@heddle/scheduler";
import { capacityOf, USAGE_RANGES, type UsageRange } from "../state/usage.js";
import { applicationRow, visibleApplications } from "./applications.js";
import { pageOf, phaseOf, type Query, type Scene } from "./scene.js";
import { workerRow, workersInOrder } from "./workers.js";

const APPLICATIONS_SHOWN = 6;
const WORKERS_SHOWN = 8;

const isRange = (text: unknown): text is UsageRange => typeof text === "string" && Object.hasOwn(USAGE_RANGES, text);

export function overview(scene: Scene, { range }: Query) {
  const { scheduler, usage } = scene.state;
  const visible = visibleApplications(scene);
  const inPhase = (phase: ReturnType<typeof phaseOf>) =>
    visible.filter((application) => phaseOf(application) === phase);
  const first = (applications: Application[]) =>
    pageOf(applications, (application) => applicationRow(scene, application), 1, APPLICATIONS_SHOWN);
  const total = capacityOf(scheduler);
  const free = [...scheduler.nodes.values()].map(({ available }) => available).reduce(addResources, NO_RESOURCE);
  return {
    cluster: { total, used: subtractResources(total, free), workers: scheduler.nodes.size },
    usage: usage.history(isRange(range) ? range : "10m"),
    running: first(inPhase("running")),
    waiting: first(inPhase("waiting").reverse()),
    failed: first(inPhase("failed").sort((a, b) => (b.finishedAt ?? 0) - (a.finishedAt ?? 0))),
    workers: pageOf(workersInOrder(scene), (entry) => workerRow(scene, entry), 1, WORKERS_SHOWN),
    isEmpty: visible.length === 0,
  };
}
