export interface Linked<Ask> {
  readonly sequence: number;
  previous: Ask | undefined;
  next: Ask | undefined;
}

/** Asks in order, linked through their own fields. An ask is in one line at a time. */
export class Line<Ask extends Linked<Ask>> {
  first: Ask | undefined = undefined;
  #last: Ask | undefined = undefined;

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
