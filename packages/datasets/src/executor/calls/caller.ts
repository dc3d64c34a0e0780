import { setTimeout as sleep } from "node:timers/promises";
import { counted, excerpt, HeddleError, roughDuration } from "@heddle/base";
import { frameLineOf, isFaultOfCode, isPermanent } from "../../error.js";
import type { OperatorOf } from "../partition.js";
import { attempt } from "./attempt.js";
import { type Failure, failureOf, release } from "./failure.js";
import { type HttpFailure, httpFailureOf } from "./http-failure.js";
import { Retries } from "./retries.js";
import { SetAside } from "./set-aside.js";
import type { Turns } from "./turns.js";

const LONGEST_PAUSE_MS = 15 * 60_000;

type Records = readonly unknown[];

/** The last of some calls that all failed. */
class Defeat {
  constructor(
    readonly failure: Failure,
    readonly calls: number,
    readonly isRefusal: boolean,
  ) {}
}

/** Calls a `mapAsync`'s function, in its turn and as often as it takes. */
export class Caller {
  #lastAnswerAt = 0;

  constructor(
    private readonly settings: OperatorOf<"mapAsync">,
    private readonly turns: Turns,
    private readonly stop: AbortSignal,
  ) {}

  /**
   * An answer or a `SetAside` for each record. To find the bad ones in a batch, its halves are called, and theirs. That
   * is retry enough, until a record is alone.
   */
  async answer(records: Records, isPart = false): Promise<Records> {
    const outcome = await this.#persist(records, isPart && records.length > 1);
    if (!(outcome instanceof Defeat)) return outcome;
    const { tolerance } = this.settings;
    if (!tolerance) throw this.#error(records, outcome);
    const setAside = (from: number) => records.slice(from).map((each) => new SetAside(each, outcome.failure));
    // A refusal that has lasted says nothing about any one record.
    if (records.length === 1 || outcome.isRefusal) return setAside(0);
    const half = Math.ceil(records.length / 2);
    const first = await this.answer(records.slice(0, half), true);
    // The task then fails before it comes to the rest.
    if (first.filter((each) => each instanceof SetAside).length > tolerance.max) return [...first, ...setAside(half)];
    return [...first, ...(await this.answer(records.slice(half), true))];
  }

  async #persist(records: Records, isProbe: boolean): Promise<Records | Defeat> {
    const { settings, turns, stop } = this;
    const { fn, batch, timeout } = settings;
    let retries: Retries | undefined;
    for (let calls = 1; ; calls++) {
      const round = await turns.take(calls > 1);
      let thrown: unknown;
      try {
        const answer = await attempt((signal) => fn(batch ? [...records] : records[0], { signal }), timeout, stop);
        this.#lastAnswerAt = performance.now();
        return batch ? this.#checked(records, answer) : [answer];
      } catch (error) {
        thrown = error;
      }
      const http = httpFailureOf(thrown);
      const { isRefusal = false, pauseMs = 0 } = http ?? {};
      const defeat = async () => new Defeat(await failureOf(thrown), calls, isRefusal);
      retries ??= new Retries(settings.retries);
      const backoffMs = retries.after(http, performance.now(), this.#lastAnswerAt);
      try {
        if (stop.aborted || isFaultOfCode(thrown) || (isPermanent(thrown) && !settings.tolerance)) throw thrown;
        // A quota that is spent for the day makes no record a bad one.
        if (isRefusal && pauseMs > LONGEST_PAUSE_MS) throw this.#error(records, await defeat(), tooLong(pauseMs));
        if (isRefusal) turns.refused(round, pauseMs);
        const isOver = backoffMs === undefined || pauseMs > LONGEST_PAUSE_MS || (isProbe && !isRefusal);
        if (isOver || !(await this.#mayRetry(thrown, http))) return await defeat();
      } finally {
        release(http);
      }
      // Calls that failed together do not all come back together.
      await sleep(Math.max(pauseMs, backoffMs * (1 - Math.random() / 2)), undefined, { signal: stop });
    }
  }

  async #mayRetry(thrown: unknown, http: HttpFailure | undefined): Promise<unknown> {
    const { retryIf, timeout } = this.settings;
    if (!retryIf) return (http?.mayPass ?? true) && !isPermanent(thrown);
    try {
      return await attempt(() => retryIf(thrown), timeout, this.stop);
    } catch (error) {
      const [{ problem, cause }, about] = [await failureOf(error), await failureOf(thrown)];
      const message = `The retryIf of mapAsync() failed: ${problem}${frameLineOf(cause)}\n  It was asked about ${about.problem}`;
      throw new HeddleError("MAP_ASYNC_FAILED", message, { cause });
    }
  }

  #checked(records: Records, answers: unknown): Records {
    if (Array.isArray(answers) && answers.length === records.length) return answers;
    const given = Array.isArray(answers) ? counted(answers.length, "answer") : excerpt(answers);
    throw new HeddleError(
      "BATCH_MISMATCH",
      `The function given to mapAsync() returned ${given} for a batch of ${counted(records.length, "record")}. ` +
        "It must return an array with one answer for each record, in their order.",
    );
  }

  #error(records: Records, { failure: { problem, cause }, calls }: Defeat, advice = ""): HeddleError {
    const what = records.length > 1 ? `a batch of ${records.length} that starts with the record` : "the record";
    const message =
      `mapAsync() failed ${calls === 1 ? "once" : `${calls} times`} on ${what} ${excerpt(records[0])}: ` +
      `${problem}${frameLineOf(cause)}${advice}`;
    return Object.assign(new HeddleError("MAP_ASYNC_FAILED", message, { cause }), { pace: this.settings.pace.id });
  }
}

const tooLong = (pauseMs: number) =>
  `\n  The service asks for a pause of ${roughDuration(pauseMs)}, and a job waits for at most ` +
  `${roughDuration(LONGEST_PAUSE_MS)}. Run it again later.`;
