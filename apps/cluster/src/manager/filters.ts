import { type CapacityConfig, CapacityConfigError, findQueue } from "@heddle/capacity-config";
import type { ApplicationReport, NodeReport } from "@heddle/client";
import { APPLICATION_STATES, FINAL_STATUSES, NODE_STATES } from "@heddle/client/protocol";
import { badRequest } from "./refusals.js";

export type Query = Readonly<Record<string, string | string[] | undefined>>;

const values = (query: Query, name: string): string[] => [query[name] ?? []].flat().filter((value) => value !== "");

/** A parameter that may be repeated or joined with commas, in any letter case. */
const words = (query: Query, name: string): string[] =>
  values(query, name)
    .flatMap((value) => value.split(","))
    .map((word) => word.trim().toUpperCase())
    .filter((word) => word !== "");

function knownWords(query: Query, name: string, known: readonly string[]): string[] {
  const given = words(query, name);
  const unknown = given.find((word) => !known.includes(word));
  if (unknown) throw badRequest(`${name} cannot be "${unknown}". Use one of ${known.join(", ")}.`);
  return given;
}

/** A test that passes everything when nothing is given. */
const oneOf = (given: readonly string[]) => (value: string) => given.length === 0 || given.includes(value);

export function wholeNumber(query: Query, name: string, minimum: number): number | undefined {
  const [text] = values(query, name);
  if (text === undefined) return undefined;
  if (/^\d+$/.test(text) && Number(text) >= minimum) return Number(text);
  throw badRequest(`${name} must be a whole number of at least ${minimum}, not "${text}".`);
}

function period(query: Query, name: string): (time: number) => boolean {
  const begin = wholeNumber(query, `${name}Begin`, 0) ?? 0;
  const end = wholeNumber(query, `${name}End`, 0) ?? Number.POSITIVE_INFINITY;
  if (begin > end) throw badRequest(`${name}End must not be before ${name}Begin.`);
  return (time) => begin <= time && time <= end;
}

/** A parent stands for all the queues below it. */
function inQueues(config: CapacityConfig, names: readonly string[]): (path: string) => boolean {
  try {
    const tops = names.map((name) => `${findQueue(config, name).path}.`);
    return (path) => tops.length === 0 || tops.some((top) => `${path}.`.startsWith(top));
  } catch (error) {
    throw error instanceof CapacityConfigError ? badRequest(error.message) : error;
  }
}

export function filterApplications(
  applications: readonly ApplicationReport[],
  query: Query,
  config: CapacityConfig,
): ApplicationReport[] {
  const state = oneOf(["states", "state"].flatMap((name) => knownWords(query, name, APPLICATION_STATES)));
  const finalStatus = oneOf(knownWords(query, "finalStatus", FINAL_STATUSES));
  const type = oneOf(words(query, "applicationTypes"));
  const user = oneOf(values(query, "user"));
  const name = oneOf(values(query, "name"));
  const queue = inQueues(config, values(query, "queue"));
  const started = period(query, "startedTime");
  const finished = period(query, "finishedTime");
  const limit = wholeNumber(query, "limit", 1) ?? applications.length;
  // No application has tags, so asking for one matches none.
  if (words(query, "applicationTags").length > 0) return [];
  return applications
    .filter((app) => state(app.state) && finalStatus(app.finalStatus) && type(app.applicationType))
    .filter((app) => user(app.user) && name(app.name) && queue(app.queue))
    .filter((app) => started(app.startedTime) && finished(app.finishedTime))
    .slice(-limit);
}

export function filterNodes(nodes: readonly NodeReport[], query: Query): NodeReport[] {
  const state = oneOf(knownWords(query, "states", NODE_STATES));
  return nodes.filter((node) => state(node.state));
}
