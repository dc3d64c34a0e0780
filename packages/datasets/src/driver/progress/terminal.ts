import { clearLine, cursorTo } from "node:readline";

const REDRAW_MS = 250;
const BAR_WIDTH = 24;
/** Executors that start promptly are not worth a word. */
const WAITING_NOTICE_MS = 2000;

export interface StageProgress {
  readonly stage: { readonly name: string };
  readonly done: number;
  readonly total: number;
  readonly streaming: boolean;
}

/** Stage names hold file names, which could hold anything. */
const printable = (text: string): string => text.replace(/\p{Cc}/gu, "?");

/** What the user sees of running jobs, on standard error: a progress bar on a terminal, and warnings anywhere. */
export class Reporter {
  readonly #progress: () => readonly StageProgress[];
  readonly #warned = new Set<string>();
  #timer: NodeJS.Timeout | undefined;
  #waiting: NodeJS.Timeout | undefined;
  #started = 0;
  #drawn = false;

  constructor(progress: () => readonly StageProgress[]) {
    this.#progress = progress;
  }

  start(): void {
    if (this.#timer || !process.stderr.isTTY || process.env.TERM === "dumb") return;
    this.#started = performance.now();
    this.#timer = setInterval(() => this.#draw(), REDRAW_MS).unref();
  }

  stop(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.erase();
  }

  erase(): void {
    if (this.#drawn) clearLine(process.stderr, 0);
    this.#drawn = false;
  }

  /** Why there are no executors yet, or undefined once there is one. */
  waiting(reason: string | undefined): void {
    clearTimeout(this.#waiting);
    if (reason !== undefined) this.#waiting = setTimeout(() => this.warn(reason), WAITING_NOTICE_MS).unref();
  }

  /** Says each thing once. */
  warn(message: string): void {
    if (this.#warned.has(message)) return;
    this.#warned.add(message);
    this.say(message);
  }

  say(message: string): void {
    this.erase();
    process.stderr.write(`heddle: ${printable(message)}\n`);
  }

  warnOfModified(variable: string): void {
    this.warn(
      `A task modified "${variable}", but only its executor's copy: the driver's is unchanged. ` +
        "To get values back, return them or use an accumulator.",
    );
  }

  #draw(): void {
    // Whoever consumes a stream is probably printing it.
    const stages = this.#progress().filter(({ streaming }) => !streaming);
    const [first] = stages;
    this.erase();
    if (!first) return;
    const filled = Math.floor((BAR_WIDTH * first.done) / first.total);
    const seconds = Math.floor((performance.now() - this.#started) / 1000);
    const others = stages.length > 1 ? ` (and ${stages.length - 1} more)` : "";
    const bar = "█".repeat(filled).padEnd(BAR_WIDTH, "░");
    const line = `${bar} ${first.done}/${first.total} tasks, ${seconds}s  ${printable(first.stage.name)}${others}`;
    process.stderr.write(line.slice(0, (process.stderr.columns || 80) - 1));
    cursorTo(process.stderr, 0);
    this.#drawn = true;
  }
}
