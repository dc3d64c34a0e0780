import { nearest, quote } from "@heddle/base";
import type { Report } from "../diagnostics/report.js";
import { PREFIX, type Property, placeOf } from "../property.js";
import { FORMER_KEYS, GLOBAL_KEYS, LABEL_KEYS, LEAF_KEYS, QUEUE_KEYS } from "../settings/names.js";
import type { Queue } from "./queue.js";

const queueKeys = new Set(QUEUE_KEYS);
const TEMPLATE = /^(leaf-queue-template|auto-queue-creation-v2\.(?:leaf-|parent-)?template)\./;
const LABELLED = /^accessible-node-labels\.[^.]*\./;
// Past this many, a file is not merely misspelt, and the search for near names would dominate the time.
const MAX_SUGGESTIONS = 200;

function isQueueKey(key: string): boolean {
  if (queueKeys.has(key)) return true;
  const own = key.replace(TEMPLATE, "");
  if (LABELLED.test(own)) return LABEL_KEYS.includes(own.replace(LABELLED, ""));
  return queueKeys.has(own) || /^user-settings\..+\.weight$/.test(own);
}

function nearestQueueKey(key: string): string | undefined {
  const [template = ""] = TEMPLATE.exec(key) ?? [];
  const own = key.slice(template.length);
  const [label = ""] = LABELLED.exec(own) ?? [];
  const found = FORMER_KEYS.get(own) ?? nearest(own.slice(label.length), label ? LABEL_KEYS : QUEUE_KEYS);
  return found && template + label + found;
}

/** Splits a name where a queue's setting starts, trying the shortest path first. */
function split(key: string, accept: (path: string, setting: string) => boolean): [string, string] | undefined {
  for (let dot = key.indexOf("."); dot >= 0; dot = key.indexOf(".", dot + 1)) {
    const [path, setting] = [key.slice(0, dot), key.slice(dot + 1)];
    if (accept(path, setting)) return [path, setting];
  }
  return undefined;
}

/** Warns of every property that Hadoop passes over without a word. */
export function reportUnread(properties: Iterable<Property>, queues: ReadonlyMap<string, Queue>, report: Report): void {
  const unlisted = new Map<string, { first: Property; count: number }>();
  let suggestions = 0;
  const unknown = (property: Property, suggest: () => string | undefined) => {
    const meant = suggestions++ < MAX_SUGGESTIONS ? suggest() : undefined;
    const message = `Hadoop has no such property, and ignores it.${meant ? ` The nearest is ${meant}.` : ""}`;
    report.add("UNKNOWN_PROPERTY", placeOf(property), message, meant ? "Rename it, or remove it." : "Remove it.");
  };

  for (const property of properties) {
    const { name } = property;
    if (!name.startsWith(PREFIX)) {
      const parts = name.split(".");
      const slip = parts.length > 3 && (parts[3] === "root" || GLOBAL_KEYS.includes(parts.slice(3).join(".")));
      if (slip && nearest(parts.slice(0, 3).join("."), [PREFIX]) && parts[2] !== "fair") {
        unknown(property, () => PREFIX + parts.slice(3).join("."));
      } else if (parts[0] === "root" && split(name, (_, setting) => isQueueKey(setting))) {
        unknown(property, () => PREFIX + name);
      }
      continue;
    }
    const key = name.slice(PREFIX.length);
    const [path = "", setting = ""] =
      split(key, (path, setting) => queues.has(path) && isQueueKey(setting)) ??
      split(key, (_, setting) => isQueueKey(setting)) ??
      [];
    const queue = queues.get(path);
    if (queue) {
      reportIneffective(queue, setting, property, report);
    } else if (!key.startsWith("root.")) {
      if (GLOBAL_KEYS.includes(key) || /^(user\..+\.max-parallel-apps$|multi-node-sorting\.policy\.)/.test(key))
        continue;
      unknown(property, () => {
        const meant = queues.has(`root.${path}`) || queueKeys.has(key) ? `root.${key}` : nearest(key, GLOBAL_KEYS);
        return meant && PREFIX + meant;
      });
    } else if (setting === "" || /\.(accessible-node-labels|user-settings)\b/.test(path)) {
      unknown(property, () => {
        let owner = key;
        while (!queues.has(owner)) owner = owner.slice(0, owner.lastIndexOf("."));
        const meant = nearestQueueKey(key.slice(owner.length + 1));
        return meant && `${PREFIX}${owner}.${meant}`;
      });
    } else if (!mayAppear(path, queues) && !(setting === "state" && property.value.toUpperCase() === "STOPPED")) {
      // A STOPPED state without a queue is how a queue is removed in one step.
      const entry = unlisted.get(path) ?? { first: property, count: 0 };
      unlisted.set(path, { ...entry, count: entry.count + 1 });
    }
  }

  for (const [path, { first, count }] of unlisted) {
    const dot = path.lastIndexOf(".");
    const parent = queues.get(path.slice(0, dot));
    const siblings = parent?.kind === "parent" && suggestions++ < MAX_SUGGESTIONS ? parent.children : [];
    const meant = nearest(
      path.slice(dot + 1),
      siblings.map(({ name }) => name),
    );
    const message = `No parent lists ${path}, so Hadoop ignores its ${count === 1 ? "setting" : `${count} settings`}.`;
    const otherwise = meant ? `correct the name (is it ${quote(meant)}?)` : "remove what is set for it";
    report.add("UNLISTED_QUEUE", placeOf(first), message, `Add it to ${path.slice(0, dot)}.queues, or ${otherwise}.`);
  }
}

/** Whether settings for an unlisted path may yet apply, to a queue that is created on demand. */
function mayAppear(path: string, queues: ReadonlyMap<string, Queue>): boolean {
  if (path.endsWith(".*")) return true;
  let ancestor = path;
  while (!queues.has(ancestor)) ancestor = ancestor.slice(0, ancestor.lastIndexOf("."));
  const queue = queues.get(ancestor);
  return queue?.kind === "parent" && queue.autoCreation !== undefined;
}

function reportIneffective(queue: Queue, setting: string, property: Property, report: Report): void {
  const warn = (message: string, remedy: string) =>
    report.add("INEFFECTIVE_PROPERTY", placeOf(property), message, remedy);
  if (queue.kind === "parent" && LEAF_KEYS.includes(setting)) {
    // Ambari writes these two defaults on every queue.
    if (Number(property.value) === { "minimum-user-limit-percent": 100, "user-limit-factor": 1 }[setting]) return;
    warn(`${queue.path} is a parent, and its leaves do not inherit ${setting}.`, "Set it on each leaf that needs it.");
  } else if (
    queue.path === "root" &&
    setting === "capacity" &&
    Number(property.value) !== 100 &&
    !/[w[]/.test(property.value)
  ) {
    warn(`Root always has the whole cluster, whatever ${quote(property.value)} says.`, "Write 100, or remove it.");
  } else if (
    setting.startsWith("leaf-queue-template.") &&
    (queue.kind === "leaf" || queue.autoCreation?.style !== "managed")
  ) {
    warn(
      `${queue.path} never uses this template.`,
      "Set auto-create-child-queue.enabled on it, or remove the template.",
    );
  } else if (queue.kind === "leaf" && TEMPLATE.test(setting)) {
    warn(
      `${queue.path} never uses this template.`,
      "Set auto-queue-creation-v2.enabled on it, or remove the template.",
    );
  }
}
