// What a driver's jobs have done. Times are epoch milliseconds on the driver's clock, and 0 until they happen.

export interface WorkTotals {
  readonly tasks: number;
  readonly finishedTasks: number;
  readonly failedAttempts: number;
  readonly taskMs: number;
  readonly shuffledRecords: number;
  readonly shuffledBytes: number;
  readonly spilledBytes: number;
  /** What was added to caches, in memory or on disk. */
  readonly cachedBytes: number;
  /** Partitions that were read from a cache, and those that had to be computed for it. */
  readonly cacheHits: number;
  readonly cacheMisses: number;
}

export interface WorkStage {
  /** From 1, in the order in which jobs asked for them. */
  readonly id: number;
  readonly name: string;
  /** The stages whose output it reads. */
  readonly parents: readonly number[];
  /** `stopped` is unfinished, but needed by no job. */
  readonly state: "waiting" | "running" | "done" | "failed" | "stopped";
  readonly startedAt: number;
  readonly endedAt: number;
  readonly runningTasks: number;
  /** Of the latest tasks to finish. */
  readonly medianTaskMs: number;
  readonly slowestTaskMs: number;
  readonly totals: WorkTotals;
  readonly steps: readonly WorkStep[];
}

/** One of the user's calls, with the records of its stage's finished tasks. */
export interface WorkStep {
  readonly name: string;
  /** FILE:LINE:COLUMN in the user's source, or empty. */
  readonly position: string;
  readonly recordsIn: number;
  readonly recordsOut: number;
}

/** An attempt at a task on the timeline, or several short ones in a row. */
export interface WorkSpan {
  readonly stage: number;
  readonly executor: string;
  /** That of its first task. */
  readonly partition: number;
  readonly tasks: number;
  readonly start: number;
  readonly end: number;
  readonly state: "running" | "done" | "failed" | "stopped";
  readonly straggler: boolean;
  /** Whether it is a speculative copy. */
  readonly copy: boolean;
  /** The split that it reads. Left empty for a task that was quick. */
  readonly input: string;
}

export interface WorkFailure {
  /** The last of its `times`. */
  readonly at: number;
  /** 0 for an error in the driver, which has no partition or executor either. */
  readonly stage: number;
  readonly partition: number;
  readonly executor: string;
  readonly times: number;
  readonly message: string;
  /** FILE:LINE:COLUMN in the user's code, and the text of that line. */
  readonly location: string;
  readonly sourceLine: string;
  readonly input: string;
  readonly stack: string;
}

export interface WorkExecutor {
  /** That of its container's request. */
  readonly id: string;
  readonly host: string;
  readonly joinedAt: number;
  readonly leftAt: number;
  /** Why it was lost. Empty for one that is there, or was given back. */
  readonly loss: string;
}

/** The lists hold only the latest of a long run. `totals` counts everything. */
export interface Work {
  readonly at: number;
  readonly totals: WorkTotals;
  readonly stages: readonly WorkStage[];
  readonly executors: readonly WorkExecutor[];
  readonly spans: readonly WorkSpan[];
  readonly failures: readonly WorkFailure[];
}

/** Whatever runs a driver's jobs. */
export interface WorkSource {
  /** Whether `describe` would say something new. */
  readonly hasNews: boolean;
  /** `error` is the latest that ended a job or the script. */
  describe(): { readonly work: Work; readonly error: string };
}
