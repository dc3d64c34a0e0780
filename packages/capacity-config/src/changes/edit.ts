import { quote } from "@heddle/base";
import { buildConfig } from "../build.js";
import { CapacityConfigError } from "../diagnostics/error.js";
import { Report } from "../diagnostics/report.js";
import { PREFIX } from "../property.js";
import type { CapacityConfig } from "../queues/config.js";
import { layer } from "../settings/layers.js";

/** An empty value unsets. */
type Settings = ReadonlyMap<string, string>;

interface QueueEdit {
  readonly path: string;
  /** By the name that follows the queue's path, such as `capacity`. */
  readonly settings: Settings;
}

/** Applied in this order, as Hadoop's `scheduler-conf` does. */
export interface ConfigEdit {
  readonly remove?: readonly string[] | undefined;
  readonly add?: readonly QueueEdit[] | undefined;
  readonly update?: readonly QueueEdit[] | undefined;
  /** By full name. */
  readonly properties?: Settings | undefined;
}

/** The configuration that an edit makes. Throws if that would not load. */
export function editConfig(config: CapacityConfig, edit: ConfigEdit): CapacityConfig {
  const properties = new Map([...config.properties.values()].map(({ name, value }) => [name, { name, value }]));
  const set = (name: string, value: string) =>
    value === "" ? properties.delete(name) : properties.set(name, { name, value });
  const apply = ({ path, settings }: QueueEdit) => {
    for (const [key, value] of settings) set(`${PREFIX}${path}.${key}`, value);
  };

  /** A queue's place in its parent's list, which it must or must not have. */
  function place(path: string, listed: boolean): { key: string; name: string; siblings: string[] } {
    const [, parent, name] = /^(root(?:\.[^.,]+)*)\.([^.,]+)$/.exec(path) ?? [];
    if (parent === undefined || name === undefined) {
      throw new CapacityConfigError("UNKNOWN_QUEUE", `${quote(path)} is not a queue's full path, such as root.etl.`);
    }
    if (parent !== "root") place(parent, true);
    const key = `${PREFIX}${parent}.queues`;
    const siblings = (properties.get(key)?.value.split(",") ?? []).map((each) => each.trim()).filter(Boolean);
    if (siblings.includes(name) === listed) return { key, name, siblings };
    const message = listed ? `There is no queue ${quote(path)}.` : `${quote(path)} exists already. Update it instead.`;
    throw new CapacityConfigError("UNKNOWN_QUEUE", message);
  }

  for (const path of edit.remove ?? []) {
    const { key, name, siblings } = place(path, true);
    set(key, siblings.filter((each) => each !== name).join(","));
    for (const each of properties.keys()) if (each.startsWith(`${PREFIX}${path}.`)) properties.delete(each);
  }
  for (const queue of edit.add ?? []) {
    const { key, name, siblings } = place(queue.path, false);
    set(key, [...siblings, name].join(","));
    apply(queue);
  }
  for (const queue of edit.update ?? []) {
    if (queue.path !== "root") place(queue.path, true);
    apply(queue);
  }
  for (const [name, value] of edit.properties ?? []) set(name, value);
  const report = new Report();
  return buildConfig(layer([...properties.values()], report), { dialect: config.dialect }, report);
}
