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
}

export interface Facts<Each extends Known = Readonly<Known>> {
  /** The number of executors. */
  readonly parallelism: number;
  /** By the dataset's id. */
  readonly known: ReadonlyMap<number, Each>;
}
