import { HeddleError } from "@heddle/base";

/** One job's output, and where it is to appear. */
export interface Commit {
  readonly path: string;
  /** Whether `path` is to be the one file, rather than a directory of parts. */
  readonly isFile: boolean;
  /** Hex digits that no other job has. */
  readonly job: string;
  readonly partitions: number;
  /** Of an append: the process that commits it. `job` then starts with the time, and must be in its parts' names. */
  readonly appender?: string | undefined;
  /** @internal The secret name of a folder for parts that another user of the system writes. */
  readonly dropBox?: string | undefined;
  /** @internal Whether a store that renames stages in `path`, and not beside it. Only files that are delivered may be. */
  readonly stagesInside?: boolean;
}

/**
 * What a commit takes away: nothing, as the path is free; all that is there; or folders such as `day=2024-05-01/`, of
 * which an append has none.
 */
export type Replaced = "nothing" | "all" | readonly string[];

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

/** At least one of the two. */
export interface Readably<Staged> {
  readonly staged?: Staged;
  readonly path?: string;
}

/** How one job's files reach a store. Nothing can be seen of them before `publish`. It travels to executors. */
export interface Committer<Staged = unknown> {
  /** Finishes or undoes any commit to the destination that another job left half made. */
  recover(): Promise<void>;
  /** Whether something is at the destination, other than the work of unfinished jobs. */
  isTaken(): Promise<boolean>;
  /** Relative paths in the destination, at least those in its partition folders. A directory's ends in a slash. */
  contents(): Promise<string[]>;
  begin(): Promise<void>;
  /** Called on executors. After `cleanUp` it fails, and leaves nothing. */
  stage(name: PartName, chunks: AsyncIterable<Uint8Array>): Promise<Staged>;
  /**
   * With it, small parts are merged. As `stage`, but a file of at most `small` bytes can be read from the store at `path`
   * until `cleanUp`. Such a file need not be `staged`, and is then copied.
   */
  stageReadably?(name: PartName, chunks: AsyncIterable<Uint8Array>, small: number): Promise<Readably<Staged>>;
  /** With it, the store can be appended to. Calls `work` while no other append to the destination is in its turn. */
  inTurn?<T>(work: () => Promise<T>, signal?: AbortSignal): Promise<T>;
  /**
   * Makes these files the output, and gives their paths. It first stops every other job on the same destination, dead
   * or alive, and removes its work, but an append spares other appends. If it fails, the old output is still there, or
   * the error is `UNFINISHED_OUTPUT`.
   */
  publish(files: readonly Staged[], replaced: Replaced): Promise<string[]>;
  /**
   * With it and `sweep`, the store can hold Delta Lake tables, whose log decides which files count. In place of `publish`,
   * it gives an append's files their names one by one, for good, and disturbs no other job.
   */
  deliver?(files: readonly Staged[]): Promise<string[]>;
  /** Removes the work of appends whose processes have died. */
  sweep?(): Promise<void>;
  /** Goes on with the commit of this job, whose driver has died, where the store cannot simply undo it. */
  resume?(): Promise<void>;
  /** Whether another job has stopped this one. */
  isStopped(): Promise<boolean>;
  /** Removes all of this job's work that is not published, and what it has replaced. */
  cleanUp(): Promise<void>;
  /** The same, for a process that is exiting, where the store allows it. */
  cleanUpNow?(): void;
}

export function overtaken(path: string, cause?: unknown): HeddleError {
  const message = `Another job saved to ${path} first, or removed this job's files. Run one at a time.`;
  return new HeddleError("OUTPUT_EXISTS", message, { cause });
}

/** The job that appended a part, by the part's name. Those names sort after the names of earlier saves. */
export const appendOf = (name: string): string | undefined => /^part-(\d{17}[\da-f]{8})-/.exec(name)?.[1];

/** `count` files have names wide enough that their order is that of their numbers. */
export const partName = ({ job, appender }: Commit, number: number, count: number): string =>
  (appender ? `part-${job}-` : "part-") + String(number).padStart(Math.max(5, String(count - 1).length), "0");
