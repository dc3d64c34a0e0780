import { clearLine, cursorTo } from "node:readline";
import { oneLine } from "@heddle/base";
import { headlineOf } from "../../error.js";
import type { ProgressEvent, ProgressReader, Reuse, ShownJob, ShownStage, ShownTask } from "./events.js";

const REDRAW_MS = 250;
const BAR_WIDTH = 24;
/** Executors that start promptly are not worth a word. */
const WAITING_NOTICE_MS = 2000;

const canRun = ({ figures, parents }: ShownStage) => !figures.isDone && parents.every(({ figures }) => figures.isDone);

function sentenceOf({ name, parts, reasons }: Reuse): string {
  const counts = parts.map(
    ({ reused, total, before }) =>
      `${reused} of ${total} reused${before ? ` before ${before}` : parts.length > 1 ? " at the end" : ""}`,
  );
  return `${name}: ${[counts.join(", ") || "nothing reused", ...reasons].join("; ")}.`;
}

/** What the user sees of running jobs, on standard error: a progress bar on a terminal, and warnings anywhere. */
export class Terminal implements ProgressReader {
  readonly #jobs = new Set<ShownJob>();
  readonly #warned = new Set<string>();
  /** The loss for which each stage's retries were last announced. */
  readonly #announced = new WeakMap<ShownStage, number>();
  #timer: NodeJS.Timeout | undefined;
  #waiting: NodeJS.Timeout | undefined;
  #drawn = false;

  read(event: ProgressEvent): void {
    if (event.kind === "waiting" || event.kind === "joined") clearTimeout(this.#waiting);
    if (event.kind === "waiting") this.#waiting = setTimeout(() => this.#warn(event.reason), WAITING_NOTICE_MS).unref();
    else if (event.kind === "warning") this.#warn(event.message);
    else if (event.kind === "reused") this.#say(sentenceOf(event.reuse));
    else if (event.kind === "printing") this.#erase();
    else if (event.kind === "launched") this.#announce(event.task);
    else if (event.kind === "submitted") this.#start(event.job);
    else if (event.kind === "settled") this.#stop(event.job);
    else if (event.kind === "lost" && this.#jobs.size > 0)
      this.#warn(`${headlineOf(event.error).replace(/, after writing:$/, "")}.`);
  }

  #start(job: ShownJob): void {
    this.#jobs.add(job);
    if (this.#timer || !process.stderr.isTTY || process.env.TERM === "dumb") return;
    const started = performance.now();
    this.#timer = setInterval(() => this.#draw(performance.now() - started), REDRAW_MS).unref();
  }

  #stop(job: ShownJob): void {
    this.#jobs.delete(job);
    if (this.#jobs.size > 0) return;
    // Its requests are withdrawn.
    clearTimeout(this.#waiting);
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.#erase();
  }

  /** An executor takes many tasks with it, which get one line. */
  #announce({ stage, partition, retry }: ShownTask): void {
    const { name } = stage.figures;
    if (retry?.cause) this.#say(`Retrying partition ${partition} of ${name}, after: ${headlineOf(retry.cause)}`);
    else if (retry && this.#announced.get(stage) !== retry.epoch) {
      this.#announced.set(stage, retry.epoch);
      this.#say(`Retrying the tasks of ${name} that were lost with an executor, from partition ${partition}.`);
    }
  }

  /** Says each thing once. */
  #warn(message: string): void {
    if (!this.#warned.has(message)) this.#say(message);
    this.#warned.add(message);
  }

  #say(message: string): void {
    this.#erase();
    process.stderr.write(`heddle: ${oneLine(message)}\n`);
  }

  #erase(): void {
    if (this.#drawn) clearLine(process.stderr, 0);
    this.#drawn = false;
  }

  #draw(elapsedMs: number): void {
    // Whoever consumes a stream is probably printing it.
    const [first, ...rest] = new Set(
      [...this.#jobs].flatMap((job) => (job.streaming ? [] : job.stages.filter(canRun))),
    );
    this.#erase();
    if (!first) return;
    const { finishedTasks, tasks } = first.figures.totals;
    const bar = "█".repeat(Math.floor((BAR_WIDTH * finishedTasks) / tasks)).padEnd(BAR_WIDTH, "░");
    const name = oneLine(first.figures.name) + (rest.length > 0 ? ` (and ${rest.length} more)` : "");
    const line = `${bar} ${finishedTasks}/${tasks} tasks, ${Math.floor(elapsedMs / 1000)}s  ${name}`;
    process.stderr.write(line.slice(0, (process.stderr.columns || 80) - 1));
    cursorTo(process.stderr, 0);
    this.#drawn = true;
  }
}
