import { formatResource, type Resource, type ResourceCalculator } from "@heddle/resources";
import type { Queue } from "../queues/queue.js";
import type { Flag } from "../queues/siblings.js";

/** What a cluster's nodes add up to. */
export interface Cluster {
  /** The nodes without a label. */
  readonly resources: Resource;
  /** The nodes of each label. */
  readonly labels?: Readonly<Record<string, Resource>> | undefined;
}

/** What a queue gets of one partition. */
export interface EffectiveCapacity {
  /** The guarantee. */
  readonly min: Resource;
  /** The most that it may hold by borrowing. */
  readonly max: Resource;
  /** Hadoop's "absolute capacity": the guarantee as a 32-bit fraction of the partition. */
  readonly share: number;
  readonly maxShare: number;
}

/** Listens to a calculation. */
export interface Witness {
  /** Gives a function to tell the steps to, for a queue whose steps are wanted. */
  readonly steps?: (queue: Queue) => ((text: string) => void) | undefined;
  readonly flag?: Flag;
}

/** One partition being shared out. */
export interface Partition extends Witness {
  readonly label: string;
  readonly total: Resource;
  /** All partitions together. */
  readonly whole: Resource;
  readonly calculator: ResourceCalculator;
}

const f32 = Math.fround;

/** For a queue that is not a plain fraction of its parent, the shares follow from the amounts. */
export function withShares(
  { calculator, total }: Partition,
  min: Resource,
  max: Resource,
  parent: EffectiveCapacity,
): EffectiveCapacity {
  return {
    min,
    max,
    share: f32(calculator.ratio(total, min, parent.min) * parent.share),
    maxShare: f32(calculator.ratio(total, max, parent.max) * parent.maxShare),
  };
}

/** Memory in plain MiB, as the arithmetic of a step needs it. */
export const amounts = (resource: Resource): string =>
  formatResource(resource).replace(/^memory=\w+/, `memory=${resource["memory-mb"]}`);

/** Enough digits to show what 32 bits lose. */
export const digits = (value: number): number => Number(value.toPrecision(9));

export const kindName = (kind: string): string => (kind === "memory-mb" ? "memory" : kind);
