import { addResources, type Resource, subtractResources } from "@heddle/resources";
import { type Arithmetic, isNothing } from "./arithmetic.js";
import type { ApplicationSnapshot, LeafSnapshot, PartitionSnapshot, QueueSnapshot, UserLimit } from "./snapshot.js";

/** One queue in one partition, with what the round has worked out about it. */
export interface Share {
  readonly path: string;
  readonly partition: string;
  readonly leaf: Leaf | undefined;
  readonly children: readonly Share[];
  /** 0 unless its parent orders by priority. */
  readonly priority: number;
  readonly guaranteed: Resource;
  readonly maximum: Resource;
  readonly absoluteCapacity: number;
  readonly used: Resource;
  readonly usedCapacity: number;
  readonly reserved: Resource;
  readonly pending: Resource;
  readonly netPending: Resource;
  /** What it holds beyond its guarantee and cannot be made to give up. */
  readonly locked: Resource;
  /** What it holds beyond its guarantee and can. */
  readonly open: Resource;
  ideal: Resource;
  /** What a leaf is to give up in the current pass. */
  target: Resource;
}

export class Leaf {
  readonly shares = new Map<string, Share>();
  #applications: readonly ApplicationSnapshot[] | undefined;
  #userLimits: readonly UserLimit[] | undefined;

  constructor(
    readonly queue: LeafSnapshot,
    /** The queues from below root down to this one, each with the priority that counts among its siblings. */
    readonly branch: readonly { readonly path: string; readonly priority: number }[],
  ) {}

  /** The snapshot may build these two lists on demand, so each is asked for once. */
  get applications(): readonly ApplicationSnapshot[] {
    this.#applications ??= this.queue.applications;
    return this.#applications;
  }

  get userLimits(): readonly UserLimit[] {
    this.#userLimits ??= this.queue.userLimits;
    return this.#userLimits;
  }

  /** Decided just below the lowest ancestor that the two have in common. */
  outranks(other: Leaf): boolean {
    const fork = this.branch.findIndex(({ path }, depth) => path !== other.branch[depth]?.path);
    return (this.branch[fork]?.priority ?? 0) > (other.branch[fork]?.priority ?? 0);
  }
}

export interface Partition {
  readonly name: string;
  /** With the partition's total as reference. */
  readonly math: Arithmetic;
  readonly root: Share;
  /** Queues that wanted more than they started with, in the order in which sharing reached them. */
  readonly underServed: Set<Share>;
}

/** Copies the queue tree for one partition, and enters each leaf's share in `leaves`. */
export function copyPartition(
  root: QueueSnapshot,
  { name, total, exclusive }: PartitionSnapshot,
  cluster: Arithmetic,
  leaves: Map<string, Leaf>,
): Partition {
  const math = cluster.against(total);
  const { zero } = math;
  const amountOr = (amount: Resource | undefined, part: number) =>
    amount && !isNothing(amount) ? amount : math.times(total, Math.fround(part));

  function copy(queue: QueueSnapshot, branch: Leaf["branch"]): Share {
    const given = queue.shares.find(({ partition }) => partition === name);
    const leaf = queue.kind === "leaf" ? (leaves.get(queue.path) ?? new Leaf(queue, branch)) : undefined;
    const ranked = queue.kind === "parent" && queue.ordering === "priority-utilization";
    const children = (queue.kind === "parent" ? queue.children : []).map((child) =>
      copy(child, [...branch, { path: child.path, priority: ranked ? child.priority : 0 }]),
    );
    const sum = (field: "pending" | "netPending" | "open") =>
      children.reduce((amount, child) => addResources(amount, child[field]), zero);
    const absoluteCapacity = Math.fround(given?.absoluteCapacity ?? 0);
    const guaranteed = amountOr(given?.guaranteed, absoluteCapacity);
    const used = given?.used ?? zero;
    const extra = math.max(subtractResources(used, guaranteed), zero);
    const open = leaf ? (leaf.queue.preemptable ? extra : zero) : math.min(sum("open"), extra);
    const share: Share = {
      path: queue.path,
      partition: name,
      leaf,
      children,
      priority: branch.at(-1)?.priority ?? 0,
      guaranteed,
      maximum: amountOr(given?.maximum, exclusive ? (given?.absoluteMaximum ?? 0) : 1),
      absoluteCapacity,
      used,
      usedCapacity: given?.usedCapacity ?? 0,
      reserved: given?.reserved ?? zero,
      pending: leaf ? (given?.pending ?? zero) : sum("pending"),
      netPending: leaf ? (given?.netPending ?? zero) : sum("netPending"),
      locked: leaf || math.greater(extra, open) ? subtractResources(extra, open) : zero,
      open,
      ideal: zero,
      target: zero,
    };
    if (leaf) {
      leaf.shares.set(name, share);
      leaves.set(queue.path, leaf);
    }
    return share;
  }

  return { name, math, root: copy(root, []), underServed: new Set() };
}
