import { quote } from "@heddle/base";
import type { Resource } from "@heddle/resources";
import { MockSchedulerError } from "../error.js";
import { resourceOf } from "../scenario/builders.js";
import { LIMITS } from "../scenario/limits.js";
import type { Amount, Application, Queue, Scenario, ScenarioInput } from "../scenario/model.js";
import { Reading } from "../scenario/reading.js";
import { errorAt } from "../scenario/source.js";
import { parseApplications } from "./applications.js";
import { parseLabels, parseNodes } from "./cluster.js";
import { parseQueues } from "./queues.js";
import { Scanner } from "./scanner.js";

const BUILT_IN_KINDS = ["memory-mb", "vcores"];

/**
 * Reads whichever parts are in the notation, and checks that names refer to something. Figures are not checked
 * against each other: Hadoop's own scenarios often disagree with themselves.
 */
export function parseScenario(input: ScenarioInput): Scenario {
  const { calculator = "default", resourceTypes = BUILT_IN_KINDS, settings = {} } = input;
  const reading = new Reading(resourceTypes);
  checkKinds(reading);
  const read = <Part extends object>(name: string, part: string | Part, parse: (scanner: Scanner) => Part): Part =>
    typeof part === "string" ? parse(new Scanner(name, part, reading)) : part;

  const labels = distinct(reading, read("labels", input.labels, parseLabels), "label", ({ name }) => name);
  const nodes = distinct(reading, read("nodes", input.nodes, parseNodes), "node", ({ host }) => host);
  const queues = read("queues", input.queues, parseQueues);
  const written = read("apps", input.apps, parseApplications);
  if (!labels.some(({ name }) => name === "")) {
    const spot = typeof input.labels === "string" ? { part: "labels", text: input.labels, offset: 0 } : undefined;
    throw errorAt(
      spot,
      "INVALID_SCENARIO",
      "The default partition is missing. Add a label with no name, as in =100,true.",
    );
  }
  if (labels.length > LIMITS.labels) reading.tooMany("labels", LIMITS.labels);
  if (nodes.length > LIMITS.nodes) reading.tooMany("nodes", LIMITS.nodes);
  if (written.length > LIMITS.applications) reading.tooMany("applications", LIMITS.applications);

  const tree = new Map<string, Queue>();
  enter(reading, tree, queues, []);
  if (tree.size * labels.length > LIMITS.shares) reading.tooMany("queues times labels", LIMITS.shares);
  const leafPath = leafFinder(reading, tree);
  const apps = written.map((app) => ({ ...app, queue: leafPath(app.queue, app) }));
  checkContainers(reading, written, new Set(nodes.map(({ host }) => host)));

  const declared = new Set(labels.map(({ name }) => name));
  const shares = [...tree.values()].flatMap((queue) => queue.shares);
  for (const item of [...nodes, ...shares, ...apps.flatMap(({ groups }) => groups)]) {
    if (declared.has(item.partition)) continue;
    declared.add(item.partition);
    reading.note(
      `Partition ${quote(item.partition)} is not in labels, so nothing is taken in it.`,
      reading.spotOf(item),
    );
  }

  const limits = Object.entries(input.userLimits ?? {});
  const userLimits = Object.fromEntries(limits.map(([name, limit]) => [leafPath(name), limitOf(reading, name, limit)]));
  return { labels, nodes, queues, apps, calculator, resourceTypes, settings, userLimits, notes: reading.notes };
}

function checkKinds(reading: Reading): void {
  const { kinds } = reading;
  if (kinds.length > LIMITS.resourceTypes) reading.tooMany("resourceTypes", LIMITS.resourceTypes);
  const wellNamed = kinds.every((kind) => /^[a-z][\w./-]*$/i.test(kind)) && new Set(kinds).size === kinds.length;
  if (wellNamed && BUILT_IN_KINDS.every((kind, index) => kinds[index] === kind)) return;
  const message = 'resourceTypes must name each kind once, starting like this: ["memory-mb", "vcores", "yarn.io/gpu"].';
  throw new MockSchedulerError("INVALID_SCENARIO", message);
}

function distinct<Item extends object>(
  reading: Reading,
  items: readonly Item[],
  noun: string,
  nameOf: (item: Item) => string,
): readonly Item[] {
  const seen = new Set<string>();
  for (const item of items) {
    const name = nameOf(item);
    if (seen.has(name)) throw reading.error(item, "INVALID_SCENARIO", `The ${noun} ${quote(name)} is given twice.`);
    seen.add(name);
  }
  return items;
}

function enter(reading: Reading, tree: Map<string, Queue>, queue: Queue, ancestors: readonly string[]): void {
  const { name, shares, children } = queue;
  const refuse = (message: string) => reading.error(queue, "INVALID_SCENARIO", message);
  if (ancestors.length === 0 && name !== "root") throw refuse(`The first queue is ${quote(name)}. Name it root.`);
  if (name === "" || name.includes("."))
    throw refuse(`${quote(name)} cannot name a queue. Give one word, with no dot.`);
  if (ancestors.length > LIMITS.depth) reading.tooMany("levels of queues", LIMITS.depth, reading.spotOf(queue));
  if (tree.size === LIMITS.queues) reading.tooMany("queues", LIMITS.queues);
  const names = [...ancestors, name];
  const path = names.join(".");
  if (tree.has(path)) throw refuse(`The queue ${quote(path)} is given twice.`);
  distinct(reading, shares, "partition", ({ partition }) => partition);
  tree.set(path, queue);
  for (const child of children) enter(reading, tree, child, names);
}

/** Finds a leaf by its path, or by its name if no other leaf has that. */
function leafFinder(reading: Reading, tree: ReadonlyMap<string, Queue>): (name: string, app?: Application) => string {
  const paths = new Map<string, string[]>();
  for (const [path, { name, children }] of tree) {
    if (children.length > 0) continue;
    paths.set(path, [path]);
    if (name !== path) paths.set(name, [...(paths.get(name) ?? []).slice(0, 1), path]);
  }
  return (name, app) => {
    const [path, other] = paths.get(name) ?? [];
    if (path !== undefined && other === undefined) return path;
    const leaves = [...tree].filter(([, { children }]) => children.length === 0).map(([leaf]) => quote(leaf));
    const message =
      path !== undefined && other !== undefined
        ? `${quote(name)} could be ${quote(path)} or ${quote(other)}. Write the full path.`
        : `${quote(name)} is not a leaf queue. Leaves include ${leaves.slice(0, 5).join(", ")}.`;
    throw reading.error(app ?? {}, "UNKNOWN_QUEUE", app ? message : `userLimits: ${message}`);
  };
}

function checkContainers(reading: Reading, apps: readonly Application[], hosts: ReadonlySet<string>): void {
  let count = 0;
  for (const [index, app] of apps.entries()) {
    if (app.groups.length === 0) {
      throw reading.error(app, "INVALID_SCENARIO", `Application ${index + 1} needs a group, even one of 0 containers.`);
    }
    for (const group of app.groups) {
      count += group.count;
      if (count > LIMITS.containers) reading.tooMany("containers", LIMITS.containers, reading.spotOf(group));
      if (group.count === 0 || hosts.has(group.host)) continue;
      const message = `Application ${index + 1} has containers on ${quote(group.host)}. Add that host to nodes.`;
      throw reading.error(group, "UNKNOWN_NODE", message);
    }
  }
}

function limitOf(reading: Reading, queue: string, limit: Amount | string): Resource {
  if (typeof limit !== "string") return resourceOf(limit, `the user limit of ${quote(queue)}`);
  const scanner = new Scanner(`userLimits ${quote(queue)}`, limit, reading);
  const resource = scanner.resource("a user limit");
  scanner.expectEnd();
  return resource;
}
