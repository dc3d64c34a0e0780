/** How long callers' work goes on before the event loop is let turn, to hear workers and leases. */
const SLICE_MS = 10;

/** Takes from an iterator for one slice of time, or until an item is the last that there is room for. */
export function slice<Item>(iterator: Iterator<Item>, fills = (_: Item) => false): { items: Item[]; isLast: boolean } {
  const [items, until]: [Item[], number] = [[], performance.now() + SLICE_MS];
  for (let next = iterator.next(); !next.done; next = iterator.next()) {
    items.push(next.value);
    if (fills(next.value) || performance.now() >= until) return { items, isLast: false };
  }
  return { items, isLast: true };
}

/** Shares the manager's one thread. Each caller with work waiting gets a slice in turn, however much it has asked for. */
export class Turns {
  /** In the order of their turns. */
  readonly #waiting = new Map<object, (() => void)[]>();
  /** What has been worked in this turn of the event loop. */
  #spentMs = 0;
  #next: NodeJS.Immediate | undefined;
  #isWorking = false;

  /** Runs a task, which must not throw: at once, unless the manager is busy. */
  run(caller: object, task: () => void): void {
    if (this.#waiting.size === 0 && !this.#isWorking && this.#spentMs < SLICE_MS) this.#work(task);
    else if (!this.#waiting.get(caller)?.push(task)) this.#waiting.set(caller, [task]);
  }

  /** The same, for work that has a result. */
  take<Result>(caller: object, work: () => Result): Promise<Result> {
    return new Promise((resolve) => this.run(caller, () => resolve((async () => work())())));
  }

  /** The same, for work that takes many turns. It is given up once it is not wanted, and then has no result. */
  async finish<Result>(caller: object, work: Iterator<unknown, Result>, isWanted: () => boolean) {
    let spentMs = 0;
    function proceed(): { result?: Result } | undefined {
      const began = performance.now();
      if (!isWanted()) return {};
      let next = work.next();
      while (!next.done && performance.now() < began + SLICE_MS) next = work.next();
      spentMs += performance.now() - began;
      return next.done ? { result: next.value } : undefined;
    }
    for (;;) {
      const end = await this.take(caller, proceed);
      if (end) return { ...end, spentMs };
    }
  }

  #work(task: () => void): void {
    const began = performance.now();
    this.#next ??= setImmediate(() => this.#turn());
    this.#isWorking = true;
    task();
    this.#isWorking = false;
    this.#spentMs += performance.now() - began;
  }

  #turn(): void {
    this.#next = undefined;
    this.#spentMs = 0;
    for (const [caller, tasks] of this.#waiting) {
      let done = 0;
      for (; done < tasks.length && this.#spentMs < SLICE_MS; done++) this.#work(tasks[done] as () => void);
      this.#waiting.delete(caller);
      if (done < tasks.length) this.#waiting.set(caller, tasks.slice(done));
      if (this.#spentMs >= SLICE_MS) return;
    }
  }
}
