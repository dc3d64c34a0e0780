import { quote } from "@heddle/base";
import type { Identity } from "../queues/acl.js";
import type { CapacityConfig, MappingRule } from "../queues/config.js";
import { queuesNamed } from "../queues/lookup.js";
import { creationFault, resolveTarget, ruleTarget } from "./targets.js";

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

/** What `%user` and the like stand for, for one application. */
class Variables {
  readonly #values: Map<string, string>;
  readonly #furtherGroups: readonly string[];

  constructor(
    private readonly queues: CapacityConfig["queues"],
    { user, groups = [], queue = "default", name = "" }: Submission,
  ) {
    const [primary = "", ...further] = groups.map(undotted);
    this.#furtherGroups = further;
    this.#values = new Map([
      ["%user", undotted(user)],
      ["%primary_group", primary],
      ["%application", name],
      ["%specified", queue === "default" ? "" : queue],
      ["%default", "root.default"],
    ]);
  }

  setDefault(target: string): void {
    this.#values.set("%default", this.inText(target));
  }

  /** Anywhere in a name, as in `g:%user-team`. */
  inText(text: string): string {
    return text.replace(/%(user|primary_group|application|specified|default)/g, (name) => this.#values.get(name) ?? "");
  }

  /** Only as whole parts of a path. */
  inPath(target: string): string {
    const parts: string[] = [];
    const hasQueue = (group: string) => queuesNamed(this.queues, [...parts, group].join(".")).length === 1;
    for (const part of target.split(".")) {
      parts.push(
        part === "%secondary_group" ? (this.#furtherGroups.find(hasQueue) ?? "") : (this.#values.get(part) ?? part),
      );
    }
    return parts.join(".");
  }
}

function matches({ match }: MappingRule, { user, groups = [], name = "" }: Submission, variables: Variables): boolean {
  if (match.by === "anyone") return true;
  const wanted = variables.inText(match.name);
  return match.by === "group" ? groups.includes(wanted) : wanted === (match.by === "user" ? user : name);
}

const rejection = (target: string, fault: string): Placement => ({
  rejected: `The application cannot go to ${quote(target)}: ${fault}.`,
});

/** Where no rule decides. */
function asRequested({ queues }: CapacityConfig, requested: string): Placement {
  const found = resolveTarget(queues, requested);
  if ("fault" in found) return rejection(requested, found.fault);
  const parent = queues.get(found.queue.slice(0, found.queue.lastIndexOf(".")));
  const managed = parent?.kind === "parent" && parent.autoCreation?.style === "managed";
  return managed ? rejection(requested, `only a mapping rule can place it below ${parent.path}`) : found;
}

/** Finds an application's leaf by the mapping rules. States, ACLs and limits are for the caller to check. */
export function placeApplication(config: CapacityConfig, submission: Submission): Placement {
  const { queues, mappings, dialect } = config;
  const { queue: requested = "default" } = submission;
  const variables = new Variables(queues, submission);
  const attempt = (written: string, mayCreate: boolean): Placement => {
    const target = variables.inPath(written);
    const found = ruleTarget(queues, target, dialect === "hadoop");
    if ("fault" in found) return rejection(target, found.fault);
    return found.create && !mayCreate ? { rejected: `There is no queue ${quote(found.queue)}.` } : found;
  };

  const rules = requested === "default" || mappings.override ? mappings.rules : [];
  for (const [index, rule] of rules.entries()) {
    if (!matches(rule, submission, variables)) continue;
    const { action, fallback } = rule;
    if (action.type === "reject") return { rejected: `Mapping rule ${index + 1} rejects the application.` };
    if (action.type === "set-default") {
      variables.setDefault(action.target);
      continue;
    }
    const placement = attempt(action.target, action.create);
    if ("queue" in placement) {
      // The rule has decided by now, so a queue that turns out too deep to create does not fall back.
      const fault = placement.create && creationFault(queues, placement.queue);
      return fault ? rejection(placement.queue, fault) : placement;
    }
    if (fallback === "reject") return placement;
    if (fallback === "default") return attempt("%default", false);
  }
  return asRequested(config, requested);
}
