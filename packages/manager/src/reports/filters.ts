import { type CapacityConfig, findQueue } from "@heddle/capacity-config";
import type { Caller } from "../events.js";
import { applicationIdIn, badRequest } from "../lookup.js";
import type { Group, Sought, Summary } from "../past/catalog.js";
import { mayManage } from "../rights.js";
import type { Sliced } from "../sliced.js";
import type { State } from "../state/state.js";

type Filter = Partial<
  Record<"states" | "finalStatus" | "applicationTypes" | "applicationTags", readonly string[]> &
    Record<"user" | "name" | "queue" | "before", string> &
    Record<`${"started" | "finished"}Time${"Begin" | "End"}` | "limit", number>
>;

const FINAL_STATUSES = {
  ACCEPTED: "UNDEFINED",
  RUNNING: "UNDEFINED",
  FINISHED: "SUCCEEDED",
  FAILED: "FAILED",
  KILLED: "KILLED",
} as const;

function* unshelved({ history }: State): Generator<Summary> {
  for (const { application, type, tags, isShelved } of history.applications.values()) {
    const { id, name, user, queue, state, submittedAt, finishedAt } = application;
    if (!isShelved) yield { id, name, user, queue, state, submittedAt, finishedAt, type, tags };
  }
}

/** Shows `visit` the applications that are sought, ended or not, newest first, until it returns true. */
export const search = (state: State, sought: Sought, visit: (found: Summary) => unknown): Sliced<void> =>
  state.past.catalog.search(sought, unshelved(state), visit);

export const isUnder = (path: string, queue: string): boolean => queue === path || queue.startsWith(`${path}.`);

/** A queue that has been removed still has its history, so a `refusal` stands only if nothing is found there. */
export function queueNamed(config: CapacityConfig, name: string): { path: string; refusal?: unknown } {
  try {
    return findQueue(config, name);
  } catch (refusal) {
    return { path: isUnder("root", name) ? name : `root.${name}`, refusal };
  }
}

function period(filter: Filter, name: "startedTime" | "finishedTime", field: "submittedAt" | "finishedAt") {
  const [begin = 0, end = Infinity] = [filter[`${name}Begin`], filter[`${name}End`]];
  if (begin > end) throw badRequest(`${name}End must not be before ${name}Begin.`);
  if (begin === 0 && end === Infinity) return () => true;
  return ({ [field]: time = 0 }: Summary) => begin <= time && time <= end;
}

/** Nothing that is given passes everything. The words of a filter are in upper case. */
const isAmong = (given: ReadonlySet<string>, value: string) => given.size === 0 || given.has(value.toUpperCase());

/** The ids of those that match and that the caller may see, oldest first. */
export function* filterApplications(state: State, caller: Caller, filter: Filter): Sliced<string[]> {
  const { config } = state.scheduler;
  const { user, name, limit } = filter;
  const [states, finalStatus] = [new Set(filter.states), new Set(filter.finalStatus)];
  const [types, tags] = [new Set(filter.applicationTypes), new Set(filter.applicationTags)];
  const queue = filter.queue ? queueNamed(config, filter.queue) : undefined;
  const started = period(filter, "startedTime", "submittedAt");
  const finished = period(filter, "finishedTime", "finishedAt");
  const admits = (group: Group) =>
    isAmong(states, group.state) &&
    isAmong(finalStatus, FINAL_STATUSES[group.state]) &&
    (user === undefined || user === group.user) &&
    (!queue || isUnder(queue.path, group.queue)) &&
    mayManage(caller, group, config);
  const matches = (each: Summary) =>
    started(each) &&
    finished(each) &&
    (name === undefined || name === each.name) &&
    (types.size === 0 || isAmong(types, each.type)) &&
    (tags.size === 0 || each.tags.some((tag) => isAmong(tags, tag)));
  const before = filter.before && applicationIdIn(state, filter.before);
  const ids: string[] = [];
  const sought = { admits, before, clues: [name ? [name] : [], [...types], [...tags]] };
  yield* search(state, sought, (each) => matches(each) && ids.push(each.id) === limit);
  if (queue?.refusal && ids.length === 0 && !before) throw queue.refusal;
  return ids.reverse();
}

/** How many applications are in each of some states, over all users. `type` is in upper case. */
export function* applicationStatistics<Name extends string>(state: State, states: readonly Name[], type?: string) {
  const counts = new Map<string, number>(states.map((each) => [each, 0]));
  yield* search(state, { admits: (group) => counts.has(group.state), clues: type ? [[type]] : [] }, (each) => {
    if (!type || type === each.type.toUpperCase()) counts.set(each.state, (counts.get(each.state) ?? 0) + 1);
  });
  const named = type?.toLowerCase() ?? "*";
  return [...new Set(states)].map((each) => ({ state: each, type: named, count: counts.get(each) ?? 0 }));
}
