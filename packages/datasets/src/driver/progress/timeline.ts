import type { WorkSpan } from "@heddle/runtime";

export const MAX_SPANS = 1000;
const SPANS_AFTER_THINNING = 750;
/** Spans no longer than the whole divided by this are too thin to tell apart. */
const SLICES = 300;

export type Span = { -readonly [Key in keyof Omit<WorkSpan, "straggler">]: WorkSpan[Key] };

/**
 * The attempts that have ended, in bounded memory. Once there are too many, short tasks that follow each other on an
 * executor become one span, so that the whole of a large job stays in view. Only then are the oldest dropped.
 */
export class Timeline {
  readonly #isStraggler: (span: Span) => boolean;
  readonly #lastOn = new Map<string, Span>();
  #spans: Span[] = [];
  #longestMergedMs = -1;

  constructor(isStraggler: (span: Span) => boolean) {
    this.#isStraggler = isStraggler;
  }

  get spans(): readonly Span[] {
    return this.#spans;
  }

  add(span: Span): void {
    this.#append(span);
    if (this.#spans.length > MAX_SPANS) this.#thin();
  }

  #append(span: Span): void {
    const last = this.#lastOn.get(span.executor);
    const isClose = last?.stage === span.stage && span.end - last.start <= this.#longestMergedMs;
    if (isClose && this.#isPlain(last) && this.#isPlain(span)) {
      last.end = span.end;
      last.tasks += span.tasks;
      last.input = "";
    } else {
      this.#spans.push(span);
      this.#lastOn.set(span.executor, span);
    }
  }

  #isPlain(span: Span): boolean {
    return span.state === "done" && !span.copy && !this.#isStraggler(span);
  }

  #thin(): void {
    const spans = this.#spans;
    const wholeMs = (spans.at(-1)?.end ?? 0) - (spans[0]?.start ?? 0);
    this.#longestMergedMs = (wholeMs * this.#lastOn.size) / SLICES;
    this.#spans = [];
    this.#lastOn.clear();
    for (const span of spans) this.#append(span);
    for (const dropped of this.#spans.splice(0, this.#spans.length - SPANS_AFTER_THINNING)) {
      if (this.#lastOn.get(dropped.executor) === dropped) this.#lastOn.delete(dropped.executor);
    }
  }
}
