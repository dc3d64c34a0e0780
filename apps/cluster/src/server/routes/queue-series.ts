// The queues' metrics. There are a dozen for each queue, and prom-client can only write all of a metric at once.
import { type Census, Count } from "@heddle/manager";
import type { Resource } from "@heddle/resources";
import type { PartitionUsage, QueueUsage } from "@heddle/scheduler";

/** What a queue's figures are, and where each is found. */
const AMOUNTS = Object.entries<(partition: PartitionUsage) => Resource>({
  used: ({ used }) => used,
  pending: ({ pending }) => pending,
  reserved: ({ reserved }) => reserved,
  guaranteed: ({ capacity }) => capacity.min,
  maximum: ({ capacity }) => capacity.max,
});

const MEASURES = [
  ["heddle_queue_memory_bytes", "memory", (amount: Resource) => amount["memory-mb"] * 2 ** 20],
  ["heddle_queue_vcores", "vcores", (amount: Resource) => amount.vcores],
] as const;

export const quoted = (value: string) => `"${value.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
export const heading = (name: string, help: string) => `\n# HELP ${name} ${help}\n# TYPE ${name} gauge\n`;

function* allUnder(queue: QueueUsage): Generator<QueueUsage> {
  yield queue;
  for (const child of queue.children) yield* allUnder(child);
}

/** In Prometheus's text format, a queue at a time. */
export function* queueSeries(root: QueueUsage, census: Census): Generator<string> {
  function* leaves() {
    for (const { settings } of allUnder(root))
      if (settings.kind === "leaf")
        yield [quoted(settings.path), Count.of(census.get(settings.path)?.values() ?? [])] as const;
  }
  yield heading("heddle_queue_applications", "A leaf's applications.");
  for (const [queue, { applications, running }] of leaves()) {
    const series = `heddle_queue_applications{queue=${queue},state=`;
    yield `${series}"accepted"} ${applications - running}\n${series}"running"} ${running}\n`;
  }
  yield heading("heddle_queue_pending_tasks", "The tasks of a leaf's jobs that are ready, and wait for an executor.");
  for (const [queue, { waitingTasks }] of leaves())
    yield `heddle_queue_pending_tasks{queue=${queue}} ${waitingTasks}\n`;
  for (const [name, what, measure] of MEASURES) {
    yield heading(name, `A queue's ${what}. Root's maximum is the cluster's.`);
    for (const { settings, partitions } of allUnder(root)) {
      for (const partition of partitions) {
        const series = `${name}{queue=${quoted(settings.path)},partition=${quoted(partition.label)}`;
        yield AMOUNTS.map(([kind, amountOf]) => `${series},kind="${kind}"} ${measure(amountOf(partition))}\n`).join("");
      }
    }
  }
}
