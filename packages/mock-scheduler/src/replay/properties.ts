// Which line of a queue file gives a queue one of its settings.
import type { CapacityConfig } from "@heddle/capacity-config";
import { PREFIX } from "@heddle/capacity-config/internal";

const FLEXIBLE = "auto-queue-creation-v2";
/** Those for which one line can stand for all queues. */
const GENERAL = ["user-limit-factor", "minimum-user-limit-percent", "maximum-am-resource-percent", "max-parallel-apps"];

/** The paths from a queue's own up to root. */
const upwardsOf = (path: string): string[] =>
  path.split(".").map((_, up, parts) => parts.slice(0, parts.length - up).join("."));

/** Where a queue that is made on demand may get its settings, the most specific first. */
function templatesOf({ queues }: CapacityConfig, path: string): string[] {
  const parts = path.split(".").slice(0, -1);
  const maker = queues.get(parts.join("."));
  if (maker?.kind === "parent" && maker.autoCreation?.style === "managed") return [`${maker.path}.leaf-queue-template`];
  const parents = parts.map((_, stars) => parts.map((part, at) => (at < parts.length - stars ? part : "*")).join("."));
  return ["leaf-template", "template"].flatMap((kind) => parents.map((parent) => `${parent}.${FLEXIBLE}.${kind}`));
}

/**
 * The properties by which a queue's setting can be changed: first the one that is in force, and then, if that is a
 * parent's or all queues', the queue's own. `key` is what follows a queue's path.
 */
export function propertiesFor(config: CapacityConfig, path: string, key: string): [string, ...string[]] {
  const isListed = config.queues.get(path)?.dynamic === false;
  const [first = path, ...others] = isListed ? [path] : templatesOf(config, path);
  const written = (scopes: readonly string[]) =>
    scopes.map((scope) => `${PREFIX}${scope && `${scope}.`}${key}`).find((name) => config.properties.has(name));
  const [own, usual] = [written([path, first, ...others]), `${PREFIX}${first}.${key}`];
  const shared = own
    ? undefined
    : written(key === "disable_preemption" ? upwardsOf(path) : GENERAL.includes(key) ? [""] : []);
  return shared ? [shared, usual] : [own ?? usual];
}

export function userLimitOf({ userParallelApps }: CapacityConfig, user: string): string {
  return `${PREFIX}user.${userParallelApps.byUser.has(user) ? `${user}.` : ""}max-parallel-apps`;
}

/** The full name of the property in force, for a setting as the scheduler names it. */
export function propertyOf(config: CapacityConfig, setting: string): string {
  if (/^(yarn|heddle)\./.test(setting)) return setting;
  const [, user] = /^user\.(.*)\.max-parallel-apps$/s.exec(setting) ?? [];
  if (user !== undefined) return userLimitOf(config, user);
  const [, path, key] = /^(root.*?)\.((?:accessible-node-labels\.[^.]+\.)?[^.]+)$/s.exec(setting) ?? [];
  return path && key ? propertiesFor(config, path, key)[0] : PREFIX + setting;
}
