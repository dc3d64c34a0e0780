import { nearest, quote } from "@heddle/base";
import { javaTrim } from "@heddle/hadoop/properties";
import { PREFIX } from "../property.js";
import type { CapacityConfig, MappingRule } from "../queues/config.js";
import type { Queue } from "../queues/queue.js";
import { capacityScope } from "../queues/scheduler-settings.js";
import type { Scope } from "../settings/scope.js";
import { targetFault } from "./targets.js";

/** A rule, with what its diagnostics need. */
interface Written {
  readonly rule: MappingRule;
  readonly key: string;
  readonly title: string;
}

const APP_NAME_KEY = "yarn.scheduler.queue-placement-rules.app-name";
export const JSON_RULES_KEY = `${PREFIX}mapping-rule-json`;

export function readMappings(
  top: Scope,
  queues: ReadonlyMap<string, Queue>,
  dialect: CapacityConfig["dialect"],
): CapacityConfig["mappings"] {
  const scope = capacityScope(top);
  const json = scope.choice("mapping-rule-format", { legacy: false, json: true }, "INVALID_MAPPING", (text) => text);
  const unused = json ? "queue-mappings" : "mapping-rule-json";
  if (scope.property(unused)) {
    const message = `These rules are ignored, because mapping-rule-format is ${json ? "json" : "legacy"}.`;
    scope.flag("INEFFECTIVE_PROPERTY", unused, message, "Change the format, or remove them.");
  }
  const written = json ? readJsonRules(top) : readShortRules(top);

  let catchAll: Written | undefined;
  let suggestions = 20;
  for (const each of written) {
    const { rule, key, title } = each;
    const target = rule.action.type === "place" ? rule.action.target : undefined;
    const fault = target !== undefined && targetFault(queues, target, dialect === "hadoop");
    if (fault) {
      const names = suggestions-- > 0 && fault.startsWith("there is no") ? [...queues.values()] : [];
      const meant = nearest(
        target,
        names.flatMap((queue) => (queue.kind === "leaf" ? [queue.path, queue.name] : [])),
      );
      const remedy = meant ? `Name a leaf; the nearest is ${meant}.` : "Name an ordinary leaf by its full path.";
      top.flag("INVALID_MAPPING_TARGET", key, `${title} cannot place anything: ${fault}.`, remedy);
    }
    if (catchAll) {
      const message = `${title} is never reached, because an earlier rule decides for everyone.`;
      top.flag("UNREACHABLE_MAPPING", key, message, `Put it first. ${catchAll.title} belongs at the end.`);
    }
    const decides = rule.action.type === "reject" || (rule.action.type === "place" && rule.fallback !== "skip");
    if (rule.match.by === "anyone" && decides) catchAll ??= each;
  }
  return { rules: written.map(({ rule }) => rule), override: scope.boolean("queue-mappings-override.enable", false) };
}

function readShortRules(top: Scope): Written[] {
  const read = (key: string, form: string, matchOf: (fields: string[]) => MappingRule["match"] | undefined) =>
    [...new Set(top.text(key)?.split(/[,\n]/).map(javaTrim).filter(Boolean))].flatMap((text): Written[] => {
      const fields = text.split(":").map(javaTrim).filter(Boolean);
      const [target = "", match] = [fields.pop(), matchOf(fields)];
      const title = `The rule ${quote(text)}`;
      if (match)
        return [{ rule: { match, action: { type: "place", target, create: true }, fallback: "default" }, key, title }];
      top.flag("INVALID_MAPPING", key, `${title} is malformed.`, `Write ${form}, with commas between rules.`);
      return [];
    });
  return [
    ...read(`${PREFIX}queue-mappings`, "u:USER:QUEUE or g:GROUP:QUEUE", ([type, name, ...rest]) => {
      if (name === undefined || rest.length > 0 || (type !== "u" && type !== "g")) return undefined;
      return type === "g" ? { by: "group", name } : name === "%user" ? { by: "anyone" } : { by: "user", name };
    }),
    ...read(APP_NAME_KEY, "NAME:QUEUE", ([name, ...rest]) => {
      if (name === undefined || rest.length > 0) return undefined;
      return name === "%application" ? { by: "anyone" } : { by: "application", name };
    }),
  ];
}

const TARGETS = new Map([
  ["user", "%user"],
  ["primaryGroup", "%primary_group"],
  ["secondaryGroup", "%secondary_group"],
  ["primaryGroupUser", "%primary_group.%user"],
  ["secondaryGroupUser", "%secondary_group.%user"],
  ["applicationName", "%application"],
]);
const POLICIES = [...TARGETS.keys(), "specified", "defaultQueue", "custom", "reject", "setDefaultQueue"];
const FALLBACKS = new Map<string, MappingRule["fallback"]>([
  ["skip", "skip"],
  ["placeDefault", "default"],
  ["reject", "reject"],
]);

const fieldsOf = (value: unknown) =>
  new Map<string, unknown>(typeof value === "object" && value ? Object.entries(value) : []);

function readJsonRules(top: Scope): Written[] {
  const key = JSON_RULES_KEY;
  const text = top.text(key);
  if (text === undefined) return [];
  let rules: unknown;
  try {
    rules = fieldsOf(JSON.parse(text)).get("rules");
  } catch {
    // Reported below. The parser's own message is left out, since it quotes whatever file the rules came from.
  }
  if (!Array.isArray(rules)) {
    top.flag(
      "INVALID_MAPPING",
      key,
      'The rules are not valid JSON of the form {"rules": [...]}.',
      "Check the commas and quotes.",
    );
    return [];
  }
  return rules.flatMap((value: unknown, index): Written[] => {
    const [title, rule] = [`Rule ${index + 1}`, jsonRule(fieldsOf(value))];
    if (typeof rule !== "string") return [{ rule, key, title }];
    top.flag("INVALID_MAPPING", key, `${title} is malformed.`, rule);
    return [];
  });
}

/** The rule, or how to mend it. */
function jsonRule(fields: ReadonlyMap<string, unknown>): MappingRule | string {
  const text = (name: string) => {
    const value = fields.get(name);
    return typeof value === "string" ? value : undefined;
  };
  const [by, name, policy = "", parent] = [text("type"), text("matches"), text("policy"), text("parentQueue")];
  if (by !== "user" && by !== "group" && by !== "application") return 'Set "type" to user, group or application.';
  if (!name || (by === "group" && name === "*")) return 'Set "matches" to a name; "*" is for users only.';
  if (!POLICIES.includes(policy)) return `Set "policy" to one of ${POLICIES.join(", ")}.`;
  const fallback = FALLBACKS.get(text("fallbackResult") ?? "skip");
  if (!fallback) return 'Set "fallbackResult" to skip, placeDefault or reject.';

  const match: MappingRule["match"] = by === "user" && name === "*" ? { by: "anyone" } : { by, name };
  const place = (target: string, create = String(fields.get("create")) !== "false"): MappingRule => ({
    match,
    action: { type: "place", target, create },
    fallback,
  });
  const [value, custom] = [text("value"), text("customPlacement")];
  switch (policy) {
    case "reject":
      return { match, action: { type: "reject" }, fallback };
    case "setDefaultQueue":
      return value === undefined
        ? 'Give the queue in "value".'
        : { match, action: { type: "set-default", target: value }, fallback };
    case "custom":
      return custom === undefined ? 'Give the queue in "customPlacement".' : place(custom);
    case "specified":
      return place("%specified");
    case "defaultQueue":
      return { ...place("%default", false), fallback: "reject" };
    default:
      return place(`${parent === undefined ? "" : `${parent}.`}${TARGETS.get(policy)}`);
  }
}
