import { subtractResources } from "@heddle/resources";
import { nodeReport } from "../reports/cluster.js";
import type { NodeEntry } from "../state/history.js";
import { matching, maySee, pageOf, type Query, type Scene } from "./scene.js";

/** Those that are there come first, and then the latest to have gone. */
export function workersInOrder({ state: { history, scheduler } }: Scene): NodeEntry[] {
  const all = [...history.nodes.values()];
  const isThere = ({ node }: NodeEntry) => scheduler.nodes.has(node.id);
  return [...all.filter(isThere), ...all.filter((entry) => !isThere(entry)).sort((a, b) => b.heardAt - a.heardAt)];
}

export function workerRow(scene: Scene, entry: NodeEntry) {
  const { capacity, available, containers } = entry.node;
  const counts = new Map<string, number>();
  for (const { applicationId } of containers.values()) counts.set(applicationId, (counts.get(applicationId) ?? 0) + 1);
  const applications = [...counts].flatMap(([id, containers]) => {
    const application = scene.state.scheduler.applications.get(id);
    return application && maySee(scene, application) ? [{ id, name: application.name, containers }] : [];
  });
  return { node: nodeReport(scene.state, entry), capacity, used: subtractResources(capacity, available), applications };
}

export function workers(scene: Scene, query: Query) {
  const found = matching(workersInOrder(scene), query, ({ node }) => [node.id, node.label]);
  return { list: pageOf(found, (entry) => workerRow(scene, entry), query.page) };
}
