import { nearest, quote } from "@heddle/base";
import type { Scope } from "../settings/scope.js";
import { readScalar, type Scalar } from "../vectors/scalar.js";
import { CAPACITY_FORMS, type Demand, entryFor, readVector } from "../vectors/vector.js";
import type { SchedulerSettings } from "./config.js";
import { labelKey } from "./lookup.js";
import type { ConfiguredCapacity } from "./queue.js";

/** Whose capacity is being read, and of which partition. */
export interface CapacitySite {
  readonly scope: Scope;
  readonly path: string;
  readonly label: string;
  readonly settings: SchedulerSettings;
}

/** One string, through both of Hadoop's readers. */
interface Reading {
  readonly key: string;
  readonly text: string;
  readonly scalar: Scalar;
  readonly demand?: Demand | undefined;
  /** Why there is no demand. */
  readonly cause?: string;
}

const WHOLE: Demand = { named: new Map(), others: { value: 100, type: "percentage" } };

/** Reads a queue's capacity and maximum in one partition. `faulty` says that an error was reported. */
export function readCapacity(
  site: CapacitySite,
  parent: ConfiguredCapacity | undefined,
  masterFraction: number,
): { readonly capacity: ConfiguredCapacity; readonly faulty: boolean } {
  const isRoot = site.path === "root";
  const [min, max] = [readString(site, "capacity"), readString(site, "maximum-capacity")];
  const [least, most] = [min?.scalar, max?.scalar];
  const amount = least?.form === "absolute" ? least.amount : undefined;
  const ceiling = most?.form === "absolute" ? most.amount : undefined;
  const capacity: ConfiguredCapacity = {
    min: isRoot ? WHOLE : min?.demand,
    max: isRoot ? WHOLE : max?.demand,
    legacy: {
      percent: isRoot ? 100 : least?.form === "percentage" ? least.value : 0,
      weight: least?.form === "weight" && least.value >= 0 ? least.value : soleWeight(min?.demand),
      maxPercent: most?.form === "percentage" && most.value !== -1 ? most.value : 100,
      absolute: least?.form === "absolute",
      min: amount,
      max: ceiling ?? (amount && parent?.legacy.max),
    },
    masterFraction,
  };
  const faulty = least?.form === "fatal" || most?.form === "fatal";
  if (!faulty && !isRoot) warnOfEmpty(site, min);
  if (!faulty && max) warnOfMaximum(site, max, capacity);
  return { capacity, faulty };
}

/** `[memory=2w,vcores=2w]` counts as a weight among legacy siblings. */
function soleWeight(demand: Demand | undefined): number | undefined {
  if (!demand) return undefined;
  const { value } = entryFor(demand, "memory-mb");
  const entries = [entryFor(demand, "memory-mb"), entryFor(demand, "vcores"), ...demand.named.values()];
  return entries.every((entry) => entry.type === "weight" && entry.value === value) ? value : undefined;
}

function readString(site: CapacitySite, setting: "capacity" | "maximum-capacity"): Reading | undefined {
  const { scope, path, label, settings } = site;
  const key = labelKey(label, setting);
  const text = scope.text(key);
  if (text === undefined) return undefined;
  const isMaximum = setting === "maximum-capacity";
  const fatal = (cause: string, remedy = CAPACITY_FORMS): Reading => {
    scope.flag(
      "INVALID_CAPACITY",
      key,
      `Hadoop refuses ${quote(text)} as the ${setting} of ${path}: ${cause}.`,
      remedy,
    );
    return { key, text, scalar: { form: "fatal", cause } };
  };

  const scalar = readScalar(text);
  const vector = readVector(text);
  const plainMaximum = isMaximum && label === "";
  if (path === "root" && !plainMaximum) {
    // Root has all of every partition, so its number is never parsed; its weight and its amounts are.
    const parsed = /^\[[\w.,= /-]+\]$/.test(text) || (text.endsWith("w") && !isMaximum);
    if (!parsed) return undefined;
  }
  const weighted = scalar.form === "weight" && plainMaximum;
  const demand = path === "root" ? undefined : vector.demand;
  const calculated = isMaximum && !settings.legacyMode && scope.property(labelKey(label, "capacity"));
  if (weighted || (calculated && demand && hasWeight(demand))) {
    return fatal("a maximum cannot be a weight", "Write a percentage, or amounts such as [memory=4Gi,vcores=2].");
  }
  if (scalar.form === "fatal" && !(isMaximum && label !== "" && text.endsWith("w"))) {
    const tidy = [
      text.trim(),
      text.replace(/\s/g, ""),
      text.trim().replace(/%$/, "").trim(),
      text.trim().toLowerCase(),
    ];
    const meant = tidy.find((each) => each !== "" && readScalar(each).form !== "fatal" && readVector(each).demand);
    return fatal(scalar.cause, meant ? `Write ${quote(meant)}.` : CAPACITY_FORMS);
  }
  if (!vector.demand && vector.throws && path !== "root") return fatal(vector.cause);
  if (scalar.form === "percentage" && !plainMaximum && (scalar.value < 0 || Math.fround(scalar.value) > 100)) {
    return fatal("a percentage lies between 0 and 100", "Write a number from 0 to 100, or remove the property.");
  }
  if (scalar.form === "fatal") return { key, text, scalar: { form: "vector" }, cause: scalar.cause };
  if (!vector.demand) return { key, text, scalar, cause: vector.cause };

  for (const { code, message, remedy, hasUnknownUnit } of vector.misreadings) {
    const dropped = settings.legacyMode && hasUnknownUnit ? " Legacy mode then drops the entry." : "";
    scope.flag(code, key, message + dropped, remedy);
  }
  warnOfUnknownKinds(site, key, vector.demand);
  // Release 3.4 discards a bracketed vector without memory.
  const memory = vector.demand.named.size > 0 || text.includes("[") ? entryFor(vector.demand, "memory-mb").value : 1;
  return memory === 0 ? { key, text, scalar, cause: "it has no memory" } : { key, text, scalar, demand };
}

const hasWeight = (demand: Demand): boolean =>
  entryFor(demand, "memory-mb").value > 0 &&
  [demand.others, ...demand.named.values()].some(({ type }) => type === "weight");

function warnOfUnknownKinds({ scope, settings }: CapacitySite, key: string, demand: Demand): void {
  for (const kind of demand.named.keys()) {
    if (kind === "memory-mb" || kind === "vcores" || settings.resourceTypes.includes(kind)) continue;
    const meant = nearest(kind, ["memory", "vcores", ...settings.resourceTypes]);
    // Other kinds are usually declared in resource-types.xml, which may simply not have been given.
    if (!meant && settings.resourceTypes.length === 0) continue;
    const remedy = meant ? `Write ${meant}.` : "Add it to yarn.resource-types, or remove it.";
    const listsChildren = scope.property("queues") && !scope.boolean("auto-create-child-queue.enabled", false);
    const divided = !settings.legacyMode && listsChildren && !key.endsWith("maximum-capacity");
    if (divided && entryFor(demand, "memory-mb").value > 0) {
      scope.flag("INVALID_CAPACITY", key, `No resource is called ${quote(kind)}, which is fatal on a parent.`, remedy);
      continue;
    }
    scope.flag(
      "UNKNOWN_RESOURCE",
      key,
      `No resource is called ${quote(kind)}, so this amount counts for nothing.`,
      remedy,
    );
  }
}

function warnOfEmpty({ scope, path, label, settings }: CapacitySite, min: Reading | undefined): void {
  const outcome = `${path} is guaranteed nothing${settings.legacyMode ? "" : " and may borrow nothing"}`;
  if (!min) {
    if (label === "") scope.flag("EMPTY_CAPACITY", "capacity", `No capacity is set, so ${outcome}.`, CAPACITY_FORMS);
    return;
  }
  const { key, text, scalar } = min;
  const warn = (cause: string, remedy: string) =>
    scope.flag("EMPTY_CAPACITY", key, `Hadoop reads ${quote(text)} as no capacity (${cause}), so ${outcome}.`, remedy);
  if (!settings.legacyMode) {
    if (min.cause) warn(min.cause, `${CAPACITY_FORMS} A plain 0 guarantees nothing but may borrow.`);
  } else if (text.trimStart().startsWith("[") && /%|\dw/.test(text)) {
    warn("legacy mode takes no percentage or weight in brackets", "Set legacy-queue-mode.enabled to false.");
  } else if (scalar.form === "vector") {
    warn("there is a space outside the brackets", `Write ${quote(text.trim())}.`);
  } else if (scalar.form === "absolute" && !scalar.amount && !/memory(-mb)?=0\b/.test(text)) {
    warn(min.cause ?? "it has no memory that legacy mode can read", "Write it like [memory=4Gi,vcores=2].");
  }
}

function warnOfMaximum({ scope, path, settings }: CapacitySite, max: Reading, { legacy }: ConfiguredCapacity): void {
  const { key, text, scalar, demand } = max;
  if (scalar.form === "percentage" && legacy.maxPercent === 100) return;
  const ignored = (cause: string, remedy: string) =>
    scope.flag("IGNORED_MAXIMUM", key, `The maximum ${quote(text)} of ${path} has no effect: ${cause}.`, remedy);
  if (!settings.legacyMode) {
    if (path === "root")
      ignored("outside legacy mode, root's maximum is the cluster", "Limit root's children instead.");
    else if (max.cause) ignored(max.cause, "Write a percentage, or a vector that includes memory.");
    else if (demand && entryFor(demand, "memory-mb").value === 0) ignored("0 means unset", "Stop the queue instead.");
  } else if (scalar.form !== "percentage" && (scalar.form !== "absolute" || !scalar.amount)) {
    ignored("legacy mode finds no percentage or amount of memory in it", "Write it like 80 or [memory=4Gi,vcores=2].");
  } else if (path !== "root" && legacy.absolute !== (scalar.form === "absolute")) {
    ignored(
      "in legacy mode it must be of the same kind as the capacity",
      "Write both as percentages, or both as amounts.",
    );
  }
  if (scalar.form === "percentage" && (legacy.maxPercent > 100 || (settings.legacyMode && legacy.maxPercent < 0))) {
    scope.flag(
      "MAXIMUM_OUT_OF_RANGE",
      key,
      `The maximum of ${path} is ${legacy.maxPercent}%.`,
      "Write a number from 0 to 100.",
    );
  }
}
