import { quote } from "@heddle/base";
import { layer } from "@heddle/hadoop/properties";
import { buildConfig } from "../build.js";
import { CapacityConfigError } from "../diagnostics/error.js";
import { Report } from "../diagnostics/report.js";
import { PREFIX } from "../property.js";
import type { CapacityConfig } from "../queues/config.js";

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

/** Whether one of the prefixes, and a dot, begin a name. */
function isUnder(prefixes: ReadonlySet<string>, name: string): boolean {
  for (let dot = name.indexOf(".", PREFIX.length); dot >= 0; dot = name.indexOf(".", dot + 1))
    if (prefixes.has(name.slice(0, dot))) return true;
  return false;
}

/** The configuration that an edit makes. Throws if that would not load. */
export function editConfig(config: Pick<CapacityConfig, "properties" | "dialect">, edit: ConfigEdit): CapacityConfig {
  const properties = new Map([...config.properties.values()].map(({ name, value }) => [name, { name, value }]));
  const set = (name: string, value: string) =>
    value === "" ? properties.delete(name) : properties.set(name, { name, value });
  const apply = ({ path, settings }: QueueEdit) => {
    for (const [key, value] of settings) {
      set(`${PREFIX}${path}.${key}`, value);
      lists.delete(`${PREFIX}${path}.${key}`);
    }
  };

  /** Each parent's list is read once, since it may be thousands long and an edit may name them all. */
  const lists = new Map<string, Set<string>>();
  const namesIn = (key: string) =>
    (properties.get(key)?.value.split(",") ?? []).map((each) => each.trim()).filter(Boolean);

  /** A queue's place in its parent's list, which it must or must not have. */
  function place(path: string, listed: boolean): { key: string; name: string; siblings: Set<string> } {
    const [, parent, name] = /^(root(?:\.[^.,]+)*)\.([^.,]+)$/.exec(path) ?? [];
    if (parent === undefined || name === undefined) {
      throw new CapacityConfigError("UNKNOWN_QUEUE", `${quote(path)} is not a queue's full path, such as root.etl.`);
    }
    if (parent !== "root") place(parent, true);
    const key = `${PREFIX}${parent}.queues`;
    const siblings = lists.get(key) ?? new Set(namesIn(key));
    lists.set(key, siblings);
    if (siblings.has(name) === listed) return { key, name, siblings };
    const message = listed ? `There is no queue ${quote(path)}.` : `${quote(path)} exists already. Update it instead.`;
    throw new CapacityConfigError("UNKNOWN_QUEUE", message);
  }

  const shortened = new Set<string>();
  for (const path of edit.remove ?? []) {
    const { key, name, siblings } = place(path, true);
    siblings.delete(name);
    shortened.add(key);
  }
  for (const key of shortened) {
    const left = namesIn(key).filter((name) => lists.get(key)?.has(name));
    set(key, left.join(","));
  }
  const removed = new Set(edit.remove?.map((path) => PREFIX + path));
  for (const name of removed.size > 0 ? properties.keys() : []) if (isUnder(removed, name)) properties.delete(name);
  lists.clear();

  const lengthened = new Set<string>();
  for (const queue of edit.add ?? []) {
    const { key, name, siblings } = place(queue.path, false);
    const before = lengthened.has(key) ? properties.get(key)?.value : namesIn(key).join(",");
    set(key, before ? `${before},${name}` : name);
    siblings.add(name);
    lengthened.add(key);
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
