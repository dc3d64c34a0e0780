// An entry is a row of cells in the table, and is known by where it starts.
const HASH = 0;
/** The next in its bucket or, if it is vacant, the next that is. */
const NEXT = 1;
const OLDER = 2;
const NEWER = 3;
const ID = 4;
const VALUE = 5;
const CELLS = 6;

/** The first entry holds nothing. It ends every chain, and joins the newest entry to the oldest. */
const END = 0;

/** Drivers choose their ids, and must not be able to make them collide. Nothing that is decided depends on a hash. */
const SEED = (Math.random() * 2 ** 30) | 0;

function hashOf(id: string): number {
  let hash = SEED ^ id.length;
  for (let at = 0; at < id.length; at++) {
    hash = Math.imul(hash ^ id.charCodeAt(at), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash >>> 2;
}

/**
 * Values by id, in the order in which the ids came. A `Map` reads every id that it passes or moves, and on a large
 * cluster each of those is a cache miss. This keeps the hashes beside the ids, and never moves an entry.
 */
export class IdMap<Value> {
  size = 0;
  /** A power of two: the number of entries, and of buckets. */
  #capacity = 1;
  /** The entries, then the start of each bucket's chain. */
  #table: unknown[] = [0, END, END, END, undefined, undefined, END];
  #vacant = END;

  has(id: string): boolean {
    return this.#at(this.#linkTo(id, hashOf(id))) !== END;
  }

  get(id: string): Value | undefined {
    return this.#table[this.#at(this.#linkTo(id, hashOf(id))) + VALUE] as Value | undefined;
  }

  /** Returns the entry's place, which holds until it is deleted. */
  set(id: string, value: Value): number {
    const hash = hashOf(id);
    const place = this.#at(this.#linkTo(id, hash)) || this.#add(id, hash);
    this.setAt(place, value);
    return place;
  }

  setAt(place: number, value: Value): void {
    this.#table[place + VALUE] = value;
  }

  idAt(place: number): string {
    return this.#table[place + ID] as string;
  }

  delete(id: string): void {
    const table = this.#table;
    const link = this.#linkTo(id, hashOf(id));
    const entry = this.#at(link);
    if (entry === END) return;
    table[link] = table[entry + NEXT];
    this.#join(this.#at(entry + OLDER), this.#at(entry + NEWER));
    this.#vacate(entry);
    this.size--;
  }

  /** Visits values in order until `visit`, which may not change the map, returns something. */
  find<Found>(visit: (value: Value) => Found | undefined): Found | undefined {
    for (let entry = this.#at(END + NEWER); entry !== END; entry = this.#at(entry + NEWER)) {
      const found = visit(this.#table[entry + VALUE] as Value);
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
    const column = [];
    for (let entry = this.#at(END + NEWER); entry !== END; entry = this.#at(entry + NEWER)) {
      column.push(this.#table[entry + cell]);
    }
    return column;
  }

  /** Reads a cell that holds a number. */
  #at(cell: number): number {
    return this.#table[cell] as number;
  }

  #bucketOf(hash: number): number {
    return this.#capacity * CELLS + (hash & (this.#capacity - 1));
  }

  /** The cell that points to the entry of `id`, or else the one that ends its chain. */
  #linkTo(id: string, hash: number): number {
    for (let link = this.#bucketOf(hash); ; ) {
      const entry = this.#at(link);
      if (entry === END || (this.#at(entry + HASH) === hash && this.idAt(entry) === id)) return link;
      link = entry + NEXT;
    }
  }

  #add(id: string, hash: number): number {
    if (this.#vacant === END) this.#grow();
    const entry = this.#vacant;
    this.#vacant = this.#at(entry + NEXT);
    this.#table[entry + HASH] = hash;
    this.#table[entry + ID] = id;
    this.#chain(entry);
    this.#join(this.#at(END + OLDER), entry);
    this.#join(entry, END);
    this.size++;
    return entry;
  }

  #chain(entry: number): void {
    const bucket = this.#bucketOf(this.#at(entry + HASH));
    this.#table[entry + NEXT] = this.#table[bucket];
    this.#table[bucket] = entry;
  }

  #join(older: number, newer: number): void {
    this.#table[older + NEWER] = newer;
    this.#table[newer + OLDER] = older;
  }

  #vacate(entry: number): void {
    this.#table[entry + ID] = this.#table[entry + VALUE] = undefined;
    this.#table[entry + NEXT] = this.#vacant;
    this.#vacant = entry;
  }

  /** No entry may be vacant. */
  #grow(): void {
    const end = this.#capacity * CELLS;
    this.#capacity *= 2;
    const table = new Array<unknown>(this.#capacity * (CELLS + 1)).fill(END);
    for (let cell = 0; cell < end; cell++) table[cell] = this.#table[cell];
    this.#table = table;
    for (let entry = CELLS; entry < end; entry += CELLS) this.#chain(entry);
    for (let entry = 2 * end - CELLS; entry >= end; entry -= CELLS) this.#vacate(entry);
  }
}
