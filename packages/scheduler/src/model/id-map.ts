// An entry is this many cells of the table.
const HASH = 0;
const NEXT = 1;
const ID = 2;
const VALUE = 3;
const CELLS = 4;
/** Ends a chain. No entry is there, since the buckets come first. */
const END = 0;
const LEAST_CAPACITY = 4;

/** Callers choose the ids, so they must not know which collide. Nothing that a map tells depends on it. */
const SEED = (Math.random() * 2 ** 32) | 0;

function hashOf(id: string): number {
  let hash = SEED;
  for (let at = 0; at < id.length; at++) {
    hash = Math.imul(hash ^ id.charCodeAt(at), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash >>> 2;
}

/**
 * Values by id, in the order in which the ids came. A `Map` reads every id that it passes or moves, and on a large
 * cluster each of those is a cache miss. This keeps the hashes beside the ids, and reuses its memory as ids come and go.
 */
export class IdMap<Value extends object> {
  size = 0;
  /** A power of two: the number of buckets, and of entries that there is room for. */
  #capacity = LEAST_CAPACITY;
  /** The start of each bucket's chain, then the entries, oldest first. A deleted one is blank, and in no chain. */
  #table = tableFor(LEAST_CAPACITY);
  #end = LEAST_CAPACITY;

  has(id: string): boolean {
    return this.#table[this.#linkTo(id, hashOf(id))] !== END;
  }

  get(id: string): Value | undefined {
    const entry = this.#table[this.#linkTo(id, hashOf(id))] as number;
    return entry === END ? undefined : (this.#table[entry + VALUE] as Value);
  }

  set(id: string, value: Value): void {
    const hash = hashOf(id);
    const entry = this.#table[this.#linkTo(id, hash)] as number;
    if (entry !== END) {
      this.#table[entry + VALUE] = value;
      return;
    }
    if (this.#end === this.#table.length) this.#compact(this.#capacity * (this.size > 0.75 * this.#capacity ? 2 : 1));
    this.#append(hash, id, value);
    this.size++;
  }

  delete(id: string): void {
    const table = this.#table;
    const link = this.#linkTo(id, hashOf(id));
    const entry = table[link] as number;
    if (entry === END) return;
    table[link] = table[entry + NEXT];
    table[entry + ID] = table[entry + VALUE] = undefined;
    if (--this.size < this.#capacity / 8 && this.#capacity > LEAST_CAPACITY) this.#compact(this.#capacity / 2);
  }

  /** Visits entries in order until `visit`, which may not change the map, returns something. */
  find<Found>(visit: (value: Value, id: string) => Found | undefined): Found | undefined {
    const table = this.#table;
    for (let entry = this.#capacity; entry < this.#end; entry += CELLS) {
      const value = table[entry + VALUE] as Value | undefined;
      const found = value && visit(value, table[entry + ID] as string);
      if (found !== undefined) return found;
    }
    return undefined;
  }

  keys(): string[] {
    return this.#column(ID) as string[];
  }

  values(): Value[] {
    return this.#column(VALUE) as Value[];
  }

  #column(cell: number): unknown[] {
    const table = this.#table;
    const column = [];
    for (let at = this.#capacity + cell; at < this.#end; at += CELLS)
      if (table[at] !== undefined) column.push(table[at]);
    return column;
  }

  /** The cell that points to the entry of `id`, or else the one that ends its chain. */
  #linkTo(id: string, hash: number): number {
    const table = this.#table;
    for (let link = hash & (this.#capacity - 1); ; ) {
      const entry = table[link] as number;
      if (entry === END || (table[entry + HASH] === hash && table[entry + ID] === id)) return link;
      link = entry + NEXT;
    }
  }

  #append(hash: number, id: unknown, value: unknown): void {
    const table = this.#table;
    const entry = this.#end;
    const bucket = hash & (this.#capacity - 1);
    table[entry + HASH] = hash;
    table[entry + NEXT] = table[bucket];
    table[entry + ID] = id;
    table[entry + VALUE] = value;
    table[bucket] = entry;
    this.#end += CELLS;
  }

  /** Closes the gaps, in place unless the capacity changes. */
  #compact(capacity: number): void {
    const [old, start, end] = [this.#table, this.#capacity, this.#end];
    this.#table = capacity === start ? old.fill(END, 0, start) : tableFor(capacity);
    this.#capacity = this.#end = capacity;
    for (let entry = start; entry < end; entry += CELLS) {
      const value = old[entry + VALUE];
      if (value !== undefined) this.#append(old[entry + HASH] as number, old[entry + ID], value);
    }
    this.#table.fill(undefined, this.#end);
  }
}

function tableFor(capacity: number): unknown[] {
  return new Array<unknown>(capacity * (1 + CELLS)).fill(undefined, capacity).fill(END, 0, capacity);
}
