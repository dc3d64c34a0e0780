import { type CapacityConfig, findQueue } from "@heddle/capacity-config";
import type { applicationFilter } from "@heddle/client/schemas";
import type { output } from "zod";
import type { Caller } from "./access/caller.js";
import { mayManage } from "./access/rights.js";
import { finalStatusOf } from "./application-reports.js";
import type { ApplicationEntry } from "./history.js";
import { badRequest } from "./refusals.js";

type Filter = output<typeof applicationFilter>;

function period(filter: Filter, name: "startedTime" | "finishedTime"): (time: number) => boolean {
  const [begin = 0, end = Number.POSITIVE_INFINITY] = [filter[`${name}Begin`], filter[`${name}End`]];
  if (begin > end) throw badRequest(`${name}End must not be before ${name}Begin.`);
  return (time) => begin <= time && time <= end;
}

/** Nothing that is given passes everything. The words of a filter are in upper case. */
const isAmong = (given: readonly string[], value: string) => given.length === 0 || given.includes(value.toUpperCase());

/** Those that match and that the caller may see, oldest first. */
export function filterApplications(
  entries: readonly ApplicationEntry[],
  filter: Filter,
  config: CapacityConfig,
  caller: Caller,
) {
  const { user, name, finalStatus, applicationTypes, applicationTags, limit = entries.length } = filter;
  const states = [...filter.states, ...filter.state];
  const top = filter.queue && `${findQueue(config, filter.queue).path}.`;
  const [started, finished] = [period(filter, "startedTime"), period(filter, "finishedTime")];
  const matches = ({ application, type, tags }: ApplicationEntry) =>
    isAmong(states, application.state) &&
    isAmong(finalStatus, finalStatusOf(application)) &&
    isAmong(applicationTypes, type) &&
    (applicationTags.length === 0 || tags.some((tag) => isAmong(applicationTags, tag))) &&
    (user === undefined || user === application.user) &&
    (name === undefined || name === application.name) &&
    (!top || `${application.queue}.`.startsWith(top)) &&
    started(application.submittedAt) &&
    finished(application.finishedAt ?? 0) &&
    mayManage(caller, application, config);
  const found: ApplicationEntry[] = [];
  entries.findLast((entry) => matches(entry) && found.push(entry) === limit);
  return found.reverse();
}
