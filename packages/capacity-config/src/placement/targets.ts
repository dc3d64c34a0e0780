import { quote } from "@heddle/base";
import { queuesNamed } from "../queues/lookup.js";
import type { Queue } from "../queues/queue.js";

type Queues = ReadonlyMap<string, Queue>;

export const VARIABLES = ["%user", "%primary_group", "%secondary_group", "%application", "%specified", "%default"];

/** Why a full path that is not in `queues` could not be created on demand. */
export function creationFault(queues: Queues, path: string): string | undefined {
  const parts = path.split(".");
  if (parts.includes("")) return "a part of its path is empty";
  for (let depth = 1; depth < parts.length; depth++) {
    const ancestor = queues.get(parts.slice(0, -depth).join("."));
    // Depth is counted from the nearest queue that the file lists.
    if (!ancestor || (ancestor.dynamic && ancestor.kind === "parent")) continue;
    if (ancestor.kind === "leaf") return `${ancestor.path} is a leaf`;
    if (!ancestor.autoCreation) return `${ancestor.path} does not create queues on demand`;
    const maxDepth = ancestor.autoCreation.style === "flexible" ? ancestor.autoCreation.maxDepth : 1;
    return depth > maxDepth ? `it is ${depth} levels below ${ancestor.path}, which allows ${maxDepth}` : undefined;
  }
  return "its path does not start at root";
}

/** Turns a target that starts at a short name into a full path. */
function fullPath(queues: Queues, target: string): { readonly path: string } | { readonly fault: string } {
  const [first = "", ...rest] = target.split(".");
  const [start, rival] = queuesNamed(queues, first);
  if (!start) return { fault: `there is no queue ${quote(first)}` };
  if (rival) return { fault: `${quote(first)} could be ${start.path} or ${rival.path}` };
  return { path: [start.path, ...rest].join(".") };
}

type Found = { readonly queue: string; readonly create: boolean } | { readonly fault: string };

/** The leaf that a target without variables names, which may have to be created first. */
export function resolveTarget(queues: Queues, target: string, whyNotCreate = creationFault): Found {
  const found = fullPath(queues, target);
  if ("fault" in found) return found;
  const { path } = found;
  const queue = queues.get(path);
  if (queue) return queue.kind === "leaf" ? { queue: path, create: false } : { fault: `${path} is a parent` };
  const fault = whyNotCreate(queues, path);
  return fault ? { fault: `there is no queue ${quote(path)}, and ${fault}` } : { queue: path, create: true };
}

/** A rule takes a missing queue to be creatable by its parent and grandparent alone, whatever depth is allowed. */
function ruleCreationFault(queues: Queues, path: string): string | undefined {
  const parts = path.split(".");
  const [parent, grandparent] = [1, 2].map((levels) => queues.get(parts.slice(0, -levels).join(".")));
  const creator = parent ?? grandparent;
  const style = creator?.kind === "parent" && !parts.includes("") && creator.autoCreation?.style;
  if (style === "flexible" || (style && parent)) return undefined;
  return creationFault(queues, path) ?? "a mapping rule creates at most two levels of queues";
}

/** The same for a mapping rule. With `plansAreParents`, Hadoop's view of a reservable leaf. */
export function ruleTarget(queues: Queues, target: string, plansAreParents: boolean): Found {
  const found = resolveTarget(queues, target, ruleCreationFault);
  const leaf = "queue" in found ? queues.get(found.queue) : undefined;
  const isPlan = plansAreParents && leaf?.kind === "leaf" && leaf.plan;
  return isPlan ? { fault: `${leaf.path} is reservable, which makes it a parent to Hadoop` } : found;
}

/** Why no application could ever be placed by this target. */
export function targetFault(queues: Queues, target: string, plansAreParents: boolean): string | undefined {
  const parts = target.split(".");
  if (parts.includes("")) return "a part of its path is empty";
  const variable = parts.findIndex((part) => VARIABLES.includes(part));
  if (variable === 0) return undefined;
  if (variable < 0) {
    const found = ruleTarget(queues, target, plansAreParents);
    return "fault" in found ? found.fault : undefined;
  }
  const fixed = fullPath(queues, parts.slice(0, variable).join("."));
  if ("fault" in fixed) return fixed.fault;
  const queue = queues.get(fixed.path);
  if (queue)
    return queue.kind === "leaf" && !(plansAreParents && queue.plan)
      ? `${queue.path} is a leaf, with no queues below it`
      : undefined;
  const above = queues.get(fixed.path.slice(0, fixed.path.lastIndexOf(".")));
  return above?.kind === "parent" && above.autoCreation ? undefined : `there is no queue ${quote(fixed.path)}`;
}
