import {
  type Capacities,
  type CapacityConfig,
  type Cluster,
  type EffectiveCapacity,
  effectiveCapacities,
  type Queue,
  withDynamicQueues,
} from "@heddle/capacity-config";
import { NO_RESOURCE, type Resource } from "@heddle/resources";
import { rerank } from "../allocation/standing.js";
import type { Ask } from "../applications/application.js";
import { Gate } from "../applications/gates.js";
import { admitMasters } from "../applications/masters.js";
import { Partition } from "../nodes/partition.js";
import { Tally } from "../tally.js";
import type { Timer } from "../timers.js";
import { largestContainer, roundUp } from "./settings.js";
import { Share } from "./share.js";

type Size = Pick<Ask, "resource" | "size" | "sizeKey">;

export class QueueRecord {
  readonly path: string;
  readonly gate: Gate;
  /** By label. One is made when the queue first has an application there. */
  readonly shares = new Map<string, Share>();
  /** The kinds in which a container is limited. */
  largestContainer: readonly (readonly [kind: string, most: number])[] = [];
  /** In it or below it. */
  applications = 0;
  expiryTimer: Timer | undefined = undefined;

  constructor(
    public settings: Queue,
    readonly parent: QueueRecord | undefined,
    readonly sequence: number,
  ) {
    this.path = settings.path;
    this.gate = new Gate("queue", this.path, () => this.settings.maxParallelApps);
  }

  /** This queue, then its ancestors. */
  get lineage(): QueueRecord[] {
    return [this, ...(this.parent?.lineage ?? [])];
  }
}

/** The configured queues, and what each gets of the nodes that are running. */
export class QueueTree {
  /** By path, each parent before its children. */
  all = new Map<string, QueueRecord>();
  readonly partitions = new Map<string, Partition>();
  config: CapacityConfig;
  stopped: ReadonlySet<string>;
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
      queue.settings = settings;
      const lineage = queue.lineage.map((each) => each.settings);
      queue.largestContainer = Object.entries(largestContainer(config, lineage, settings)).filter(
        ([, most]) => most < Infinity,
      );
      all.set(path, queue);
    }
    this.#sizes = new WeakMap();
    this.all = all;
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
    const partition = this.partitions.get(label) ?? new Partition(label);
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
    return this.all.get("root")?.shares.get(label);
  }
}
