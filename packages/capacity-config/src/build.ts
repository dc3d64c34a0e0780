import { BOUNDS } from "./bounds.js";
import type { Place } from "./diagnostics/diagnostic.js";
import { CapacityConfigError } from "./diagnostics/error.js";
import { Report } from "./diagnostics/report.js";
import { readMappings } from "./placement/rules.js";
import { creationFault } from "./placement/targets.js";
import { PREFIX, type Property, placeOf } from "./property.js";
import type { CapacityConfig, SchedulerSettings } from "./queues/config.js";
import { labelKey, locate } from "./queues/lookup.js";
import { warnOfIgnoredPriorities } from "./queues/ranks.js";
import { CALCULATOR_CLASSES, capacityScope, readSchedulerSettings } from "./queues/scheduler-settings.js";
import { TreeReader } from "./queues/tree.js";
import { reportUnread } from "./queues/unread.js";
import { Scope } from "./settings/scope.js";

interface Origin {
  readonly dialect: CapacityConfig["dialect"];
  readonly file?: string | undefined;
}

const listedIn = (queues: CapacityConfig["queues"]) => new Map([...queues].filter(([, queue]) => !queue.dynamic));

function reservationsOf({ reservations }: SchedulerSettings, queues: CapacityConfig["queues"]) {
  const reservable = [...queues.values()].some((queue) => queue.kind === "leaf" && queue.plan);
  return { ...reservations, enabled: reservations.enabled || reservable };
}

/** Makes a configuration of settled properties, or throws with everything that `report` then holds. */
export function buildConfig(properties: ReadonlyMap<string, Property>, origin: Origin, report: Report): CapacityConfig {
  const config = draftConfig(properties, origin, report);
  const failure = report.failure();
  if (failure) throw failure;
  return config;
}

/** The same with its errors left in `report`. A value at fault reads as unset. */
export function draftConfig(properties: ReadonlyMap<string, Property>, origin: Origin, report: Report): CapacityConfig {
  const top = Scope.of(properties.values(), report, origin.file);
  const settings = readSchedulerSettings(top, origin.dialect);
  const labels = mentionedLabels(properties.values(), report);
  const reader = new TreeReader(capacityScope(top), settings, labels);
  const { queues } = reader;
  const root = reader.readRoot();
  const config = {
    ...settings,
    reservations: reservationsOf(settings, queues),
    root,
    queues,
    labels: [...labels.keys()],
    mappings: readMappings(top, queues, origin.dialect),
    properties,
  };
  reportUnread(properties.values(), queues, report);
  warnOfIgnoredKinds(config, report);
  warnOfOpenAcls(config, report);
  warnOfIgnoredPriorities(config, capacityScope(top));
  return { ...config, warnings: report.diagnostics };
}

/** Hadoop finds labels by searching every name, even those of queues that nobody lists. */
function mentionedLabels(properties: Iterable<Property>, report: Report): Map<string, Place> {
  const labels = new Map<string, Place>();
  for (const property of properties) {
    if (!property.name.startsWith(PREFIX)) continue;
    const [, label, dot] = /accessible-node-labels\.([^.]*)(\.?)/.exec(property.name) ?? [];
    if (label !== undefined && !dot) {
      const remedy = "End the name in .capacity or .maximum-capacity. To grant access, put the label in the value.";
      report.add("INCOMPLETE_LABEL_KEY", placeOf(property), "Nothing follows the label in this name.", remedy);
    } else if (label && !labels.has(label)) {
      labels.set(label, placeOf(property));
      if (labels.size > BOUNDS.labels)
        report.stopAtBound(placeOf(property), "There are too many labels", BOUNDS.labels);
    }
  }
  return labels;
}

type Draft = Omit<CapacityConfig, "warnings">;

function warnOfIgnoredKinds(config: Draft, report: Report): void {
  for (const queue of config.queues.values()) {
    for (const [label, { min, max }] of queue.capacities) {
      for (const [key, demand] of [
        ["capacity", min],
        ["maximum-capacity", max],
      ] as const) {
        const ignored = [...(demand?.named ?? [])].filter(
          ([kind, { value }]) => value > 0 && !config.calculator.counts(kind),
        );
        if (ignored.length === 0) continue;
        const kinds = ignored.map(([kind]) => kind).join(" and ");
        const message = `The default calculator looks at memory alone, so it enforces no amount of ${kinds}, here or in any queue.`;
        const remedy = `Set resource-calculator to ${CALCULATOR_CLASSES.dominant}.`;
        report.add("RESOURCE_IGNORED_BY_CALCULATOR", locate(config, queue, labelKey(label, key)), message, remedy);
        return;
      }
    }
  }
}

function warnOfOpenAcls(config: Draft, report: Report): void {
  const { submit, administer } = config.root.acls;
  const keys = ["acl_submit_applications", "acl_administer_queue"] as const;
  const switchedOff = !config.aclsEnabled && config.properties.has("yarn.acl.enable");
  for (const queue of config.queues.values()) {
    const restricts = (key: string) =>
      (config.properties.get(`${PREFIX}${queue.path}.${key}`)?.value.trim() ?? "*") !== "*";
    const key = keys.find(
      (each) => restricts(each) && (switchedOff || administer.everyone || (each === keys[0] && submit.everyone)),
    );
    if (!key) continue;
    const cause = switchedOff
      ? "ACLs are switched off"
      : "root is open to everyone, and a grant on any ancestor suffices";
    const remedy = switchedOff
      ? "Set yarn.acl.enable to true."
      : config.dialect === "heddle"
        ? "Set both submit and admin at the top of the file; none admits nobody."
        : `Restrict both root.${keys[0]} and root.${keys[1]}; one space admits nobody.`;
    report.add(
      "ACL_WITHOUT_EFFECT",
      locate(config, queue, key),
      `This list keeps nobody out of ${queue.path}: ${cause}.`,
      remedy,
    );
    return;
  }
}

/**
 * The configuration with exactly these dynamic leaves, and the parents that they need, each made from its templates.
 * A path that the file lists stays static, so a scheduler can pass the same paths again after a refresh.
 */
export function withDynamicQueues(config: CapacityConfig, paths: readonly string[]): CapacityConfig {
  const listed = listedIn(config.queues);
  const dynamic = new Map<string, Set<string>>();
  const refuse = (path: string, cause: string) =>
    new CapacityConfigError("QUEUE_NOT_CREATABLE", `${path} cannot be created: ${cause}.`);
  for (const path of paths.filter((each) => !listed.has(each))) {
    const fault = creationFault(listed, path);
    if (fault) throw refuse(path, fault);
    for (let child = path; !listed.has(child); child = child.slice(0, child.lastIndexOf("."))) {
      const dot = child.lastIndexOf(".");
      const parent = child.slice(0, dot);
      dynamic.set(parent, (dynamic.get(parent) ?? new Set<string>()).add(child.slice(dot + 1)));
    }
  }
  const grown = regrow(config, dynamic);
  for (const [path, names] of dynamic) {
    const parent = grown.queues.get(path);
    if (parent?.kind !== "parent" || !parent.autoCreation) continue;
    const { autoCreation, children } = parent;
    const newest = `${path}.${[...names].at(-1)}`;
    if (children.length > autoCreation.maxQueues)
      throw refuse(newest, `${path} may have ${autoCreation.maxQueues} queues`);
    const legacy = children.map((child) => child.capacities.get("")?.legacy);
    if (autoCreation.style === "flexible" && grown.legacyMode && legacy.some((each) => each?.weight === undefined)) {
      throw refuse(newest, `in legacy mode, all children of ${path} must use weights`);
    }
  }
  return grown;
}

const scopes = new WeakMap<CapacityConfig["properties"], Scope>();

/** Reads only the parents and the new leaves, since a live scheduler does this whenever a queue comes or goes. */
function regrow(config: CapacityConfig, dynamic: ReadonlyMap<string, ReadonlySet<string>>): CapacityConfig {
  const report = new Report();
  const top = scopes.get(config.properties) ?? Scope.of(config.properties.values(), new Report());
  scopes.set(config.properties, top);
  const labels = new Map(config.labels.map((label) => [label, {}]));
  const reader = new TreeReader(capacityScope(top.reportingTo(report)), config, labels, dynamic, config.queues);
  const [root, { queues }] = [reader.readRoot(), reader];
  const failure = report.failure();
  if (failure) throw failure;
  return { ...config, root, queues, reservations: reservationsOf(config, queues) };
}
