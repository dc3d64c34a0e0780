import { fitsIn, formatResource, type Resource } from "@heddle/resources";
import type { Refusal } from "./events.js";
import type { Node } from "./records.js";

const DEFAULT_QUEUE = "root.default";

/** The full path of the queue that `name` means, if there is one. */
export const resolveQueue = (name: string): string | undefined =>
  name === "default" || name === DEFAULT_QUEUE ? DEFAULT_QUEUE : undefined;

export const unknownQueue = (name: string): Refusal => ({
  code: "UNKNOWN_QUEUE",
  message: `There is no queue named "${name}". Use ${DEFAULT_QUEUE}, the only queue of this cluster.`,
});

/** Whether a container or a node may have this size. */
export const isUsableResource = (resource: Resource): boolean =>
  resource["memory-mb"] >= 1 &&
  resource.vcores >= 1 &&
  Object.values(resource).every((amount) => Number.isSafeInteger(amount) && amount >= 0);

/** Why a container of this size cannot be had, however long it waits. A cluster without nodes refuses no size. */
export function refuseSize(resource: Resource, nodes: ReadonlyMap<string, Node>): Refusal | undefined {
  if (!isUsableResource(resource)) {
    return {
      code: "INVALID_REQUEST",
      message: `Cannot grant ${formatResource(resource)}. Ask for whole amounts, with at least 1Mi and 1 vcore.`,
    };
  }
  if (nodes.size === 0 || fitsSomeNode(resource, nodes)) return undefined;
  const largestFirst = [...nodes.values()].sort((a, b) => b.capacity["memory-mb"] - a.capacity["memory-mb"]);
  const sizes = [...new Set(largestFirst.map((node) => formatResource(node.capacity)))];
  return {
    code: "REQUEST_TOO_LARGE",
    message:
      `A container of ${formatResource(resource)} can never fit: the nodes have ${sizes.slice(0, 3).join(" or ")}` +
      `${sizes.length > 3 ? " or less memory" : ""}. Ask for less, or start a larger worker.`,
  };
}

/** Whether some node could hold `resource` if it ran nothing else. */
function fitsSomeNode(resource: Resource, nodes: ReadonlyMap<string, Node>): boolean {
  for (const node of nodes.values()) if (fitsIn(resource, node.capacity)) return true;
  return false;
}
