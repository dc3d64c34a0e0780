import { amountOf, formatResource } from "@heddle/resources";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { Report } from "../diagnostics/report.js";
import { wholeOf } from "../effective/capacities.js";
import type { Cluster } from "../effective/partition.js";
import { PREFIX } from "../property.js";
import type { CapacityConfig } from "../queues/config.js";
import { locate } from "../queues/lookup.js";
import type { ParentQueue, Queue } from "../queues/queue.js";
import { checkAmounts, checkLegacySiblings, type Flag } from "../queues/siblings.js";

export interface Refresh {
  readonly accepted: boolean;
  /** The errors are what makes it refused. */
  readonly diagnostics: readonly Diagnostic[];
  /** The paths that are stopped afterwards. Removing a `state` does not start a queue, so this may exceed the file. */
  readonly stopped: ReadonlySet<string>;
}

export interface RefreshOptions {
  /** The live cluster, by which the dominant calculator compares absolute amounts. */
  readonly cluster?: Cluster | undefined;
  /** The `stopped` of the previous refresh. By default, the states in the current file. */
  readonly stopped?: ReadonlySet<string> | undefined;
}

const isManaged = (queue: Queue): boolean => queue.kind === "parent" && queue.autoCreation?.style === "managed";

/** Whether a running scheduler would take `next` in place of `current`. */
export function checkRefresh(current: CapacityConfig, next: CapacityConfig, options: RefreshOptions = {}): Refresh {
  const report = new Report();
  const flag: Flag = (code, queue, key, message, remedy) => report.add(code, locate(next, queue, key), message, remedy);
  const wasStopped = (queue: Queue) => options.stopped?.has(queue.path) ?? queue.state === "STOPPED";
  const isPlan = (queue: Queue) => next.dialect === "hadoop" && queue.kind === "leaf" && queue.plan !== undefined;

  for (const before of current.queues.values()) {
    if (before.dynamic) continue;
    const { path } = before;
    const after = next.queues.get(path);
    const stops = next.properties.get(`${PREFIX}${path}.state`)?.value.trim().toUpperCase() === "STOPPED";
    if (!after) {
      if (wasStopped(before) || stops) continue;
      const remedy =
        next.dialect === "heddle"
          ? "Give it state: stopped and refresh; then remove it."
          : `Set ${path}.state to STOPPED; doing so in the new file is enough.`;
      flag(
        "REFRESH_REMOVES_RUNNING_QUEUE",
        before,
        "state",
        `${path} is removed or renamed while it is running.`,
        remedy,
      );
    } else if (before.kind === "leaf" && !isPlan(before)) {
      const becomes =
        after.kind === "parent" ? "a parent" : isPlan(after) ? "reservable, and so a parent to Hadoop," : undefined;
      if (becomes && !wasStopped(before) && after.state !== "STOPPED") {
        const message = `The leaf ${path} becomes ${becomes} while it is running.`;
        flag(
          "REFRESH_CONVERTS_RUNNING_LEAF",
          after,
          "state",
          message,
          "Stop it in this refresh, and start it in the next.",
        );
      }
      const [was, is] = [before.maximumAllocation, after.maximumAllocation];
      if (!becomes && Object.keys(is).some((kind) => amountOf(is, kind) < amountOf(was, kind))) {
        const message = `The maximum allocation of ${path} falls from ${formatResource(was)} to ${formatResource(is)}.`;
        const key = is["memory-mb"] < was["memory-mb"] ? "maximum-allocation-mb" : "maximum-allocation-vcores";
        flag("REFRESH_LOWERS_ALLOCATION", after, key, message, "Keep it, or restart the manager with the new file.");
      }
    } else if (before.kind === "parent") {
      checkParent(before, after, next.legacyMode, flag);
    } else if (after.kind === "parent") {
      const message = `The reservable queue ${path} becomes an ordinary parent.`;
      flag("REFRESH_CHANGES_PARENT_KIND", after, "queues", message, "Make it an ordinary leaf in one refresh first.");
    }
  }

  const stopped = new Set<string>();
  const total = options.cluster && wholeOf(options.cluster);
  for (const queue of next.queues.values()) {
    const { path, parent = "" } = queue;
    if (total) checkAmounts(queue, next.queues.get(parent), next, total, flag);
    const before = current.queues.get(path);
    // A queue that changes its kind is made anew, with the state that the file gives it.
    const kept = before?.kind === queue.kind && isPlan(before) === isPlan(queue) ? before : undefined;
    if (queue.state === "STOPPED") {
      stopped.add(path);
    } else if (kept && wasStopped(kept) && !queue.stateIsExplicit) {
      stopped.add(path);
      flag(
        "QUEUE_STAYS_STOPPED",
        queue,
        "state",
        `${path} stays stopped: removing a state does not start a queue.`,
        "Set its state to RUNNING.",
      );
    } else if (kept && wasStopped(kept) && stopped.has(parent)) {
      flag(
        "REFRESH_STARTS_UNDER_STOPPED",
        queue,
        "state",
        `${path} is started while ${parent} stays stopped.`,
        `Set ${parent}.state to RUNNING too.`,
      );
    }
  }
  return { accepted: !report.failure(), diagnostics: report.diagnostics, stopped };
}

function checkParent(before: ParentQueue, after: Queue, legacyMode: boolean, flag: Flag): void {
  const { path } = before;
  const listed = (parent: ParentQueue) => parent.children.filter(({ dynamic }) => !dynamic);
  const refuse = (key: string, message: string, remedy: string) =>
    flag("REFRESH_CHANGES_PARENT_KIND", after, key, message, `${remedy}, or restart the manager with the new file.`);
  const managedKey = "auto-create-child-queue.enabled";
  if (isManaged(before) !== isManaged(after)) {
    refuse(
      managedKey,
      `auto-create-child-queue is switched ${isManaged(after) ? "on" : "off"} for the existing parent ${path}.`,
      "Add a new parent instead",
    );
  } else if (isManaged(before) && (path === "root" || listed(before).length > 0)) {
    refuse(
      managedKey,
      `${path} has auto-create-child-queue, which Hadoop cannot refresh on root or beside listed children.`,
      "Use a parent of its own",
    );
  } else if (legacyMode && after.kind === "parent" && !isManaged(after)) {
    const children = listed(after);
    if (children.length === 0 && path !== "root" && after.capacities.get("")?.legacy.min) {
      refuse("capacity", `Hadoop cannot refresh ${path}, an absolute parent that lists no children.`, "List a child");
    } else if (children.length > 0 && after.allowZeroCapacitySum && !before.allowZeroCapacitySum) {
      const remedy = "Restart the manager with the new file: a refresh does not pick up allow-zero-capacity-sum.";
      checkLegacySiblings({ ...after, children, allowZeroCapacitySum: false }, (code, queue, key, message) =>
        flag(code, queue, key, message, remedy),
      );
    }
  }
}
