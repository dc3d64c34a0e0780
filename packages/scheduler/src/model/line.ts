export interface Linked<Ask> {
  readonly sequence: number;
  previous: Ask | undefined;
  next: Ask | undefined;
}

/** Asks in order, linked through their own fields. An ask is in one line at a time. */
export class Line<Ask extends Linked<Ask>> {
  first: Ask | undefined = undefined;
  #last: Ask | undefined = undefined;

  constructor(readonly key: string) {}

  append(ask: Ask): void {
    this.#link(ask, this.#last, undefined);
  }

  /** For an ask that comes back: it is older than most, so its place is near the front. */
  insertByAge(ask: Ask): void {
    let next = this.first;
    while (next && next.sequence < ask.sequence) next = next.next;
    this.#link(ask, next ? next.previous : this.#last, next);
  }

  delete({ previous, next }: Ask): void {
    if (previous) previous.next = next;
    else this.first = next;
    if (next) next.previous = previous;
    else this.#last = previous;
  }

  #link(ask: Ask, previous: Ask | undefined, next: Ask | undefined): void {
    ask.previous = previous;
    ask.next = next;
    if (previous) previous.next = ask;
    else this.first = ask;
    if (next) next.previous = ask;
    else this.#last = ask;
  }
}

/** Lines by key, oldest first, and none of them empty. Most applications have just one, which then needs no map. */
export class Lines<Ask extends Linked<Ask>> {
  #oldest: Line<Ask> | undefined = undefined;
  #others: Map<string, Line<Ask>> | undefined = undefined;

  get size(): number {
    return this.#oldest ? 1 + (this.#others?.size ?? 0) : 0;
  }

  get(key: string): Line<Ask> | undefined {
    return this.#oldest?.key === key ? this.#oldest : this.#others?.get(key);
  }

  values(): Line<Ask>[] {
    return this.#oldest ? [this.#oldest, ...(this.#others?.values() ?? [])] : [];
  }

  /** Visits lines in order until `visit` returns something. */
  find<Found, Self>(visit: (this: Self, line: Line<Ask>) => Found | undefined, self: Self): Found | undefined {
    let found = this.#oldest && visit.call(self, this.#oldest);
    if (found !== undefined || !this.#others) return found;
    for (const line of this.#others.values()) {
      found = visit.call(self, line);
      if (found !== undefined) break;
    }
    return found;
  }

  /** The line for an ask that is about to join it. */
  open(key: string): Line<Ask> {
    const known = this.get(key);
    if (known) return known;
    const line = new Line<Ask>(key);
    if (this.#oldest) this.#others = (this.#others ?? new Map<string, Line<Ask>>()).set(key, line);
    else this.#oldest = line;
    return line;
  }

  delete(key: string, ask: Ask): void {
    const line = this.get(key);
    line?.delete(ask);
    if (!line || line.first) return;
    if (line === this.#oldest) {
      this.#oldest = this.#others?.values().next().value;
      if (this.#oldest) this.#others?.delete(this.#oldest.key);
    } else this.#others?.delete(key);
  }
}
