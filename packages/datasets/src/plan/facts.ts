// What passes need to know but may not find out, since that takes I/O or a job. The driver hands it to them.
import type { Need } from "@heddle/storage/internal";
import type { Limit, Probe } from "./operators.js";

/** One task's share of a source. */
export interface Split {
  /** What the task is sent. */
  readonly data: unknown;
  /** Where it is cheap to read. */
  readonly hosts?: readonly string[];
  readonly bytes?: number;
  readonly description?: string;
  /** Of a `memo`: all its shares had entries when the first action began. */
  readonly isKept?: boolean;
}

/** A guess at how large a dataset is. */
export interface Size {
  /** 0 where nothing is known. */
  readonly bytes: number;
  /** The share of its source's keys that it still has. */
  readonly share: number;
  readonly isPure: boolean;
  readonly hasClasses: boolean;
}

/** What the planning of a shuffle takes from its input. */
export interface Shape {
  /** Each pair is in the partition that its key hashes to, so a shuffle into as many partitions need not move it. */
  readonly hashed?: boolean;
  /** It is `hashed`, or would be if a join had shuffled. A later shuffle by key makes as many partitions. */
  readonly setsPartitions?: boolean;
  readonly size?: Size;
}

/** What has been found out about one dataset. */
export interface Known {
  cached?: boolean;
  /** Of a `read`. */
  splits?: readonly Split[];
  /** Of a shuffle that an action has used: how much of its records each side keeps. */
  written?: readonly (Need | undefined)[];
  /** Of a `zipWithIndex`, once its input has been counted. */
  starts?: readonly number[];
  /** Of a `broadcastJoin`. */
  limit?: Limit;
  /** Of a join whose smaller side has been written, one of these two. */
  broadcast?: Pick<Probe, "kinds">;
  isTooLarge?: boolean;
  /** Of a sort, as an earlier run chose them. */
  bounds?: Int32Array[];
  /** In place of the context's. */
  parallelism?: number;
  /** Of one that stands for another, so that what follows is planned as it would be after that one. */
  shape?: Shape;
  /** Of a `memo` that has all its entries, and so needs no input. */
  isWhole?: boolean;
  /** Of a `zipWithIndex` whose input was counted without some records that a later run may have. */
  isProvisional?: boolean;
}

export interface Facts<Each extends Known = Readonly<Known>> {
  /** The number of executors. */
  readonly parallelism: number;
  /** By the dataset's id. */
  readonly known: ReadonlyMap<number, Each>;
}
