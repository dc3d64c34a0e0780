import type { Channel } from "@heddle/transport";
import { encodeTrace, encodeWork, reportProgress } from "./messages.js";
import type { Tracer } from "./tracer.js";
import type { WorkSource } from "./work.js";

const INTERVAL_MS = 500;

/** Tells a manager of a driver's work: twice a second at most, and never while the last report is unanswered. */
export class ProgressSender {
  readonly #channel: () => Channel | undefined;
  #source: WorkSource | undefined;
  #tracer: Tracer | undefined;
  #lastTrace: Uint8Array = new Uint8Array();
  #timer: NodeJS.Timeout | undefined;
  /** Where the last report went. A manager on another connection has restarted, and knows nothing. */
  #told: Channel | undefined;
  #unanswered = false;

  constructor(channel: () => Channel | undefined) {
    this.#channel = channel;
  }

  follow(source: WorkSource): void {
    this.#source = source;
  }

  start(tracer: Tracer): void {
    this.#tracer = tracer;
    this.#timer ??= setInterval(() => this.#tick(), INTERVAL_MS).unref();
  }

  /** Sends the last report. It is written before this returns, so a process that is exiting can call it. */
  finish(): void {
    clearInterval(this.#timer);
    const message = this.#news();
    if (message) this.#told?.notify(reportProgress, message);
    this.#tracer = undefined;
  }

  #tick(): void {
    const message = this.#unanswered ? undefined : this.#news();
    if (!message || !this.#told) return;
    this.#unanswered = true;
    const answered = () => (this.#unanswered = false);
    this.#told.call(reportProgress, message).then(answered, answered);
  }

  #news() {
    const channel = this.#channel();
    if (!this.#tracer || !channel) return undefined;
    const traced = encodeTrace(this.#tracer.describe());
    const isFresh = channel !== this.#told;
    const trace = isFresh || Buffer.compare(traced, this.#lastTrace) !== 0 ? traced : undefined;
    [this.#told, this.#lastTrace] = [channel, traced];
    if (!this.#source || !(isFresh || this.#source.hasNews)) return trace && { trace };
    const { work, error } = this.#source.describe();
    const { finishedTasks, tasks } = work.totals;
    return { fraction: tasks > 0 ? finishedTasks / tasks : 0, error, work: encodeWork(work), trace };
  }
}
