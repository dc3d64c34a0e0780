// What the manager's feed and the dashboard's page say to each other. Internal: both are of one release.

export type { Run, RunUpdate } from "./progress/run.js";
export type { Work, WorkExecutor, WorkFailure, WorkSpan, WorkStage, WorkStep, WorkTotals } from "./progress/work.js";

/** What each view is asked with. Pages count from 1. */
export interface ViewQueries {
  readonly overview: { readonly range: "10m" | "2h" | "24h" };
  readonly applications: {
    readonly search: string;
    readonly phase: "waiting" | "running" | "succeeded" | "failed" | "killed" | "all";
    readonly page: number;
    readonly user?: string;
    /** A full path, which stands for the queues below it too. */
    readonly queue?: string;
    /** Only those that were submitted within this long. */
    readonly sinceMs?: number;
  };
  readonly usage: {
    readonly by: "user" | "queue";
    readonly period: "24h" | "7d" | "30d" | "90d";
    /** How far the viewer's clock is ahead of UTC, so that steps begin on its hours and days. */
    readonly utcOffsetMinutes?: number;
  };
  readonly application: { readonly id: string };
  readonly queues: object;
  /** Without a queue, the first that has reservations. */
  readonly reservations: { readonly queue: string; readonly hours: number };
  readonly schedules: { readonly search: string; readonly page: number };
  readonly workers: { readonly search: string; readonly page: number };
}

export type ViewName = keyof ViewQueries;

/** From the page. The first must come at once, and each replaces the last. */
export interface Watch<Name extends ViewName = ViewName> {
  readonly token: string;
  /** Comes back with each update, so that the page can tell a late one. */
  readonly serial: number;
  readonly view: Name;
  readonly query: ViewQueries[Name];
}

/** From the manager, twice a second. A socket whose token is not valid is closed with code 4401 instead. */
export interface Update {
  readonly serial: number;
  readonly now: number;
  readonly viewer: { readonly user: string; readonly isAdministrator: boolean };
  /** The parts of the view that have changed: at first, all. */
  readonly parts?: object;
  /** Why the view cannot be shown. */
  readonly refusal?: string;
}
