import { messageOf, quote } from "@heddle/base";
import { formatResource, parseResource, type Resource } from "@heddle/resources";
import { toResource } from "../cluster/job.js";
import { MockSchedulerError } from "../error.js";
import { containersOf, groupsOf, WORKLOAD_LIMITS as LIMITS, type Workload, type WorkloadJob } from "./model.js";

/** Gives `value`, found at `path`, in its plain form, or throws if it is not of some shape. */
type Check = (value: unknown, path: string) => unknown;

export const invalidWorkload = (path: string, problem: string): MockSchedulerError =>
  new MockSchedulerError("INVALID_WORKLOAD", `${path}: ${problem}`);

const shown = (value: unknown): string => JSON.stringify(value)?.slice(0, 60) ?? "nothing";

const rule =
  (wanted: string, holds: (value: unknown) => boolean): Check =>
  (value, path) => {
    if (!holds(value)) throw invalidWorkload(path, `write ${wanted}, not ${shown(value)}.`);
    return value;
  };

/** Files made from spreadsheets and templates have their numbers in quotes. */
function number(wanted: string, holds: (value: number) => boolean): Check {
  const check = rule(wanted, (value) => typeof value === "number" && holds(value));
  return (value, path) => check(typeof value === "string" && /^\d+(\.\d+)?$/.test(value) ? Number(value) : value, path);
}

const whole = (low: number, high: number) =>
  number(`a whole number from ${low} to ${high}`, (value) => Number.isInteger(value) && value >= low && value <= high);
const seconds = number(
  "seconds from the start, as a number from 0 to 366 days",
  (value) => value >= 0 && value <= LIMITS.seconds,
);
const text = rule("a string", (value) => typeof value === "string");
const flag = rule("true or false", (value) => typeof value === "boolean");
const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const resources: Check = (value, path) => {
  rule('resources such as "memory=4Gi,vcores=2"', (given) => typeof given === "string" || isRecord(given))(value, path);
  try {
    const resource = parseResource(formatResource(toResource(value as Resource | string)));
    if (resource["memory-mb"] > 0 && resource.vcores > 0) return value;
  } catch (error) {
    throw invalidWorkload(path, messageOf(error));
  }
  throw invalidWorkload(path, "give some memory and at least one vcore.");
};

const list =
  (item: Check, least = 0): Check =>
  (value, path) => {
    rule(least > 0 ? "a list of one or more" : "a list", (given) => Array.isArray(given) && given.length >= least)(
      value,
      path,
    );
    return (value as unknown[]).map((each, index) => item(each, `${path}[${index}]`));
  };

/** A field that is not known is refused, since a misspelt one would change the answer in silence. */
const fields =
  (required: Record<string, Check>, optional: Record<string, Check>): Check =>
  (value, path) => {
    if (!isRecord(value)) throw invalidWorkload(path, `write an object, not ${shown(value)}.`);
    const read: Record<string, unknown> = {};
    for (const [name, given] of Object.entries(value)) {
      if (Object.hasOwn(required, name) || given === undefined || given === null) continue;
      if (Object.hasOwn(optional, name)) read[name] = optional[name]?.(given, `${path}.${name}`);
      else
        throw invalidWorkload(
          path,
          `there is no field ${quote(name)}. There are ${Object.keys({ ...required, ...optional }).join(", ")}.`,
        );
    }
    for (const [name, check] of Object.entries(required)) read[name] = check(value[name], `${path}.${name}`);
    return read;
  };

const size = { count: whole(1, LIMITS.containersInGroup), resources, gang: flag };
const owner = { queue: text, user: text, submit: seconds };
const tasks = whole(0, LIMITS.containers);
const group = fields({ duration: seconds }, { ...size, delay: seconds, after: tasks, shuffle: flag, once: flag });
const sideBySide: Check = (value, path) => (Array.isArray(value) ? list(group, 1) : group)(value, path);
const repeated = fields({ repeat: whole(1, LIMITS.containers), stage: sideBySide }, {});
const stage: Check = (value, path) => (isRecord(value) && value.stage ? repeated : sideBySide)(value, path);
const executors = fields(
  {},
  {
    resources,
    least: whole(0, LIMITS.containersInGroup),
    most: whole(1, LIMITS.containersInGroup),
    startup: seconds,
    laterStartup: seconds,
    cache: flag,
    fragile: flag,
  },
);
const job = fields(
  { stages: list(stage) },
  {
    ...owner,
    name: text,
    priority: whole(0, 2 ** 31 - 1),
    label: text,
    deadline: seconds,
    reservation: text,
    master: resources,
    command: flag,
    rerun: flag,
    executors,
    linger: seconds,
    actual: fields({ wait: seconds, turnaround: seconds, preempted: tasks }, {}),
  },
);
const reservation = fields(
  { name: text, duration: seconds, deadline: seconds },
  { ...size, ...owner, arrival: seconds },
);
const nodes = fields({ count: whole(1, LIMITS.nodes), resources }, { label: text });
const version = number("1 or 2, the versions that this release reads", (value) => value === 1 || value === 2);
const workload = fields(
  { version, nodes: list(nodes, 1), jobs: list(job) },
  { notes: list(text), reservations: list(reservation) },
);

export function refuseAbove(what: "nodes" | "jobs" | "containers", count: number): void {
  if (count <= LIMITS[what]) return;
  throw new MockSchedulerError(
    "SCENARIO_TOO_LARGE",
    `The workload has over ${LIMITS[what]} ${what}. Simulate a part of it.`,
  );
}

/** What its fields cannot show one by one. */
function checkJob({ master, command, executors, stages }: WorkloadJob, path: string): void {
  if (!master && stages.length === 0) throw invalidWorkload(`${path}.stages`, "write one or more, or give a master.");
  if (!master && command) throw invalidWorkload(`${path}.command`, "give the command's size as the master.");
  if ((executors?.least ?? 0) > (executors?.most ?? Infinity))
    throw invalidWorkload(`${path}.executors`, "least cannot be above most.");
  for (const [index, each] of stages.entries()) {
    let before = 0;
    for (const { count = 1, after = 0, resources, shuffle } of groupsOf(each)) {
      const refuse = (problem: string) => invalidWorkload(`${path}.stages[${index}]`, problem);
      if (after > before) throw refuse(`"after" is ${after}, but only ${before} tasks are listed before it.`);
      if (executors && resources) throw refuse('its tasks run on executors, so give "resources" there.');
      if (!executors && shuffle) throw refuse('"shuffle" is for a job that has "executors".');
      before += count;
    }
  }
}

export function checkWorkload(value: unknown, source = "workload"): Workload {
  // First, since a newer version may have fields that this one would complain of.
  if (isRecord(value)) version(value.version, `${source}.version`);
  const checked = workload(value, source) as Workload;
  refuseAbove(
    "nodes",
    checked.nodes.reduce((total, { count }) => total + count, 0),
  );
  refuseAbove("jobs", checked.jobs.length);
  refuseAbove(
    "containers",
    checked.jobs.reduce((total, each) => total + containersOf(each), 0),
  );
  const names = new Set<string>();
  for (const [index, { name }] of (checked.reservations ?? []).entries()) {
    if (names.has(name))
      throw invalidWorkload(`${source}.reservations[${index}].name`, `${quote(name)} is used twice.`);
    names.add(name);
  }
  for (const [index, each] of checked.jobs.entries()) {
    const { reservation: name } = each;
    checkJob(each, `${source}.jobs[${index}]`);
    if (name === undefined || names.has(name)) continue;
    throw invalidWorkload(`${source}.jobs[${index}].reservation`, `no reservation is named ${quote(name)}.`);
  }
  return checked;
}
