import { addResources, type Resource } from "@heddle/resources";
import type { Candidate, Round } from "./round.js";
import type { NodeSnapshot } from "./snapshot.js";

export interface Occupancy {
  readonly node: NodeSnapshot;
  /** Running and killable containers, oldest application first, and within one, oldest first. */
  readonly running: Candidate[];
  reservation: Candidate | undefined;
}

/** What is free on a node, or will be once its killable containers are gone. */
export const roomOn = ({ node, running }: Occupancy): Resource =>
  running
    .filter(({ container }) => container.state === "killable")
    .reduce((sum, { container }) => addResources(sum, container.resource), node.available);

/** What is on each node. This visits every container, so it is left until some node has a reservation. */
export function occupancies(round: Round): Occupancy[] {
  const nodes = [...round.nodes.values()];
  if (nodes.every(({ reservation }) => reservation === undefined)) return [];
  const byNode = new Map<string, Occupancy>();
  for (const node of nodes) byNode.set(node.id, { node, running: [], reservation: undefined });
  const applications = [...round.leaves.values()]
    .flatMap((leaf) => leaf.applications.map((application) => ({ application, leaf })))
    .sort((a, b) => a.application.sequence - b.application.sequence);
  for (const { application, leaf } of applications) {
    for (const container of application.containers) {
      const place = byNode.get(container.nodeId);
      if (container.state !== "reserved") place?.running.push({ container, application, leaf });
      else if (place?.node.reservation === container.id) place.reservation = { container, application, leaf };
    }
  }
  return [...byNode.values()];
}
