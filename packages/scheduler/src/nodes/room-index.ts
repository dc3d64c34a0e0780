/** The three figures by which a search passes over whole subtrees. `others` sums every further kind of resource. */
export interface Room {
  readonly memory: number;
  readonly vcores: number;
  readonly others: number;
}

/** Its figures are the greatest room in its subtree. */
class Entry<Item> {
  left: Entry<Item> | undefined = undefined;
  right: Entry<Item> | undefined = undefined;
  memory = 0;
  vcores = 0;
  others = 0;

  constructor(
    readonly item: Item,
    readonly height: number,
  ) {}
}

type Tree<Item> = Entry<Item> | undefined;

/**
 * An ordered set, searched by room, with logarithmic changes: a treap. `compare` must tell all items apart, and neither
 * what it reads nor an item's room may change while the item is in the set.
 */
export class RoomIndex<Item extends { readonly free: Room }> {
  readonly #compare: (a: Item, b: Item) => number;
  #root: Tree<Item> = undefined;
  #seed = 1;

  constructor(compare: (a: Item, b: Item) => number) {
    this.#compare = compare;
  }

  add(item: Item): void {
    this.#seed = (Math.imul(this.#seed, 1664525) + 1013904223) | 0;
    this.#root = this.#insert(this.#root, new Entry(item, this.#seed >>> 2));
  }

  delete(item: Item): void {
    this.#root = this.#remove(this.#root, item);
  }

  /** Visits the items with at least `need` free, in order, until `visit` returns something. */
  find<Found>(visit: (item: Item) => Found | undefined, need: Room): Found | undefined {
    return this.#find(this.#root, visit, need);
  }

  #find<Found>(tree: Tree<Item>, visit: (item: Item) => Found | undefined, need: Room): Found | undefined {
    for (let entry = tree; entry && covers(entry, need); entry = entry.right) {
      const earlier = entry.left && this.#find(entry.left, visit, need);
      if (earlier !== undefined) return earlier;
      if (!covers(entry.item.free, need)) continue;
      const found = visit(entry.item);
      if (found !== undefined) return found;
    }
    return undefined;
  }

  #insert(top: Tree<Item>, entry: Entry<Item>): Entry<Item> {
    if (!top) return this.#measure(entry);
    if (this.#compare(entry.item, top.item) < 0) {
      const child = this.#insert(top.left, entry);
      top.left = child;
      if (child.height <= top.height) return this.#measure(top);
      top.left = child.right;
      child.right = this.#measure(top);
      return this.#measure(child);
    }
    const child = this.#insert(top.right, entry);
    top.right = child;
    if (child.height <= top.height) return this.#measure(top);
    top.right = child.left;
    child.left = this.#measure(top);
    return this.#measure(child);
  }

  #remove(top: Tree<Item>, item: Item): Tree<Item> {
    if (!top) return undefined;
    if (top.item === item) return this.#join(top.left, top.right);
    if (this.#compare(item, top.item) < 0) top.left = this.#remove(top.left, item);
    else top.right = this.#remove(top.right, item);
    return this.#measure(top);
  }

  #join(left: Tree<Item>, right: Tree<Item>): Tree<Item> {
    if (!left || !right) return left ?? right;
    if (left.height > right.height) {
      left.right = this.#join(left.right, right);
      return this.#measure(left);
    }
    right.left = this.#join(left, right.left);
    return this.#measure(right);
  }

  #measure(entry: Entry<Item>): Entry<Item> {
    const own = entry.item.free;
    const { left, right } = entry;
    entry.memory = Math.max(own.memory, left ? left.memory : 0, right ? right.memory : 0);
    entry.vcores = Math.max(own.vcores, left ? left.vcores : 0, right ? right.vcores : 0);
    entry.others = Math.max(own.others, left ? left.others : 0, right ? right.others : 0);
    return entry;
  }
}

const covers = (room: Room, need: Room): boolean =>
  room.memory >= need.memory && room.vcores >= need.vcores && room.others >= need.others;
