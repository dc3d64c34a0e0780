import { Scope } from "../settings/scope.js";
import type { AutoCreation, ParentQueue } from "./queue.js";

const FLEXIBLE = "auto-queue-creation-v2";

const maxDepth = (scope: Scope, global: Scope): number =>
  scope.integer(`${FLEXIBLE}.maximum-queue-depth`) ?? global.integer(`${FLEXIBLE}.maximum-queue-depth`) ?? 2;

/** A parent that was itself created on demand is always flexible. */
export function readAutoCreation(scope: Scope, global: Scope, dynamicParent: boolean): AutoCreation | undefined {
  if (scope.boolean("auto-create-child-queue.enabled", false)) {
    return {
      style: "managed",
      maxQueues: scope.integer("auto-create-child-queue.max-queues") ?? 1000,
      failOnExceedingCapacity: scope.boolean("auto-create-child-queue.fail-on-exceeding-parent-capacity", false),
    };
  }
  if (!dynamicParent && !scope.boolean(`${FLEXIBLE}.enabled`, false)) return undefined;
  return {
    style: "flexible",
    maxQueues: scope.integer(`${FLEXIBLE}.max-queues`) ?? 1000,
    maxDepth: maxDepth(scope, global),
  };
}

export function readExpirySeconds(scope: Scope, global: Scope, parent: ParentQueue | undefined): number {
  const removed =
    parent?.autoCreation?.style === "flexible" && scope.boolean(`${FLEXIBLE}.queue-auto-removal.enable`, true);
  return removed ? (global.integer(`${FLEXIBLE}.queue-expiration-time`, 64) ?? 300) : Infinity;
}

/** What a queue created under `parent` falls back to, the most specific first. */
export function templatesOf(global: Scope, parent: ParentQueue, kind: "leaf" | "parent"): Scope[] {
  if (parent.autoCreation?.style !== "flexible") return [global.at(`${parent.path}.leaf-queue-template`)];
  const parts = parent.path.split(".");
  const paths = Array.from(
    { length: Math.min(parts.length - 1, Math.max(0, parent.autoCreation.maxDepth)) + 1 },
    (_, stars) => parts.map((part, index) => (index < parts.length - stars ? part : "*")).join("."),
  );
  const builtIn = {
    capacity: "1w",
    ...(kind === "leaf" && { "user-limit-factor": "-1", "maximum-am-resource-percent": "1" }),
  };
  return [
    ...paths.map((path) => global.at(`${path}.${FLEXIBLE}.${kind}-template`)),
    ...paths.map((path) => global.at(`${path}.${FLEXIBLE}.template`)),
    Scope.of(
      Object.entries(builtIn).map(([name, value]) => ({ name, value })),
      global.report,
    ),
  ];
}
