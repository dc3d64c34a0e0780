import type { Resource } from "@heddle/resources";
import { invalidWorkload, refuseAbove } from "./check.js";
import type { Workload, WorkloadContainers, WorkloadJob } from "./model.js";

/** What YARN's Scheduler Load Simulator gives a node unless its own configuration says otherwise. */
const SLS_NODE = { "memory-mb": 10_240, vcores: 10 };

/** One object of a trace, in which numbers may be written as strings. */
class Entry {
  readonly #fields: Readonly<Record<string, unknown>>;

  constructor(
    value: unknown,
    readonly path: string,
  ) {
    if (typeof value !== "object" || value === null || Array.isArray(value))
      throw invalidWorkload(path, "write an object.");
    this.#fields = { ...value };
  }

  get describesCluster(): boolean {
    return "num.nodes" in this.#fields && this.text("job.tasks") === undefined;
  }

  text(name: string): string | undefined {
    const value = this.#fields[name];
    return value === undefined || value === null ? undefined : String(value).trim();
  }

  number(name: string): number | undefined {
    const written = this.text(name);
    if (written === undefined || /^\d{1,15}$/.test(written)) return written === undefined ? undefined : Number(written);
    throw invalidWorkload(this.path, `write "${name}" as a whole number, not ${JSON.stringify(written.slice(0, 40))}.`);
  }

  tasks(): Entry[] {
    const tasks = this.#fields["job.tasks"];
    if (!Array.isArray(tasks) || tasks.length === 0)
      throw invalidWorkload(this.path, 'a job needs a list of "job.tasks".');
    return tasks.map((task, index) => new Entry(task, `${this.path}, task ${index + 1}`));
  }

  resource(prefix: string): Resource {
    return { "memory-mb": this.number(`${prefix}memory-mb`) ?? 1024, vcores: this.number(`${prefix}vcores`) ?? 1 };
  }
}

function containersOf(task: Entry): WorkloadContainers {
  const [start, end] = [task.number("container.start.ms"), task.number("container.end.ms")];
  const spanned = start === undefined || end === undefined ? undefined : end - start;
  const duration = task.number("container.duration.ms") ?? task.number("duration.ms") ?? spanned;
  if (duration === undefined || duration <= 0) {
    throw invalidWorkload(task.path, 'give a "container.duration.ms" above 0, or a start and a later end.');
  }
  return {
    count: Math.max(1, task.number("count") ?? 1),
    resources: task.resource("container."),
    duration: duration / 1000,
    delay: (task.number("container.request.delay") ?? 0) / 1000,
  };
}

function jobOf(entry: Entry, tasks: readonly Entry[]): WorkloadJob {
  const reduces = (task: Entry) =>
    entry.text("am.type") !== "stream" && task.text("container.type")?.toLowerCase() === "reduce";
  return {
    name: entry.text("job.id"),
    queue: entry.text("job.queue.name"),
    user: entry.text("job.user") ?? "default",
    label: entry.text("job.label.expression"),
    submit: (entry.number("job.start.ms") ?? 0) / 1000,
    master: entry.resource("am."),
    stages: [tasks.filter((task) => !reduces(task)), tasks.filter(reduces)]
      .filter((stage) => stage.length > 0)
      .map((stage) => stage.map(containersOf)),
  };
}

export const isSlsEntry = (value: unknown): boolean =>
  Object.keys(Object(value)).some((name) => /^(job|num|am)\./.test(name));

/** Each value comes with the place in the file where it starts. */
export function fromSls(values: readonly { readonly value: unknown; readonly place: string }[]): Workload {
  const hosts = new Set<string>();
  const jobs: WorkloadJob[] = [];
  for (const { value, place } of values) {
    const entry = new Entry(value, place);
    const [nodes = 0, racks = 1] = [entry.number("num.nodes"), entry.number("num.racks")];
    refuseAbove("nodes", nodes);
    for (let n = 0; n < nodes; n++) hosts.add(`/rack${n % Math.max(1, Math.min(racks, nodes))}/node${n}`);
    if (entry.describesCluster) continue;
    const tasks = entry.tasks();
    for (const host of tasks.map((task) => task.text("container.host"))) if (host) hosts.add(host);
    const [job, copies] = [jobOf(entry, tasks), Math.max(1, entry.number("job.count") ?? 1)];
    refuseAbove("jobs", jobs.length + copies);
    for (let copy = 0; copy < copies; copy++) jobs.push(job);
  }
  const notes = [
    "An SLS trace: reduces start when all maps have ended, and hosts and task priorities are not replayed.",
  ];
  return { version: 1, notes, nodes: hosts.size > 0 ? [{ count: hosts.size, resources: SLS_NODE }] : [], jobs };
}
