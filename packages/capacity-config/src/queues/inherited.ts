import { quote } from "@heddle/base";
import { javaTrim } from "@heddle/hadoop/properties";
import { amountOf, formatResource, type Resource } from "@heddle/resources";
import type { Scope } from "../settings/scope.js";
import type { SchedulerSettings } from "./config.js";
import type { QueueSettings } from "./queue.js";

// The settings that a queue takes from its parent unless it has its own.

export function readState(scope: Scope, path: string, parent: QueueSettings | undefined) {
  const states = { RUNNING: "RUNNING", STOPPED: "STOPPED" } as const;
  const own = scope.choice("state", states, "INVALID_STATE", (text) => text.toUpperCase());
  if (own === "RUNNING" && parent?.state === "STOPPED") {
    const message = `${path} is RUNNING, but its parent is STOPPED.`;
    scope.flag("RUNNING_UNDER_STOPPED", "state", message, `Remove this state, or start ${parent.path}.`);
  }
  return { state: own ?? parent?.state ?? "RUNNING", stateIsExplicit: own !== undefined };
}

type Labels = QueueSettings["accessibleLabels"];

export const canAccess = (labels: Labels, label: string): boolean =>
  label === "" || labels === "*" || labels.has(label);

export function readLabels(scope: Scope, path: string, parent: QueueSettings | undefined) {
  const own = scope.text("default-node-label-expression");
  const expression = own === undefined ? undefined : javaTrim(own);
  if (!parent) return { accessibleLabels: "*", defaultLabel: expression ?? "" } as const;
  const listed = scope.list("accessible-node-labels");
  if (!listed) return { accessibleLabels: parent.accessibleLabels, defaultLabel: expression ?? parent.defaultLabel };

  const beyond = listed.filter((label) => !canAccess(parent.accessibleLabels, label));
  if (beyond.length > 0) {
    const message = `${path} asks for the labels ${quote(beyond.join(","))}, to which ${parent.path} has no access.`;
    scope.flag(
      "LABEL_NOT_ACCESSIBLE",
      "accessible-node-labels",
      message,
      "Remove them here, or add them to the parent.",
    );
  }
  const accessibleLabels: Labels = listed.includes("*") ? "*" : new Set(listed);
  const inherits =
    parent.accessibleLabels === "*" || accessibleLabels === "*"
      ? parent.accessibleLabels === accessibleLabels
      : [...parent.accessibleLabels].every((label) => accessibleLabels.has(label));
  return { accessibleLabels, defaultLabel: expression ?? (inherits ? parent.defaultLabel : "") };
}

const KIND_ALIASES = new Map(Object.entries({ memory: "memory-mb", gpu: "yarn.io/gpu", fpga: "yarn.io/fpga" }));

export function readMaximumAllocation(scope: Scope, inherited: Resource, settings: SchedulerSettings): Resource {
  const vector = scope.text("maximum-allocation");
  const own = new Map<string, number>();
  if (vector === undefined) {
    const [memory, vcores] = [scope.integer("maximum-allocation-mb"), scope.integer("maximum-allocation-vcores")];
    if (memory !== undefined && memory !== -1) own.set("memory-mb", memory);
    if (vcores !== undefined && vcores !== -1) own.set("vcores", vcores);
    if (own.size === 0) return inherited;
  } else {
    own.set("memory-mb", 0).set("vcores", 0);
    for (const entry of vector.split(",")) {
      const [, name = "", digits, unit = ""] = /^([^=\s]+)=(\d{1,18}) ?([a-zA-Z]*)$/.exec(javaTrim(entry)) ?? [];
      // This property has units of its own, and they are binary.
      if (digits === undefined || !/^[mg]?$/i.test(unit)) {
        const remedy = "Write it like memory-mb=8192,vcores=4, with no brackets and no unit but M or G.";
        scope.flag("INVALID_ALLOCATION", "maximum-allocation", `${quote(entry)} is not NAME=AMOUNT.`, remedy);
        return inherited;
      }
      const kind = KIND_ALIASES.get(name) ?? name;
      if (kind !== "memory-mb" && kind !== "vcores" && !settings.resourceTypes.includes(kind)) {
        // With the dominant calculator and no list of kinds, resource-types.xml may declare it.
        const certain = settings.resourceTypes.length > 0 || !settings.calculator.counts(kind);
        const message = `Hadoop refuses ${quote(kind)} here unless yarn.resource-types declares it.`;
        scope.flag(
          certain ? "INVALID_ALLOCATION" : "UNKNOWN_RESOURCE",
          "maximum-allocation",
          message,
          "Correct the name, or declare it.",
        );
      }
      // Under the name "memory", a bare number is bytes.
      const mebibytes = /g/i.test(unit) ? 1024 : name === "memory" && unit === "" ? 2 ** -20 : 1;
      own.set(kind, Math.trunc(Number(digits) * (kind === "memory-mb" ? mebibytes : 1)));
    }
  }
  const allocation = { ...inherited, ...Object.fromEntries(own) };
  for (const [kind, unit] of [
    ["memory-mb", "mb"],
    ["vcores", "vcores"],
  ] as const) {
    const key = vector === undefined ? `maximum-allocation-${unit}` : "maximum-allocation";
    const [asked, allowed] = [own.get(kind), amountOf(settings.maximumAllocation, kind)];
    if (asked !== undefined && asked > allowed) {
      const message = `Containers of ${asked} ${unit} are above the cluster's maximum allocation of ${allowed}.`;
      const remedy = `Lower it, or raise yarn.scheduler.maximum-allocation-${unit}. If yarn-site.xml does, give it as the site file.`;
      scope.flag("INVALID_ALLOCATION", key, message, remedy);
    } else if (asked !== undefined && asked < amountOf(settings.minimumAllocation, kind)) {
      const message = `The largest container, ${formatResource(allocation)}, is below the minimum allocation.`;
      scope.flag(
        "LIMIT_OUT_OF_RANGE",
        key,
        message,
        `Allow at least memory-mb=${settings.minimumAllocation["memory-mb"]},vcores=${settings.minimumAllocation.vcores}.`,
      );
    }
  }
  return allocation;
}

/** Lifetimes in Hadoop's own terms, where 0 and -1 both mean unlimited but are inherited differently. */
export interface Lifetimes {
  readonly maximum: number;
  readonly default: number;
  readonly defaultIsSet: boolean;
}

export function readLifetimes(scope: Scope, parent: Lifetimes | undefined): Lifetimes {
  const ownMaximum = scope.integer("maximum-application-lifetime", 64) ?? -1;
  const own = scope.integer("default-application-lifetime", 64) ?? -1;
  if (!parent) return { maximum: ownMaximum, default: own, defaultIsSet: own >= 0 };
  const maximum = ownMaximum >= 0 ? ownMaximum : parent.maximum;
  if (maximum > 0 && own > maximum) {
    const message = `The default lifetime, ${own} s, is above the maximum of ${maximum} s.`;
    scope.flag("LIFETIME_ABOVE_MAXIMUM", "default-application-lifetime", message, "Lower it, or raise the maximum.");
  }
  const value = own >= 0 ? own : parent.defaultIsSet ? Math.min(parent.default, maximum) : maximum;
  return { maximum, default: value > 0 ? value : maximum, defaultIsSet: own >= 0 || parent.defaultIsSet };
}

export function readUserWeights(scope: Scope, inherited: ReadonlyMap<string, number>): ReadonlyMap<string, number> {
  const users = scope.at("user-settings");
  const own = users.keys().flatMap((key) => {
    const weight = key.endsWith(".weight") ? users.float(key) : undefined;
    return weight === undefined ? [] : [[key.slice(0, -".weight".length), weight] as const];
  });
  return own.length === 0 ? inherited : new Map([...inherited, ...own]);
}
