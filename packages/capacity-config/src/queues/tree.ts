import { quote } from "@heddle/base";
import { javaTrim } from "@heddle/hadoop/properties";
import { NO_RESOURCE } from "@heddle/resources";
import { BOUNDS } from "../bounds.js";
import type { Place } from "../diagnostics/diagnostic.js";
import { Report } from "../diagnostics/report.js";
import type { Scope } from "../settings/scope.js";
import { EVERYONE, NOBODY, readAcl } from "./acl.js";
import { readCapacity } from "./capacity.js";
import type { SchedulerSettings } from "./config.js";
import {
  canAccess,
  type Lifetimes,
  readLabels,
  readLifetimes,
  readMaximumAllocation,
  readState,
  readUserWeights,
} from "./inherited.js";
import { type LeafDefaults, readLeaf, readLimit } from "./leaf.js";
import { labelKey } from "./lookup.js";
import { readParentOrdering } from "./ordering.js";
import { asHadoopPlan } from "./plan.js";
import type { ConfiguredCapacity, ParentQueue, Queue, QueueSettings } from "./queue.js";
import { checkAmounts, checkLegacySiblings, checkPercentages, type Flag, inLabel, isAbsolute } from "./siblings.js";
import { readAutoCreation, readExpirySeconds, templatesOf } from "./templates.js";

/** A queue about to be read. */
interface Slot {
  readonly name: string;
  readonly path: string;
  readonly scope: Scope;
  readonly depth: number;
  readonly dynamic?: "leaf" | "parent";
  readonly above?: { readonly queue: ParentQueue; readonly lifetimes: Lifetimes };
}

/** Reads the queue tree from the top down, reporting every fault that it meets. */
export class TreeReader {
  readonly queues = new Map<string, Queue>();
  readonly #defaults: LeafDefaults & { readonly masterFraction: number; readonly maxParallelApps: number };
  /** Queues whose capacity could not be read. Sums that include them would only repeat that error. */
  readonly #faulty = new Set<string>();
  #count = 0;

  constructor(
    private readonly global: Scope,
    private readonly settings: SchedulerSettings,
    /** Each label, with the first property that mentions it. */
    private readonly labels: ReadonlyMap<string, Place>,
    /** The names of the dynamic queues under each path. */
    private readonly dynamic: ReadonlyMap<string, ReadonlySet<string>> = new Map(),
    /** From an earlier reading of the same properties. Its leaves are not read again. */
    private readonly known: ReadonlyMap<string, Queue> = new Map(),
  ) {
    this.#defaults = {
      minimumUserLimitPercent: readLimit(global, "minimum-user-limit-percent") ?? 100,
      userLimitFactor: readLimit(global, "user-limit-factor") ?? 1,
      plansAreParents: settings.dialect === "hadoop",
      masterFraction: readLimit(global, "maximum-am-resource-percent") ?? 0.1,
      maxParallelApps: global.integer("max-parallel-apps") ?? Infinity,
    };
  }

  readRoot(): ParentQueue {
    // Root is never read as a leaf.
    return this.#read({ name: "root", path: "root", scope: this.global.at("root"), depth: 0 }) as ParentQueue;
  }

  #read(slot: Slot): Queue {
    const { path, scope, above } = slot;
    const { report } = scope;
    if (++this.#count > BOUNDS.queues)
      report.stopAtBound(scope.place("capacity"), "There are too many queues", BOUNDS.queues);
    if (slot.depth > BOUNDS.queueDepth)
      report.stopAtBound(scope.place("capacity"), "Queues nest too deeply", BOUNDS.queueDepth);
    const known = this.known.get(path);
    if (known?.kind === "leaf" && slot.dynamic === (known.dynamic ? "leaf" : undefined)) {
      this.queues.set(path, known);
      return known;
    }
    const lifetimes = readLifetimes(scope, above?.lifetimes);
    const common = this.#readCommon(slot, lifetimes);
    const names = slot.dynamic ? [] : childNames(scope);
    const autoCreation =
      slot.dynamic === "leaf" ? undefined : readAutoCreation(scope, this.global, slot.dynamic === "parent");
    const flag: Flag = (code, queue, key, message, remedy) => {
      const own = queue.path === path ? scope : this.global.at(queue.path, scope.place("queues"));
      const mention = !own.property(key) && queue.path === "root" && this.labels.get(key.split(".")[1] ?? "");
      report.add(code, mention || own.place(key), message, remedy);
    };

    if (names.length === 0 && !autoCreation && above) {
      const read = readLeaf(scope, common, this.#defaults);
      const leaf =
        read.plan && this.settings.dialect === "hadoop" && !this.settings.legacyMode ? asHadoopPlan(read, scope) : read;
      this.queues.set(path, leaf);
      checkAmounts(leaf, above.queue, this.settings, NO_RESOURCE, flag);
      return leaf;
    }
    if (names.length === 0 && !autoCreation) {
      scope.flag("NO_QUEUES", "queues", "Root has no queues.", `List at least one in ${scope.prefix}queues.`);
    }
    if (scope.boolean("reservable", false)) {
      scope.flag(
        "RESERVABLE_PARENT",
        "reservable",
        `${path} is a parent, and only a leaf can be reservable.`,
        "Move this to a leaf.",
      );
    }
    const children: Queue[] = [];
    const queue: ParentQueue = {
      kind: "parent",
      ...common,
      ordering: readParentOrdering(scope, path) ?? above?.queue.ordering ?? "utilization",
      children,
      allowZeroCapacitySum: scope.boolean("allow-zero-capacity-sum", false),
      autoCreation,
    };
    this.queues.set(path, queue);
    const below = (name: string, dynamic?: "leaf" | "parent"): Slot => {
      const own = scope.at(name, scope.place(dynamic ? "capacity" : "queues"));
      const child = { name, path: `${path}.${name}`, scope: own, depth: slot.depth + 1, above: { queue, lifetimes } };
      if (!dynamic) return child;
      return { ...child, dynamic, scope: this.global.at(child.path).over(templatesOf(this.global, queue, dynamic)) };
    };
    for (const name of names) children.push(this.#read(below(name)));
    const sound = !this.#faulty.has(path) && !children.some((child) => this.#faulty.has(child.path));
    if (children.length > 0 && sound) (this.settings.legacyMode ? checkLegacySiblings : checkPercentages)(queue, flag);
    if (sound) checkAmounts(queue, above?.queue, this.settings, NO_RESOURCE, flag);
    if (autoCreation && !slot.dynamic) this.#tryTemplates(queue, scope, below("*", "leaf"));
    for (const name of this.dynamic.get(path) ?? []) {
      const kind = this.dynamic.has(`${path}.${name}`) ? "parent" : "leaf";
      if (!this.queues.has(`${path}.${name}`)) children.push(this.#read(below(name, kind)));
    }
    return queue;
  }

  #readCommon(slot: Slot, lifetimes: Lifetimes): QueueSettings {
    const { name, path, scope } = slot;
    const parent = slot.above?.queue;
    const { accessibleLabels, defaultLabel } = readLabels(scope, path, parent);
    const { state, stateIsExplicit } = readState(scope, path, parent);
    const open = parent ? NOBODY : EVERYONE;
    const seconds = (value: number) => (value > 0 ? value : Infinity);
    return {
      name,
      path,
      parent: parent?.path,
      dynamic: slot.dynamic !== undefined,
      expirySeconds: slot.dynamic ? readExpirySeconds(scope, this.global, parent) : Infinity,
      state,
      stateIsExplicit,
      priority: scope.integer("priority") ?? 0,
      capacities: this.#readCapacities(slot, accessibleLabels),
      accessibleLabels,
      defaultLabel,
      acls: {
        submit: readAcl(scope, "acl_submit_applications", open),
        administer: readAcl(scope, "acl_administer_queue", open),
      },
      maximumAllocation: readMaximumAllocation(scope, (parent ?? this.settings).maximumAllocation, this.settings),
      maxParallelApps: readMaxParallelApps(scope) ?? this.#defaults.maxParallelApps,
      lifetime: { maximumSeconds: seconds(lifetimes.maximum), defaultSeconds: seconds(lifetimes.default) },
      userWeights: readUserWeights(scope, parent?.userWeights ?? new Map()),
      preemptable: !scope.boolean("disable_preemption", parent?.preemptable === false),
      intraQueuePreemptable: !scope.boolean(
        "intra-queue-preemption.disable_preemption",
        parent?.intraQueuePreemptable === false,
      ),
    };
  }

  #readCapacities({ path, scope, above }: Slot, access: QueueSettings["accessibleLabels"]) {
    const { settings } = this;
    const labels = above ? scope.at("accessible-node-labels").parts() : this.labels.keys();
    const fraction = readLimit(scope, "maximum-am-resource-percent") ?? this.#defaults.masterFraction;
    const capacities = new Map<string, ConfiguredCapacity>();
    for (const label of ["", ...labels]) {
      const inherited = above?.queue.capacities.get(label);
      const own = label
        ? readLimit(scope, "maximum-am-resource-percent", labelKey(label, "maximum-am-resource-percent"))
        : undefined;
      const { capacity, faulty } = readCapacity({ scope, path, label, settings }, inherited, own ?? fraction);
      capacities.set(label, capacity);
      if (faulty) this.#faulty.add(path);
      if (label === "" || !above || faulty) continue;

      const key = labelKey(label, "capacity");
      if (
        settings.legacyMode &&
        capacity.legacy.absolute !== capacities.get("")?.legacy.absolute &&
        !this.#faulty.has(path)
      ) {
        const message = `Only one of the capacities of ${path}, the plain one and that${inLabel(label)}, is absolute.`;
        scope.flag("MIXED_CAPACITY_TYPES", key, message, "Write both as amounts, or neither.");
      }
      const asks = capacity.legacy.percent > 0 || capacity.legacy.weight || scope.text(key)?.includes("[");
      if (settings.legacyMode && capacity.legacy.absolute && !inherited) {
        const message = `${path} has amounts${inLabel(label)}, of which ${above.queue.path} has none.`;
        scope.flag("CHILDREN_EXCEED_PARENT", key, message, "Give each queue above it a capacity for the label.");
      } else if (asks && !canAccess(access, label)) {
        const message = `${path} has capacity${inLabel(label)} but no access to it.`;
        scope.flag("LABEL_CAPACITY_UNUSABLE", key, message, "Add the label to its accessible-node-labels.");
      } else if (asks && !inherited) {
        const message = `${path} has a part${inLabel(label)} of what ${above.queue.path} has, which is nothing.`;
        scope.flag("LABEL_CAPACITY_UNUSABLE", key, message, "Give each queue above it a capacity for the label.");
      }
    }
    return capacities;
  }

  /** Reads a leaf as it would be created, since Hadoop finds most faults of a template only when a user needs it. */
  #tryTemplates(parent: ParentQueue, scope: Scope, slot: Slot): void {
    const trial = new Report();
    const leaf = this.#read({ ...slot, scope: slot.scope.reportingTo(trial) });
    this.queues.delete(leaf.path);
    const managed = parent.autoCreation?.style === "managed";
    for (const { code, severity, message, remedy, ...place } of trial.diagnostics) {
      if (severity === "warning" || (managed && code === "INVALID_CAPACITY"))
        scope.report.add(code, place, message, remedy);
      else
        scope.report.add(
          "DYNAMIC_QUEUES_WILL_FAIL",
          place,
          `No queue can be created under ${parent.path}. ${message}`,
          remedy,
        );
    }
    const { legacyMode } = this.settings;
    const legacyOf = (queue: Queue) => queue.capacities.get("")?.legacy;
    if (managed && legacyOf(leaf)?.min && !isAbsolute(parent, legacyMode)) {
      const message = `The template of ${parent.path} is absolute, and its own capacity is not.`;
      scope.flag("MIXED_CAPACITY_TYPES", "leaf-queue-template.capacity", message, "Write both as amounts, or neither.");
    } else if (
      !managed &&
      legacyMode &&
      [leaf, ...parent.children].some((queue) => legacyOf(queue)?.weight === undefined)
    ) {
      const message = `In legacy mode, queues can be created under ${parent.path} only if all its children use weights.`;
      const remedy = "Write their capacities as weights such as 3w, or set legacy-queue-mode.enabled to false.";
      scope.flag("DYNAMIC_QUEUES_WILL_FAIL", "auto-queue-creation-v2.enabled", message, remedy);
    }
  }
}

/** The one number of a queue that Hadoop does not trim. */
function readMaxParallelApps(scope: Scope): number | undefined {
  const key = "max-parallel-apps";
  const [limit, text = ""] = [scope.integer(key), scope.text(key)];
  if (limit !== undefined && !/^[+-]?\d+$/.test(text)) {
    scope.flag(
      "INVALID_NUMBER",
      key,
      `Hadoop takes only plain digits here, with no space: ${quote(text)}.`,
      `Write "${limit}".`,
    );
  }
  return limit;
}

function childNames(scope: Scope): string[] {
  const names = scope.text("queues")?.split(",").filter(Boolean).map(javaTrim) ?? [];
  const seen = new Set<string>();
  for (const name of names) {
    const warn = (message: string) =>
      scope.flag(
        "SUSPICIOUS_QUEUE_NAME",
        "queues",
        message,
        "List each queue once, by a plain name, with commas between.",
      );
    if (name === "") warn("A blank item in the list becomes a queue without a name.");
    else if (seen.has(name)) warn(`${quote(name)} is listed twice, so its capacity counts twice.`);
    else if (/[.\s;]/.test(name)) warn(`${quote(name)} is one queue, with a dot, space or semicolon in its name.`);
    seen.add(name);
  }
  return names;
}
