/** A bound on how many of a context's tasks use something at once, such as a database's connections. */
export interface Quota {
  /** Formats that give the same key share the count. */
  readonly key: string;
  readonly tasks: number;
}

/** A format whose every task counts against a quota. */
export interface Rationed {
  readonly taskQuota?: Quota;
}
