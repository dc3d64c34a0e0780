import {
  type Capacities,
  type CapacityConfig,
  type Cluster,
  type EffectiveCapacity,
  effectiveCapacities,
  withDynamicQueues,
} from "@heddle/capacity-config";
import { NO_RESOURCE, type Resource } from "@heddle/resources";
import { type Ask, type Partition, QueueRecord, Share } from "../model/holders.js";
import { admitMasters } from "../model/masters.js";
import { PartitionOf } from "../model/nodes.js";
import { rerank } from "../model/standing.js";
import { Tally } from "../tally.js";
import { largestContainer, roundUp } from "./settings.js";

type Size = Pick<Ask, "resource" | "size" | "sizeKey">;

/** The configured queues, and what each gets of the nodes that are running. */
export class QueueTree {
  /** By path, each parent before its children. */
  all = new Map<string, QueueRecord>();
  readonly partitions = new Map<string, Partition>();
  config: CapacityConfig;
  stopped: ReadonlySet<string>;
  #root: QueueRecord | undefined;
  #capacities: Capacities | undefined;
  #sizes = new WeakMap<Resource, Size>();
  #created = 0;

  constructor(config: CapacityConfig) {
    this.config = config;
    this.stopped = new Set([...config.queues.values()].filter((q) => q.state === "STOPPED").map((q) => q.path));
    this.partition("");
    this.configure(config);
  }

  get cluster(): Cluster {
    const labelled = [...this.partitions.values()].filter(({ label }) => label !== "");
    return {
      resources: this.partitions.get("")?.total.resource ?? NO_RESOURCE,
      labels: Object.fromEntries(labelled.map(({ label, total }) => [label, total.resource])),
    };
  }

  get dynamicLeaves(): string[] {
    return [...this.config.queues.values()].filter((q) => q.dynamic && q.kind === "leaf").map(({ path }) => path);
  }

  /** Queues that stay keep their records. Any that goes, or stops being a leaf, must be empty. */
  configure(config: CapacityConfig): void {
    const all = new Map<string, QueueRecord>();
    for (const settings of config.queues.values()) {
      const { path, parent = "" } = settings;
      const queue = this.all.get(path) ?? new QueueRecord(settings, all.get(parent), this.#created++);
      all.set(path, queue);
      if (this.all.get(path)?.settings === settings) continue;
      queue.settings = settings;
      const lineage = queue.lineage.map((each) => each.settings);
      const limits = Object.entries(largestContainer(config, lineage, settings)).filter(([, most]) => most < Infinity);
      queue.largestContainer = limits.length > 0 ? limits : undefined;
    }
    this.#sizes = new WeakMap();
    this.all = all;
    this.#root = all.get("root");
    this.config = config;
    for (const partition of this.partitions.values()) partition.dominant = config.calculator.name === "dominant";
    this.invalidate();
  }

  /** Throws if one of them cannot be created. */
  setDynamicLeaves(paths: readonly string[]): void {
    this.configure(withDynamicQueues(this.config, paths));
  }

  /** What a request for `asked` is granted. Requests that share the object share the result. */
  sizeOf(asked: Resource): Size {
    const known = this.#sizes.get(asked);
    if (known) return known;
    const resource = roundUp(this.config, asked);
    const size = Tally.of(resource);
    const made = { resource, size, sizeKey: size.key };
    this.#sizes.set(asked, made);
    return made;
  }

  partition(label: string): Partition {
    const partition = this.partitions.get(label) ?? new PartitionOf(label);
    partition.dominant = this.config.calculator.name === "dominant";
    this.partitions.set(label, partition);
    return partition;
  }

  /** The figures are worked out again when next needed, so that thousands of nodes can join for the cost of one. */
  invalidate(): void {
    this.#capacities = undefined;
  }

  /** Brings every share's figures up to date. */
  settle(): Capacities {
    if (this.#capacities) return this.#capacities;
    const capacities = effectiveCapacities(this.config, this.cluster);
    this.#capacities = capacities;
    const shares = [...this.all.values()].flatMap((queue) => [...queue.shares.values()]);
    for (const share of shares) {
      if (share.listed) share.parent?.children.delete(share);
      share.listed = false;
      share.resize(capacities, this.capacityOf(share.queue, share.partition));
    }
    for (const share of shares.toReversed()) rerank(share);
    for (const share of shares) admitMasters(share);
    for (const { drivers } of this.partitions.values()) drivers.changes.add("room");
    return capacities;
  }

  /** The one source of a queue's guarantee and maximum. */
  capacityOf({ path }: QueueRecord, { label, total }: Partition): EffectiveCapacity {
    if (label === "" || this.config.labels.includes(label)) return this.settle().of(path, label);
    // A label that the file gives nobody a share of is open to every queue with access to it.
    const isRoot = path === "root";
    return { min: isRoot ? total.resource : NO_RESOURCE, max: total.resource, share: Number(isRoot), maxShare: 1 };
  }

  share(queue: QueueRecord, partition: Partition): Share {
    const known = queue.shares.get(partition.label);
    if (known) return known;
    const capacities = this.settle();
    const share = new Share(queue, partition, queue.parent && this.share(queue.parent, partition), capacities);
    share.resize(capacities, this.capacityOf(queue, partition));
    queue.shares.set(partition.label, share);
    return share;
  }

  rootShare({ label }: Partition): Share | undefined {
    return this.#root?.shares.get(label);
  }
}
