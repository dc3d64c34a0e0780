/** The three figures by which a search passes over whole subtrees. `others` sums every further kind of resource. */
export interface Room {
  readonly memory: number;
  readonly vcores: number;
  readonly others: number;
}

export interface Indexed {
  readonly free: Room;
  readonly sequence: number;
}

/** It copies its node's figures, so that walking the tree touches nothing but entries. */
class Entry<N extends Indexed> implements Room {
  left: Tree<N> = undefined;
  right: Tree<N> = undefined;
  readonly memory: number;
  readonly vcores: number;
  readonly others: number;
  readonly sequence: number;
  // The greatest in its subtree. The order does the same for memory.
  mostVcores: number;
  mostOthers: number;

  constructor(
    readonly node: N,
    readonly height: number,
  ) {
    this.memory = node.free.memory;
    this.vcores = this.mostVcores = node.free.vcores;
    this.others = this.mostOthers = node.free.others;
    this.sequence = node.sequence;
  }
}

type Tree<N extends Indexed> = Entry<N> | undefined;
type Visit<N, Found> = (node: N) => Found | undefined;

/** Nodes, emptiest first, in a treap. A node's room may not change while it is here. */
export class RoomIndex<N extends Indexed> {
  #root: Tree<N> = undefined;
  #seed = 1;

  get isEmpty(): boolean {
    return this.#root === undefined;
  }

  get only(): N | undefined {
    const root = this.#root;
    return root?.left || root?.right ? undefined : root?.node;
  }

  add(node: N): void {
    this.#seed = (Math.imul(this.#seed, 1664525) + 1013904223) | 0;
    this.#root = insert(this.#root, new Entry(node, this.#seed >>> 2));
  }

  delete(node: N): void {
    this.#root = remove(this.#root, node);
  }

  /** Visits the nodes with at least `need` free, in order, until `visit` returns something. */
  find<Found>(visit: Visit<N, Found>, need: Room): Found | undefined {
    return find(this.#root, visit, need);
  }
}

const precedes = (room: Room, sequence: number, entry: Entry<Indexed>): boolean =>
  (entry.memory - room.memory || entry.vcores - room.vcores || sequence - entry.sequence) < 0;

function find<N extends Indexed, Found>(tree: Tree<N>, visit: Visit<N, Found>, need: Room): Found | undefined {
  for (let entry = tree; entry; entry = entry.right) {
    if (entry.mostVcores < need.vcores || entry.mostOthers < need.others) break;
    const earlier = entry.left && find(entry.left, visit, need);
    if (earlier !== undefined) return earlier;
    if (entry.memory < need.memory) break;
    const found = entry.vcores >= need.vcores && entry.others >= need.others ? visit(entry.node) : undefined;
    if (found !== undefined) return found;
  }
  return undefined;
}

function insert<N extends Indexed>(top: Tree<N>, entry: Entry<N>): Entry<N> {
  if (!top) return entry;
  top.mostVcores = Math.max(top.mostVcores, entry.vcores);
  top.mostOthers = Math.max(top.mostOthers, entry.others);
  const before = precedes(entry, entry.sequence, top);
  const child = insert(before ? top.left : top.right, entry);
  const rises = child.height > top.height;
  if (before) top.left = rises ? child.right : child;
  else top.right = rises ? child.left : child;
  if (!rises) return top;
  if (before) child.right = measure(top);
  else child.left = measure(top);
  return measure(child);
}

function remove<N extends Indexed>(top: Tree<N>, node: N): Tree<N> {
  if (!top) return undefined;
  if (top.node === node) return join(top.left, top.right);
  if (precedes(node.free, node.sequence, top)) top.left = remove(top.left, node);
  else top.right = remove(top.right, node);
  return measure(top);
}

function join<N extends Indexed>(left: Tree<N>, right: Tree<N>): Tree<N> {
  if (!left || !right) return left ?? right;
  if (left.height > right.height) {
    left.right = join(left.right, right);
    return measure(left);
  }
  right.left = join(left, right.left);
  return measure(right);
}

function measure<N extends Indexed>(entry: Entry<N>): Entry<N> {
  const { left, right, vcores, others } = entry;
  entry.mostVcores = Math.max(vcores, left?.mostVcores ?? vcores, right?.mostVcores ?? vcores);
  entry.mostOthers = Math.max(others, left?.mostOthers ?? others, right?.mostOthers ?? others);
  return entry;
}
