export interface Linked<Ask> {
  previous: Ask | undefined;
  next: Ask | undefined;
}

/** Asks in order, linked through their own fields. An ask is in one line at a time. */
export class Line<Ask extends Linked<Ask>> {
  first: Ask | undefined = undefined;
  #last: Ask | undefined = undefined;
  /** What `Lines` knows it by. */
  key = "";

  /** A test of `first` for truth would read that ask, which is seldom in the cache. */
  get isEmpty(): boolean {
    return this.first === undefined;
  }

  append(ask: Ask): void {
    this.#link(ask, this.#last, undefined);
  }

  /** For an ask that comes back: it is older than most, so its place is near the front. */
  insertByAge<Aged extends Linked<Aged> & { readonly sequence: number }>(this: Line<Aged>, ask: Aged): void {
    let next = this.first;
    while (next && next.sequence < ask.sequence) next = next.next;
    this.#link(ask, next ? this.#before(next) : this.#last, next);
  }

  delete(ask: Ask): void {
    const { next } = ask;
    const previous = this.#before(ask);
    ask.previous = ask.next = undefined;
    if (previous === undefined) this.first = next;
    else previous.next = next;
    if (next === undefined) this.#last = previous;
    else if (previous !== undefined) next.previous = previous;
  }

  /** One that becomes the first is not told, so that serving an ask touches no other. */
  #before(ask: Ask): Ask | undefined {
    return ask === this.first ? undefined : ask.previous;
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
  /** Empty only if there are no lines. It is used again, so it stays beside its owner in memory. */
  #oldest = new Line<Ask>();
  #others: Map<string, Line<Ask>> | undefined = undefined;

  get size(): number {
    return this.#oldest.isEmpty ? 0 : 1 + (this.#others?.size ?? 0);
  }

  get(key: string): Line<Ask> | undefined {
    return !this.#oldest.isEmpty && this.#oldest.key === key ? this.#oldest : this.#others?.get(key);
  }

  values(): Line<Ask>[] {
    return this.#oldest.isEmpty ? [] : [this.#oldest, ...(this.#others?.values() ?? [])];
  }

  /** Visits lines in order until `visit` returns something. */
  find<Found, Self>(visit: (this: Self, line: Line<Ask>) => Found | undefined, self: Self): Found | undefined {
    let found = this.#oldest.isEmpty ? undefined : visit.call(self, this.#oldest);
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
    const line = this.#oldest.isEmpty ? this.#oldest : new Line<Ask>();
    line.key = key;
    if (line !== this.#oldest) this.#others = (this.#others ?? new Map<string, Line<Ask>>()).set(key, line);
    return line;
  }

  delete(key: string, ask: Ask): void {
    const line = this.get(key);
    line?.delete(ask);
    if (!line?.isEmpty) return;
    if (line === this.#oldest) {
      this.#oldest = this.#others?.values().next().value ?? line;
      this.#others?.delete(this.#oldest.key);
    } else this.#others?.delete(key);
  }
}
