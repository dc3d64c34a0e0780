import type { Views, WorkerRow } from "@heddle/client/dashboard";
import { subtractResources } from "@heddle/resources";
import type { NodeEntry } from "../../history.js";
import { nodeReport } from "../../reports.js";
import { matching, maySee, pageOf, type Query, type Scene } from "./scene.js";

/** Those that are there come first, and then the latest to have gone. */
export function workersInOrder({ cluster: { history, scheduler } }: Scene): NodeEntry[] {
  const all = [...history.nodes.values()];
  const isThere = ({ node }: NodeEntry) => scheduler.nodes.has(node.id);
  return [...all.filter(isThere), ...all.filter((entry) => !isThere(entry)).sort((a, b) => b.heardAt - a.heardAt)];
}

export function workerRow(scene: Scene, entry: NodeEntry): WorkerRow {
  const { capacity, available, containers } = entry.node;
  const counts = new Map<string, number>();
  for (const { applicationId } of containers.values()) counts.set(applicationId, (counts.get(applicationId) ?? 0) + 1);
  const applications = [...counts].flatMap(([id, containers]) => {
    const application = scene.cluster.scheduler.applications.get(id);
    return application && maySee(scene, application) ? [{ id, name: application.name, containers }] : [];
  });
  return { node: nodeReport(entry), capacity, used: subtractResources(capacity, available), applications };
}

export function workers(scene: Scene, query: Query): Views["workers"] {
  const found = matching(workersInOrder(scene), query, ({ node }) => [node.id, node.label]);
  return { list: pageOf(found, (entry) => workerRow(scene, entry), { page: query.page }) };
}
