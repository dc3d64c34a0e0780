// The options of the operators that call a function which may fail.
import { excerpt, invalid, requireInteger, roughDuration } from "@heddle/base";
import type { BadRecordOptions } from "@heddle/storage";
import { BadRecordAccumulator } from "../driver/bad-records.js";
import { answering } from "../driver/memo/answers.js";
import { newPace } from "../driver/pacing/desk.js";
import type { Session } from "../driver/session.js";
import type { Callable, Code, Logical, Transform } from "../plan/operators.js";
import type { Plan } from "../plan/plan.js";
import { captureFunction, captureValue } from "./arguments.js";
import { type MemoizeByKeyOptions, placeOf } from "./memoizing.js";

export interface MapOptions {
  /** Leaves out, counts and saves the records on which the function fails, where by default the job would fail. */
  readonly badRecords?: BadRecordOptions;
}

export interface MapAsyncOptions<T = never> extends MapOptions {
  /** Keeps each record's answer between runs, by its key, whatever file it comes from. */
  readonly memoize?: MemoizeByKeyOptions<T>;
  /** How many calls each executor makes at once. Default: 8. */
  readonly concurrency?: number;
  /** The most calls that begin in a second, retries included, over all executors and actions of this dataset. */
  readonly rate?: { readonly perSecond: number };
  /**
   * How often a call that fails or times out is made again, after a growing pause. Default: 3, and HTTP 429 and 503
   * spend none of them until the service has answered nothing for a minute.
   */
  readonly retries?: number;
  /** Whether to make a call again that threw this. Default: yes, unless it has a 4xx status other than 408 and 429. */
  // biome-ignore lint/suspicious/noExplicitAny: as in a promise's `catch`, the caller knows what its function throws
  readonly retryIf?: (error: any) => unknown;
  /** Milliseconds that one call may take, or `Infinity`. Default: a minute. */
  readonly timeout?: number;
}

export interface BatchOptions<T = never> extends MapAsyncOptions<T> {
  /** The function gets an array of up to this many records, and returns an array of their answers. */
  readonly batch: number;
}

export interface CallOptions {
  /** Fires on a timeout, and when the answer is no longer needed. */
  readonly signal: AbortSignal;
}

const siteOf = (name: string, { source }: Code) => `${name}()${source ? ` at ${source.position}` : ""}`;

function paceOf({ progress }: Session, fn: Code, perSecond: number | undefined) {
  return newPace(perSecond, (pauseMs) => {
    const message = `${siteOf("mapAsync", fn)} waits ${roughDuration(pauseMs)}, as its service has asked.`;
    progress.emit({ kind: "warning", message });
  });
}

function toleranceOf({ progress, scheduler }: Session, name: string, fn: Code, options: BadRecordOptions) {
  const counted = (amount: number) => progress.emit({ kind: "counted", name: "skippedRecords", amount });
  const bad = new BadRecordAccumulator(options, counted, () => `The input of ${siteOf(name, fn)}`);
  scheduler.holdings.track(bad);
  return captureValue(name, bad.tolerance);
}

export function mapOf(session: Session, given: unknown, { badRecords }: MapOptions = {}): Logical {
  const fn = captureFunction("map", given);
  if (badRecords === undefined) return { kind: "map", fn };
  return { kind: "tolerantMap", fn, tolerance: toleranceOf(session, "map", fn, badRecords) };
}

function answersOf(
  session: Session,
  input: Plan,
  fn: Code<Callable>,
  options: MemoizeByKeyOptions<never>,
  isBatched: boolean,
) {
  const { shelf, version } = placeOf(options);
  const key = options.key === undefined ? undefined : captureFunction("memoize", options.key);
  // What a mock answers holds for its test alone.
  if (fn.mock || key?.mock) return undefined;
  return answering(session, input, { fn, key, isBatched }, shelf, version);
}

export function mapAsyncOf(
  session: Session,
  input: Plan,
  given: unknown,
  options: Partial<BatchOptions> = {},
): Extract<Transform, { kind: "mapAsync" }> {
  const fn = captureFunction("mapAsync", given);
  const { concurrency = 8, retries, timeout = 60_000, batch, rate, retryIf, badRecords } = options;
  requireInteger("concurrency", concurrency, 1);
  if (retries !== undefined) requireInteger("retries", retries, 0);
  if (batch !== undefined) requireInteger("batch", batch, 1);
  if (timeout !== Number.POSITIVE_INFINITY) requireInteger("timeout, in milliseconds,", timeout, 1);
  if (rate !== undefined && !(typeof rate.perSecond === "number" && rate.perSecond > 0))
    throw invalid(`rate.perSecond must be a number above 0, not ${excerpt(rate.perSecond)}.`);
  return {
    kind: "mapAsync",
    fn,
    concurrency,
    retries,
    timeout,
    batch,
    pace: paceOf(session, fn, rate?.perSecond),
    retryIf: retryIf === undefined ? undefined : captureFunction("retryIf", retryIf),
    tolerance: badRecords === undefined ? undefined : toleranceOf(session, "mapAsync", fn, badRecords),
    effects: "repeatedly",
    ...(options.memoize && answersOf(session, input, fn, options.memoize, batch !== undefined)),
  };
}
