import { fitsIn, formatResource, type Resource } from "@heddle/resources";
import type { Node } from "./records.js";

const HOLDERS_NAMED = 3;

/** Says why an application's request for `resource`, which no node has room for now, has to wait. */
export function explainWait(applicationId: string, resource: Resource, nodes: ReadonlyMap<string, Node>): string {
  const waiting = `Waiting for a container of ${formatResource(resource)}`;
  if (nodes.size === 0) return `${waiting}: the cluster has no workers; start one with \`heddle worker\`.`;

  const holders = new Set<string>();
  let largeEnough = false;
  for (const node of nodes.values()) {
    if (!fitsIn(resource, node.capacity)) continue;
    largeEnough = true;
    for (const container of node.containers.values()) holders.add(container.applicationId);
    if (holders.size > HOLDERS_NAMED + 1) break;
  }
  if (!largeEnough) return `${waiting}: no running node is that large; start a larger worker.`;

  holders.delete(applicationId);
  if (holders.size === 0) return `${waiting}: this application already fills the nodes that could hold one.`;
  const names = [...holders].slice(0, HOLDERS_NAMED).join(", ") + (holders.size > HOLDERS_NAMED ? " and others" : "");
  return `${waiting}: no node has that much free, and the room is held by ${names}.`;
}
