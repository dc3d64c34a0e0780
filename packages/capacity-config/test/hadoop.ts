import {
  type CapacityConfig,
  CapacityConfigError,
  checkRefresh,
  effectiveCapacities,
  placeApplication,
  queueLimits,
  userLimit,
  withDynamicQueues,
} from "@heddle/capacity-config";
import { build } from "./configs.js";

/** Memory, vcores and perhaps GPUs. */
type Amounts = number[];

export interface QueueCase {
  seed: number;
  properties: Record<string, string>;
  /** By label. */
  partitions: Record<string, Amounts>;
  submissions?: { user: string; name: string; queue?: string }[];
  /** The properties to refresh to. */
  next?: Record<string, string>;
}

type Figures = Record<
  string,
  { ranges: Record<string, Amounts[]>; applications?: number[]; masters?: Amounts[]; user?: Amounts }
>;

/** What interop/hadoop/QueueJudge.java says of a case. */
export interface QueueAnswer {
  refusal?: string;
  queues?: Figures;
  /** Each submission's leaf, or "". */
  placed?: string[];
  /** The queues after the submissions, if those made any. */
  grown?: Figures;
  refreshRefusal?: string;
}

export const GROUPS: Record<string, string[]> = {
  analyst: ["etl", "ops", "ml"],
  backup: ["backup"],
  "svc.etl": ["r.d", "ml", "ops"],
  guest: [],
};

const KINDS = ["memory-mb", "vcores", "yarn.io/gpu"];

function attempt<T>(action: () => T): T | CapacityConfigError {
  try {
    return action();
  } catch (error) {
    if (error instanceof CapacityConfigError) return error;
    throw error;
  }
}

function clusterOf({ partitions }: QueueCase) {
  const sizes = Object.entries(partitions).map(([label, size]) => [
    label,
    Object.fromEntries(size.map((amount, kind) => [KINDS[kind], amount])),
  ]);
  const { "": resources, ...labels } = Object.fromEntries(sizes);
  return { resources, labels };
}

function figures(config: CapacityConfig, given: QueueCase): Figures {
  const capacities = effectiveCapacities(config, clusterOf(given));
  const amounts = (resource) => KINDS.slice(0, 2 + config.resourceTypes.length).map((kind) => resource[kind] ?? 0);
  const nothing = { "memory-mb": 0, vcores: 0 };
  const idle = { used: nothing, usedByActiveUsers: nothing, activeWeight: 0, weight: 1 };
  const entries = [...config.queues].map(([path, queue]) => {
    const range = (label: string) => [capacities.of(path, label).min, capacities.of(path, label).max].map(amounts);
    const ranges = Object.fromEntries(Object.keys(given.partitions).map((label) => [label, range(label)]));
    if (queue.kind !== "leaf" || queue.plan) return [path, { ranges }];
    const limits = queueLimits(capacities, path);
    const applications = [limits.applications, limits.userApplications];
    const masters = [limits.masters, limits.userMasters].map(amounts);
    return [path, { ranges, applications, masters, user: amounts(userLimit(capacities, path, idle)) }];
  });
  return Object.fromEntries(entries);
}

function heddleAnswer(given: QueueCase): QueueAnswer {
  const config = attempt(() => build(given.properties));
  if (config instanceof Error) return { refusal: config.message };
  const answer: QueueAnswer = { queues: figures(config, given) };
  let grown = config;
  const made: string[] = [];
  answer.placed = given.submissions?.map((submission) => {
    const placement = placeApplication(grown, { ...submission, groups: GROUPS[submission.user] });
    if ("rejected" in placement) return "";
    if (!placement.create) return placement.queue;
    const larger = attempt(() => withDynamicQueues(config, [...made, placement.queue]));
    if (larger instanceof Error) return "";
    grown = larger;
    made.push(placement.queue);
    return placement.queue;
  });
  if (grown !== config) answer.grown = figures(grown, given);
  const next = given.next && attempt(() => build(given.next));
  if (next instanceof Error) answer.refreshRefusal = next.message;
  else if (next) {
    const { accepted, diagnostics } = checkRefresh(config, next, { cluster: clusterOf(given) });
    if (!accepted) answer.refreshRefusal = diagnostics[0]?.message;
  }
  return answer;
}

/** The first submission that may be placed differently on purpose. What follows it is not comparable. */
function firstDeparture({ submissions = [] }: QueueCase, theirs: string[] = []): number {
  return submissions.findIndex(({ user, queue = "" }, index) => {
    // Hadoop creates a queue called `%primary_group` for a user who has no group.
    const unexpanded = GROUPS[user].length === 0 && theirs[index]?.includes("%");
    // It finds a queue by its short name or its full path. With anything between, it fails or creates the wrong one.
    const partialPath = /^(?!root\.).+\./.test(queue);
    return unexpanded || partialPath;
  });
}

/** Whether Hadoop would drop a template's maximum, or take a part of a label from a dynamic queue's siblings. */
function growsWrongly({ properties, partitions }: QueueCase): boolean {
  if (!("legacy-queue-mode.enabled" in properties)) return Object.keys(partitions).length > 1;
  const lacksCapacity = (key: string) => !(key.replace("maximum-", "") in properties);
  return Object.keys(properties).some((key) => key.endsWith(".template.maximum-capacity") && lacksCapacity(key));
}

/** Legacy mode lets a percentage pass before an absolute sibling, but a refresh looks again in the order of hashes. */
function refreshIsLuck({ next = {} }: QueueCase): boolean {
  const parentsWith = (form: RegExp) =>
    Object.keys(next).flatMap((key) => (form.test(next[key]) && /^(.*)\.[^.]+\.capacity$/.exec(key)?.[1]) || []);
  const absolute = parentsWith(/^\[/);
  return !("legacy-queue-mode.enabled" in next) && parentsWith(/^[\d.]+$/).some((path) => absolute.includes(path));
}

/** Both answers to a case, in a form in which they should be equal. docs/capacity.md lists the exceptions. */
export function bothAnswers({ hadoop, ...given }: QueueCase & { hadoop: QueueAnswer }) {
  const heddle = heddleAnswer(given);
  const departure = firstDeparture(given, hadoop.placed);
  // The default calculator leaves arbitrary vcores in its limits, and never reads them.
  const counted = (amounts: Amounts) => ("resource-calculator" in given.properties ? amounts : amounts.slice(0, 1));
  // Such a leaf gets its guarantee only once a monitor has seen work in it.
  const managed = (path: string) =>
    `${path.slice(0, path.lastIndexOf("."))}.auto-create-child-queue.enabled` in given.properties;
  const plain = (queues: Figures = {}) =>
    Object.fromEntries(
      Object.entries(queues)
        .filter(([path]) => `${path}.capacity` in given.properties || !managed(path))
        .map(([path, { masters, user, ...rest }]) => [
          path,
          { ...rest, masters: masters?.map(counted), user: user && counted(user) },
        ]),
    );
  const comparable = ({ refusal, queues, placed, grown, refreshRefusal }: QueueAnswer) => ({
    loads: refusal === undefined,
    queues: plain(queues),
    placed: departure < 0 ? placed : placed?.slice(0, departure),
    grown: departure < 0 && !growsWrongly(given) && plain(grown ?? queues),
    refreshes: (!heddle.refreshRefusal && refreshIsLuck(given)) || refreshRefusal === undefined,
  });
  return { heddle: comparable(heddle), hadoop: comparable(hadoop), said: heddle };
}
