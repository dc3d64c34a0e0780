import type { FileSystem } from "../../file-systems/file-system.js";

/** Where a job's output is to appear. */
export interface Destination {
  readonly path: string;
  /** Whether `path` is to be the one file, rather than a directory of parts. */
  readonly isFile: boolean;
  readonly overwrite: boolean;
}

/** One file of one attempt at a partition. */
export interface PartName {
  readonly partition: number;
  /** No two attempts have the same, so one that was given up for dead cannot touch what another has written. */
  readonly attempt: number;
  /** Counts the attempt's files. */
  readonly sequence: number;
  /** Such as `day=2024-05-01/`, or empty. */
  readonly folder: string;
  readonly suffix: string;
}

/** How one job's files reach a store. Nothing can be seen of them before `publish`. It travels to executors. */
export interface Committer<Staged = unknown> {
  readonly store: FileSystem;
  readonly destination: Destination;
  /** Whether something is at the destination, other than the work of unfinished jobs. */
  isTaken(): Promise<boolean>;
  begin(): Promise<void>;
  /** Called on executors. After `cleanUp` it fails, and leaves nothing. */
  stage(name: PartName, chunks: AsyncIterable<Uint8Array>): Promise<Staged>;
  /**
   * Makes these files the output, and gives their paths. It first stops every other job on the same destination, dead
   * or alive, and removes its work. If it fails, the old output is still there.
   */
  publish(files: readonly Staged[]): Promise<string[]>;
  /** Whether another job has stopped this one. */
  isStopped(): Promise<boolean>;
  /** Removes all of this job's work that is not published. */
  cleanUp(): Promise<void>;
  /** The same, for a process that is exiting, where the store allows it. */
  cleanUpNow?(): void;
}

/** `count` files have names wide enough that their order is that of their numbers. */
export const partName = (number: number, count: number): string =>
  `part-${String(number).padStart(Math.max(5, String(count - 1).length), "0")}`;
