import {
  addResources,
  amountOf,
  defaultCalculator,
  dominantCalculator,
  NO_RESOURCE,
  type Resource,
  subtractResources,
} from "@heddle/resources";
import { Arithmetic } from "./arithmetic.js";
import { copyPartition, type Leaf, type Partition } from "./queues.js";
import type {
  ApplicationSnapshot,
  ContainerSnapshot,
  NodeSnapshot,
  PolicySettings,
  PreemptionReason,
  PreemptionSnapshot,
} from "./snapshot.js";

export interface Candidate {
  readonly container: ContainerSnapshot;
  readonly application: ApplicationSnapshot;
  readonly leaf: Leaf;
}

export interface Choice extends Candidate {
  /** That of the container's node. */
  readonly partition: string;
  readonly reason: PreemptionReason;
}

/** What is still to be taken from one leaf, by partition. */
export type Wanted = Map<string, Resource>;

/** What the selectors of one round share: the queue trees, the budget and the containers chosen so far. */
export class Round {
  readonly settings: PolicySettings;
  /** With the whole cluster as reference. */
  readonly math: Arithmetic;
  readonly partitions: readonly Partition[];
  readonly leaves = new Map<string, Leaf>();
  readonly chosen = new Map<string, Choice>();
  readonly unreserve = new Set<string>();
  readonly moves: { containerId: string; toNodeId: string }[] = [];
  budget: Resource;
  #nodes: ReadonlyMap<string, NodeSnapshot> | undefined;

  constructor(readonly snapshot: PreemptionSnapshot) {
    const { settings, partitions, root } = snapshot;
    const cluster = partitions.reduce((sum, { total }) => addResources(sum, total), NO_RESOURCE);
    this.settings = settings;
    this.math = new Arithmetic(snapshot.calculator === "dominant" ? dominantCalculator : defaultCalculator, cluster);
    this.partitions = partitions.map((partition) => copyPartition(root, partition, this.math, this.leaves));
    this.budget = this.math.times(cluster, Math.fround(settings.totalPerRound));
  }

  get nodes(): ReadonlyMap<string, NodeSnapshot> {
    this.#nodes ??= new Map(this.snapshot.nodes.map((node) => [node.id, node]));
    return this.#nodes;
  }

  partitionOf(container: ContainerSnapshot): string {
    return this.nodes.get(container.nodeId)?.partition ?? container.partition;
  }

  choose({ container, application, leaf }: Candidate, reason: PreemptionReason): Choice {
    const choice = { container, application, leaf, partition: this.partitionOf(container), reason };
    this.chosen.set(container.id, choice);
    return choice;
  }

  spend(amount: Resource): void {
    this.budget = subtractResources(this.budget, amount);
  }

  /** Chooses a container if that brings `wanted` nearer. The last one may overshoot `wanted`, but never the budget. */
  tryToTake(
    candidate: Candidate,
    wanted: Wanted,
    conservative: boolean,
    reason: (partition: string) => PreemptionReason,
  ): boolean {
    const { math } = this;
    const { id, resource } = candidate.container;
    if (this.chosen.has(id) || !math.fits(resource, this.budget)) return false;
    const partition = this.partitionOf(candidate.container);
    const entry = wanted.get(partition);
    if (!entry || !math.hasSome(entry)) return false;
    // A kind that is already met counts as overshot, so that it cannot keep the entry alive.
    const before = math.each((kind) => amountOf(entry, kind) || -1);
    const after = subtractResources(before, resource);
    const helps = conservative
      ? math.hasEvery(before)
      : math.greater(math.withoutNegatives(before), math.withoutNegatives(after));
    if (!helps) return false;
    if (math.positive(after)) wanted.set(partition, after);
    else wanted.delete(partition);
    this.spend(resource);
    this.choose(candidate, reason(partition));
    return true;
  }
}

/** An application's running containers in the order of taking: those that matter least first, then the newest. */
export const inVictimOrder = ({ containers }: ApplicationSnapshot): ContainerSnapshot[] =>
  containers
    .filter(({ state }) => state === "running")
    .reverse()
    .sort((a, b) => b.priority - a.priority);
