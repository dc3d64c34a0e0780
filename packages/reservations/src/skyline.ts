import { addResources, amountOf, mapResource, NO_RESOURCE, type Resource, subtractResources } from "@heddle/resources";

/** A resource held over `[start, end)`, in epoch milliseconds. */
export interface Interval {
  readonly start: number;
  readonly end: number;
  readonly resource: Resource;
}

export function sameResource(a: Resource, b: Resource): boolean {
  if (a === b) return true;
  if (a["memory-mb"] !== b["memory-mb"] || a.vcores !== b.vcores) return false;
  for (const kind in a) if (a[kind] !== amountOf(b, kind)) return false;
  for (const kind in b) if (b[kind] !== amountOf(a, kind)) return false;
  return true;
}

export const isNothing = (resource: Resource): boolean => sameResource(resource, NO_RESOURCE);

export const scale = (resource: Resource, factor: number): Resource =>
  mapResource(resource, (amount) => amount * factor + 0);

const sum = (a: Resource, b: Resource) => (b === NO_RESOURCE ? a : a === NO_RESOURCE ? b : addResources(a, b));
const difference = (a: Resource, b: Resource) => (b === NO_RESOURCE ? a : subtractResources(a, b));

/** A resource as a function of time, stored as its change points. It is zero before the first and from the last. */
export class Skyline {
  /** @internal */
  times: number[] = [];
  /** @internal */
  values: Resource[] = [];

  /** The sum of the intervals, which may overlap and come in any order. */
  static of(intervals: Iterable<Interval>): Skyline {
    const edges: { time: number; resource: Resource; rises: boolean }[] = [];
    for (const { start, end, resource } of intervals) {
      if (start < end) edges.push({ time: start, resource, rises: true }, { time: end, resource, rises: false });
    }
    const skyline = new Skyline();
    let level = NO_RESOURCE;
    for (const { time, resource, rises } of edges.sort((a, b) => a.time - b.time)) {
      level = rises ? sum(level, resource) : difference(level, resource);
      if (isNothing(level)) level = NO_RESOURCE;
      skyline.append(time, level);
    }
    return skyline;
  }

  /** The first change point, or Infinity if there is none. */
  get start(): number {
    return this.times[0] ?? Infinity;
  }

  /** The last change point, or -Infinity if there is none. */
  get end(): number {
    return this.times.at(-1) ?? -Infinity;
  }

  at(time: number): Resource {
    return this.valueOfPoint(this.pointAt(time));
  }

  /** The piece that `time` lies in. Those at either end are zero and endless. */
  pieceAt(time: number): Interval {
    const point = this.pointAt(time);
    const start = this.times[point] ?? -Infinity;
    return { start, end: this.times[point + 1] ?? Infinity, resource: this.valueOfPoint(point) };
  }

  /** The pieces that cover `[from, to)`, cut to it, including those of zero. */
  pieces(from = this.start, to = this.end): Interval[] {
    const pieces: Interval[] = [];
    for (let point = this.pointAt(from), start = from; start < to; point++) {
      const end = Math.min(this.times[point + 1] ?? to, to);
      pieces.push({ start, end, resource: this.valueOfPoint(point) });
      start = end;
    }
    return pieces;
  }

  /** The pieces that are not zero. */
  intervals(): Interval[] {
    return this.pieces().filter(({ resource }) => !isNothing(resource));
  }

  /** A copy that is zero outside `[from, to)`. */
  slice(from: number, to: number): Skyline {
    const part = new Skyline();
    if (from >= to) return part;
    let first = this.pointAt(from);
    if (isNothing(this.valueOfPoint(first))) first++;
    const afterLast = this.pointAt(to) + 1;
    part.times = this.times.slice(first, afterLast);
    part.values = this.values.slice(first, afterLast);
    if (part.start < from) part.times[0] = from;
    part.append(to, NO_RESOURCE);
    return part;
  }

  /** @internal The area under one kind, over the whole of every piece that meets `[from, to]`. */
  areaAround(kind: string, from: number, to: number): number {
    const { times, values } = this;
    const last = Math.min(this.pointAt(to), times.length - 2);
    let area = 0;
    for (let point = Math.max(this.pointAt(from), 0); point <= last; point++) {
      const value = values[point] ?? NO_RESOURCE;
      // Naming the two usual kinds spares a look-up by key for each of many thousand pieces.
      const amount = kind === "memory-mb" ? value["memory-mb"] : kind === "vcores" ? value.vcores : (value[kind] ?? 0);
      area += amount * ((times[point + 1] ?? 0) - (times[point] ?? 0));
    }
    return area;
  }

  plus(other: Skyline): Skyline {
    return this.combine(other, sum);
  }

  minus(other: Skyline): Skyline {
    return this.combine(other, difference);
  }

  /** @internal `operator` must give zero for two zeros. */
  combine(other: Skyline, operator: (mine: Resource, theirs: Resource) => Resource): Skyline {
    const result = new Skyline();
    let mine = NO_RESOURCE;
    let theirs = NO_RESOURCE;
    for (let i = 0, j = 0; i < this.times.length || j < other.times.length; ) {
      const myTime = i < this.times.length ? (this.times[i] ?? 0) : Infinity;
      const theirTime = j < other.times.length ? (other.times[j] ?? 0) : Infinity;
      if (myTime <= theirTime) mine = this.valueOfPoint(i++);
      if (theirTime <= myTime) theirs = other.valueOfPoint(j++);
      result.append(Math.min(myTime, theirTime), operator(mine, theirs));
    }
    return result;
  }

  /** @internal */
  shift(by: number): Skyline {
    const moved = new Skyline();
    moved.times = this.times.map((time) => time + by);
    moved.values = this.values.slice();
    return moved;
  }

  /** @internal Adds in place, computing only the pieces that `other` spans. */
  add(other: Skyline, sign: 1 | -1 = 1): void {
    if (other.times.length === 0) return;
    const first = Math.max(this.pointAt(other.start) - 1, 0);
    const count = this.pointAt(other.end) + 1 - first;
    const touched = new Skyline();
    touched.times = this.times.slice(first, first + count);
    touched.values = this.values.slice(first, first + count);
    const changed = sign === 1 ? touched.plus(other) : touched.minus(other);
    // On its own the part drops a leading piece of zero, which here ends the piece before it.
    if (first > 0 && changed.start > touched.start) {
      changed.times.unshift(touched.start);
      changed.values.unshift(NO_RESOURCE);
    }
    this.times = replace(this.times, first, count, changed.times);
    this.values = replace(this.values, first, count, changed.values);
  }

  /** @internal Sets the value from `time` on. No change point may be later. */
  append(time: number, value: Resource): void {
    const { times, values } = this;
    if (times.length > 0 && times[times.length - 1] === time) {
      times.pop();
      values.pop();
    }
    if (sameResource(this.valueOfPoint(values.length - 1), value)) return;
    times.push(time);
    values.push(value);
  }

  private valueOfPoint(point: number): Resource {
    return point < 0 ? NO_RESOURCE : (this.values[point] ?? NO_RESOURCE);
  }

  /** The index of the last change point at or before `time`, or -1. */
  private pointAt(time: number): number {
    let low = 0;
    let high = this.times.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.times[middle] ?? Infinity) <= time) low = middle + 1;
      else high = middle;
    }
    return low - 1;
  }
}

function replace<Item>(items: Item[], first: number, count: number, others: Item[]): Item[] {
  // Splicing in place is much the quicker, but a long list of arguments overflows the stack.
  if (others.length > 4096) return items.slice(0, first).concat(others, items.slice(first + count));
  items.splice(first, count, ...others);
  return items;
}

export const flat = (start: number, end: number, resource: Resource): Skyline => Skyline.of([{ start, end, resource }]);
