import type { Resource } from "@heddle/resources";
import { MockSchedulerError } from "../error.js";
import { LIMITS } from "./limits.js";
import type { Amount, Application, ContainerGroup, Label, Node, Queue } from "./model.js";

export const DEFAULT_USER = "user";

export const loneAmount = (memory: number): Resource => ({ "memory-mb": memory, vcores: memory > 0 ? 1 : 0 });

function whole(value: number, what: string, least = 0, most: number = LIMITS.amount): number {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  const message = `${what} is ${value}. Give a whole number from ${least} to ${most}.`;
  throw new MockSchedulerError("INVALID_SCENARIO", message);
}

export function resourceOf(amount: Amount, what: string): Resource {
  const resource = typeof amount === "number" ? loneAmount(amount) : amount;
  for (const [kind, value] of Object.entries(resource)) whole(value, `The ${kind} of ${what}`);
  return resource;
}

/** A partition and its total. "" is the default partition. */
export function label(name: string, total: Amount, { exclusive = true }: { readonly exclusive?: boolean } = {}): Label {
  return { name, total: resourceOf(total, `label "${name}"`), exclusive };
}

export function node(host: string, options: { readonly partition?: string; readonly total?: Amount } = {}): Node {
  return { host, partition: options.partition ?? "", total: resourceOf(options.total ?? 0, `node ${host}`) };
}

interface ShareOptions {
  readonly partition?: string;
  readonly guaranteed: Amount;
  readonly maximum: Amount;
  readonly used?: Amount;
  readonly pending?: Amount;
  readonly reserved?: Amount;
}

interface QueueOptions {
  readonly priority?: number;
  readonly preemptable?: boolean;
  readonly children?: readonly Queue[];
}

/** A queue, with its figures in one partition or in several. */
export function queue(name: string, shares: ShareOptions | readonly ShareOptions[], options: QueueOptions = {}): Queue {
  const amount = (value: Amount = 0) => resourceOf(value, `a share of queue ${name}`);
  return {
    name,
    shares: [shares].flat().map((share) => ({
      partition: share.partition ?? "",
      guaranteed: amount(share.guaranteed),
      maximum: amount(share.maximum),
      used: amount(share.used),
      pending: amount(share.pending),
      reserved: amount(share.reserved),
    })),
    priority: whole(options.priority ?? 0, `The priority of queue ${name}`, -LIMITS.amount),
    preemptable: options.preemptable,
    children: options.children ?? [],
  };
}

interface GroupOptions {
  readonly host: string;
  readonly resource: Amount;
  readonly priority?: number;
  readonly partition?: string;
  readonly reserved?: boolean;
  readonly pending?: Amount;
  readonly user?: string;
  readonly gang?: string;
}

/** `count` equal containers on one host. */
export function containers(count: number, options: GroupOptions): ContainerGroup {
  const { host, priority = 1, partition = "", reserved = false, pending = 0, user = DEFAULT_USER, gang } = options;
  const what = `the containers on ${host}`;
  return {
    priority: whole(priority, `The priority of ${what}`, -LIMITS.amount),
    resource: resourceOf(options.resource, what),
    host,
    partition,
    count: whole(count, `The count of ${what}`),
    reserved,
    pending: resourceOf(pending, `what is pending beside ${what}`),
    user,
    gang,
  };
}

/** An application in the leaf of that name or path. */
export function application(
  queue: string,
  groups: ContainerGroup | readonly ContainerGroup[],
  { minimumUserLimitPercent: percent }: { readonly minimumUserLimitPercent?: number } = {},
): Application {
  const minimumUserLimitPercent = percent === undefined ? percent : whole(percent, "minimumUserLimitPercent", 1, 100);
  return { queue, groups: [groups].flat(), minimumUserLimitPercent };
}
