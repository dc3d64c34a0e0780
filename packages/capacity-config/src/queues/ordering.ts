import { quote } from "@heddle/base";
import { javaTrim } from "@heddle/hadoop/properties";
import type { Scope } from "../settings/scope.js";
import type { LeafQueue, ParentQueue } from "./queue.js";

const CLASSES = "org.apache.hadoop.yarn.server.resourcemanager.scheduler.policy.";

const FOR_LEAVES = {
  fifo: "fifo",
  fair: "fair",
  "fifo-with-partitions": "fifo-with-partitions",
  "fifo-for-pending-apps": "fifo-for-pending-apps",
} as const;
const FOR_PARENTS = { utilization: "utilization", "priority-utilization": "priority-utilization" } as const;
export const ORDERINGS: readonly string[] = Object.keys({ ...FOR_LEAVES, ...FOR_PARENTS });
const BY_CLASS = new Map([
  [`${CLASSES}FifoOrderingPolicy`, "fifo"],
  [`${CLASSES}FairOrderingPolicy`, "fair"],
  [`${CLASSES}FifoOrderingPolicyWithExclusivePartitions`, "fifo-with-partitions"],
  [`${CLASSES}FifoOrderingPolicyForPendingApps`, "fifo-for-pending-apps"],
]);

const nameOf = (text: string): string => BY_CLASS.get(javaTrim(text)) ?? javaTrim(text);

/** Warns of a site's own Java class, which only its manager can load, and says whether the setting names one. */
export function namesCustomClass(scope: Scope, key: string): boolean {
  const name = javaTrim(scope.text(key) ?? "");
  const custom = /^[a-z]\w*\.[\w.$]+$/.test(name) && !name.startsWith("org.apache.hadoop.");
  if (custom) {
    const message = `${quote(name)} is not one of Hadoop's classes; Heddle uses the default in its place.`;
    scope.flag("CUSTOM_CLASS", key, message, "For Hadoop, make sure that the class is on the manager's class path.");
  }
  return custom;
}

function readOrdering<T>(scope: Scope, own: Record<string, T>, others: object, misplaced: string): T | undefined {
  const text = scope.text("ordering-policy");
  if (text === undefined || namesCustomClass(scope, "ordering-policy")) return undefined;
  if (!Object.hasOwn(others, nameOf(text)))
    return scope.choice("ordering-policy", own, "INVALID_ORDERING_POLICY", nameOf);
  const remedy = `Remove it, or write one of ${Object.keys(own).join(", ")}.`;
  scope.flag("INVALID_ORDERING_POLICY", "ordering-policy", `${quote(nameOf(text))} ${misplaced}.`, remedy);
  return undefined;
}

export const readLeafOrdering = (scope: Scope, path: string): LeafQueue["ordering"] | undefined =>
  readOrdering(scope, FOR_LEAVES, FOR_PARENTS, `orders a parent's queues, but ${path} is a leaf`);

/** Hadoop makes a reservable leaf a parent, whose applications are in a child that is always `fifo`. */
export function checkPlanOrdering(scope: Scope, path: string): void {
  const misplaced = `orders a leaf's applications, but ${path} is reservable, which makes it a parent to Hadoop`;
  readOrdering(scope, FOR_PARENTS, FOR_LEAVES, misplaced);
}

export const readParentOrdering = (scope: Scope, path: string): ParentQueue["ordering"] | undefined =>
  readOrdering(scope, FOR_PARENTS, FOR_LEAVES, `orders a leaf's applications, but ${path} is a parent`);
