import type { NodeRecord } from "./node.js";

/** The three figures by which a search passes over whole subtrees. `others` sums every further kind of resource. */
export interface Room {
  readonly memory: number;
  readonly vcores: number;
  readonly others: number;
}

/** It copies its node's figures, so that walking the tree touches nothing but entries. */
class Entry implements Room {
  left: Tree = undefined;
  right: Tree = undefined;
  readonly memory: number;
  readonly vcores: number;
  readonly others: number;
  readonly sequence: number;
  // The greatest in its subtree. The order does the same for memory.
  mostVcores: number;
  mostOthers: number;

  constructor(
    readonly node: NodeRecord,
    readonly height: number,
  ) {
    this.memory = node.free.memory;
    this.vcores = this.mostVcores = node.free.vcores;
    this.others = this.mostOthers = node.free.others;
    this.sequence = node.sequence;
  }
}

type Tree = Entry | undefined;
type Visit<Found> = (node: NodeRecord) => Found | undefined;

/** Nodes, emptiest first, in a treap. A node's room may not change while it is here. */
export class RoomIndex {
  #root: Tree = undefined;
  #seed = 1;

  add(node: NodeRecord): void {
    this.#seed = (Math.imul(this.#seed, 1664525) + 1013904223) | 0;
    this.#root = insert(this.#root, new Entry(node, this.#seed >>> 2));
  }

  delete(node: NodeRecord): void {
    this.#root = remove(this.#root, node);
  }

  /** Visits the nodes with at least `need` free, in order, until `visit` returns something. */
  find<Found>(visit: Visit<Found>, need: Room): Found | undefined {
    return find(this.#root, visit, need);
  }
}

const precedes = (room: Room, sequence: number, entry: Entry): boolean =>
  (entry.memory - room.memory || entry.vcores - room.vcores || sequence - entry.sequence) < 0;

function find<Found>(tree: Tree, visit: Visit<Found>, need: Room): Found | undefined {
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

function insert(top: Tree, entry: Entry): Entry {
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

function remove(top: Tree, node: NodeRecord): Tree {
  if (!top) return undefined;
  if (top.node === node) return join(top.left, top.right);
  if (precedes(node.free, node.sequence, top)) top.left = remove(top.left, node);
  else top.right = remove(top.right, node);
  return measure(top);
}

function join(left: Tree, right: Tree): Tree {
  if (!left || !right) return left ?? right;
  if (left.height > right.height) {
    left.right = join(left.right, right);
    return measure(left);
  }
  right.left = join(left, right.left);
  return measure(right);
}

function measure(entry: Entry): Entry {
  const { left, right, vcores, others } = entry;
  entry.mostVcores = Math.max(vcores, left?.mostVcores ?? vcores, right?.mostVcores ?? vcores);
  entry.mostOthers = Math.max(others, left?.mostOthers ?? others, right?.mostOthers ?? others);
  return entry;
}
