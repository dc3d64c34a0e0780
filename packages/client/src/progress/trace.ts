// A job as work: what it would ask of any cluster, apart from what this one gave it. Times are seconds.

/** Tasks that are alike. The fields are those of a workload file, where docs/simulation.md describes them. */
export interface TracedTasks {
  readonly count: number;
  readonly duration: number;
  readonly delay: number;
  readonly after: number;
  readonly gang: boolean;
  readonly shuffle: boolean;
  readonly once: boolean;
}

export interface TracedExecutors {
  readonly resources: Readonly<Record<string, number>>;
  readonly least: number;
  /** 0 if the job named none. */
  readonly most: number;
  /** From an executor's grant until it could work, on average: for the first ones, and for any that came later. */
  readonly startup: number;
  readonly laterStartup: number;
  readonly cache: boolean;
  readonly fragile: boolean;
}

export interface Trace {
  readonly executors: TracedExecutors;
  readonly stages: readonly { readonly repeat: number; readonly groups: readonly TracedTasks[] }[];
  /** When its latest task ended, from the application's start or its master's. */
  readonly worked: number;
  /** For how long it has lacked an executor that it could not do without. */
  readonly waited: number;
}
