// What the tracker is asked for, and what it asks of the scheduler.

export interface TrackedJob<Stage> {
  readonly stage: Stage;
  readonly partitions: readonly number[];
  /** Its tasks go at a consumer's pace. They occupy no executor, or a job run by that consumer could never start. */
  readonly streaming: boolean;
  /** It has no partitions, and is done when the stages that its own reads are. */
  readonly inputsOnly?: boolean;
}

export interface TrackedTask<Stage, Job> {
  readonly attempt: number;
  readonly stage: Stage;
  readonly partition: number;
  readonly executor: string;
  /** Absent for a map task, which any number of jobs may need. */
  readonly job: Job | undefined;
  /** It runs beside an earlier attempt that is slow. */
  readonly isCopy: boolean;
  /** Set if it has been launched before: why that attempt failed, unless it was lost, and the tracker's `epoch`. */
  readonly retry?: { readonly cause: Error | undefined; readonly epoch: number };
}

export type Command<Stage, Job> =
  /** `abort` is for all the tasks of a job or a stage; `dismiss` for one whose rival has finished first. */
  | { readonly kind: "launch" | "abort" | "dismiss"; readonly task: TrackedTask<Stage, Job> }
  | { readonly kind: "evict"; readonly executor: string }
  | { readonly kind: "finish"; readonly job: Job }
  | {
      readonly kind: "fail";
      readonly job: Job;
      readonly task: TrackedTask<Stage, Job>;
      readonly times: number;
      readonly cause: Error;
    };
