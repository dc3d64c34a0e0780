import type { Work } from "./work.js";

/** What the page of one `heddle run` shows. A report in HTML holds it as JSON. */
export interface Run {
  readonly version: 1;
  /** The script, as it was given. */
  readonly job: string;
  readonly startedAt: number;
  /** Absent while it runs, and for ever if a signal ends it. */
  readonly exitCode?: number | undefined;
  /** The first line of the error that ended the script. */
  readonly error: string;
  /** Why it has no executor. */
  readonly waiting: string;
  readonly contexts: number;
  /** Of all its contexts together. */
  readonly work: Work;
}

/** A line of the stream that `--ui` sends to its page. */
export interface RunUpdate {
  readonly now: number;
  /** Absent if it is as it was. */
  readonly run?: Run;
}
