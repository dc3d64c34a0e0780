// What each user has held in each queue, hour by hour. It is kept apart from applications, and outlasts them.
import type { Resource } from "@heddle/resources";
import { PAST } from "../records.js";
import type { Sliced } from "../sliced.js";
import { keyPart, type Shelf, timePart } from "./shelf.js";

const HOUR_MS = 3_600_000;
/** Past this, an hour's spans are joined. That blurs when within the hour something was used, but not how much. */
const MAX_SPANS = 60;

/** What was used evenly from one time to another. */
export type Span = readonly [from: number, to: number, vcoreSeconds: number, memorySeconds: number];

export interface Use {
  readonly user: string;
  readonly queue: string;
  readonly spans: readonly Span[];
}

export function spanOf({ vcores, "memory-mb": memory }: Resource, from: number, to: number): Span {
  const seconds = Math.max(0, to - from) / 1000;
  return [from, to, vcores * seconds, memory * seconds];
}

const joined = (a: Span, b: Span): Span => [Math.min(a[0], b[0]), Math.max(a[1], b[1]), a[2] + b[2], a[3] + b[3]];

/** Joins the two neighbours that this moves least. */
function shorten(spans: Span[]): void {
  const blurs = spans.slice(1).map((second, index) => {
    const first = spans[index] as Span;
    const [from, to] = joined(first, second);
    const blurOf = (span: Span) => (to - from - (span[1] - span[0])) * span[3];
    return blurOf(first) + blurOf(second);
  });
  const at = blurs.indexOf(Math.min(...blurs));
  spans.splice(at, 2, spans.slice(at, at + 2).reduce(joined));
}

const hourOf = (time: number) => time - (time % HOUR_MS);

export class Meter {
  /** When the last manager was last known to have containers running. */
  readonly lastRunning: number;

  constructor(private readonly shelf: Shelf) {
    this.lastRunning = shelf.get<number>(PAST.running) ?? 0;
  }

  stillRunning(now: number): void {
    this.shelf.putText(PAST.running, String(now));
  }

  add({ user, queue }: Omit<Use, "spans">, resource: Resource, from: number, to: number): void {
    for (let hour = hourOf(from); hour < to && from < to; hour += HOUR_MS) {
      let key = `${PAST.usage}${timePart(hour)}/${keyPart(user)}/${keyPart(queue.slice(-200))}`;
      // A queue's path may be too long for a key, so two may end alike.
      while ((this.shelf.get<Use>(key)?.queue ?? queue) !== queue) key += "+";
      const span = spanOf(resource, Math.max(from, hour), Math.min(to, hour + HOUR_MS));
      const spans = [...(this.shelf.get<Use>(key)?.spans ?? []), span].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
      if (spans.length > MAX_SPANS) shorten(spans);
      this.shelf.put(key, { user, queue, spans });
    }
  }

  /** Shows `visit` what was used in the hours that a period touches. */
  *read(from: number, to: number, visit: (use: Use) => void): Sliced<void> {
    for (let start = timePart(hourOf(from)); ; ) {
      const keys = this.shelf.keys(PAST.usage, { from: start, to: timePart(to), limit: 200 });
      for (const key of keys) visit(this.shelf.get(key) as Use);
      const last = keys.at(-1);
      if (!last) return;
      start = `${last.slice(PAST.usage.length)}!`;
      yield;
    }
  }

  *trim(before: number): Sliced<void> {
    const oldest = () => this.shelf.keys(PAST.usage, { to: timePart(hourOf(before)), limit: 1 })[0];
    for (let key = oldest(); key; key = oldest()) {
      this.shelf.put(key, undefined);
      yield;
    }
  }
}
