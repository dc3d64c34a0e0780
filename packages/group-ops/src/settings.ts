import { invalid, requireInteger, show } from "./error.js";

/** Every pair of members is connected, so sockets grow with the square of this. */
export const MAX_SIZE = 256;
export const MAX_TIMER_MS = 2 ** 31 - 1;

export interface GroupOptions {
  /** How many members, from 1 to 256. */
  readonly size: number;
  /** Lets the others carry on, in `group.elastic()`, when a member other than 0 dies or throws. */
  readonly elastic?: boolean;
  /** How long a call, or a gang in a cluster's queue, may wait. Default: 30 minutes. */
  readonly timeoutMs?: number;
  /** How long members may take to start and to connect. Default: a minute. */
  readonly joinTimeoutMs?: number;
}

export interface RestartOptions {
  /** How often to run the whole group again, from its last checkpoint, after a member dies or throws. Default: 0. */
  readonly restarts?: number;
}

export type Settings = Required<GroupOptions & RestartOptions>;

export function settle(options: GroupOptions & RestartOptions): Settings {
  const { size, elastic = false, timeoutMs = 30 * 60_000, joinTimeoutMs = 60_000, restarts = 0 } = { ...options };
  if (typeof elastic !== "boolean") throw invalid(`elastic must be true or false, not ${show(elastic)}.`);
  return {
    size: requireInteger("size", size, 1, MAX_SIZE),
    elastic,
    timeoutMs: requireInteger("timeoutMs", timeoutMs, 1, MAX_TIMER_MS),
    joinTimeoutMs: requireInteger("joinTimeoutMs", joinTimeoutMs, 1, MAX_TIMER_MS),
    restarts: requireInteger("restarts", restarts, 0),
  };
}

export const ranksOf = (size: number): number[] => [...Array(size).keys()];

/** For a position that is known to be in the list. */
export const at = <T>(list: ArrayLike<T>, position: number): T => list[position] as T;
