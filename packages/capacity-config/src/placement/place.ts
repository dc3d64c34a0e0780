import { quote } from "../diagnostics/report.js";
import type { Identity } from "../queues/acl.js";
import type { CapacityConfig } from "../queues/config.js";
import type { MappingRule } from "./rules.js";
import { fullPath, resolveTarget } from "./targets.js";

export interface Submission extends Identity {
  /** The queue that was asked for, if any. */
  readonly queue?: string | undefined;
  /** The application's name. */
  readonly name?: string | undefined;
}

export type Placement =
  /** With `create`, the leaf does not exist yet; `withDynamicQueues` makes it. */
  { readonly queue: string; readonly create: boolean } | { readonly rejected: string };

const undotted = (name: string): string => name.replaceAll(".", "_dot_");

function matches({ match }: MappingRule, { user, groups = [], name }: Submission): boolean {
  if (match.by === "anyone") return true;
  return match.by === "group" ? groups.includes(match.name) : match.name === (match.by === "user" ? user : name);
}

/** Finds an application's leaf by the mapping rules. States, ACLs and limits are for the caller to check. */
export function placeApplication({ queues, mappings }: CapacityConfig, submission: Submission): Placement {
  const { user, groups = [], queue: requested = "default", name = "" } = submission;
  const [primary = "", ...further] = groups.map(undotted);
  const variables = new Map([
    ["%user", undotted(user)],
    ["%primary_group", primary],
    ["%application", name],
    ["%specified", requested === "default" ? "" : requested],
    ["%default", "root.default"],
  ]);
  const expand = (target: string): string => {
    const parts: string[] = [];
    for (const part of target.split(".")) {
      const hasQueue = (group: string) => {
        const found = fullPath(queues, [...parts, group].join("."));
        return "path" in found && queues.has(found.path);
      };
      parts.push(part === "%secondary_group" ? (further.find(hasQueue) ?? "") : (variables.get(part) ?? part));
    }
    return parts.join(".");
  };
  const attempt = (target: string, mayCreate: boolean): Placement => {
    const found = resolveTarget(queues, target);
    if ("fault" in found) return { rejected: `The application cannot go to ${quote(target)}: ${found.fault}.` };
    return found.create && !mayCreate ? { rejected: `There is no queue ${quote(found.queue)}.` } : found;
  };

  const rules = requested === "default" || mappings.override ? mappings.rules : [];
  for (const [index, rule] of rules.entries()) {
    if (!matches(rule, submission)) continue;
    const { action, fallback } = rule;
    if (action.type === "reject") return { rejected: `Mapping rule ${index + 1} rejects the application.` };
    if (action.type === "set-default") {
      variables.set("%default", expand(action.target));
      continue;
    }
    const placement = attempt(expand(action.target), action.create);
    if ("queue" in placement || fallback === "reject") return placement;
    if (fallback === "default") return attempt(expand("%default"), false);
  }
  return attempt(requested, true);
}
