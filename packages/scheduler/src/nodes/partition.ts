import type { Line } from "../allocation/line.js";
import type { Ask } from "../applications/application.js";
import { NOTHING, Tally } from "../tally.js";
import type { NodeRecord } from "./node.js";
import { type Room, RoomIndex } from "./room-index.js";

export const emptiestFirst = (a: NodeRecord, b: NodeRecord): number =>
  b.free.memory - a.free.memory || b.free.vcores - a.free.vcores || a.sequence - b.sequence;

const isOpen = (node: NodeRecord): boolean => node.free.memory > 0 && !node.reservedFor && !node.draining;

/** The nodes of one label, and the sizes that wait for them. */
export class Partition {
  readonly total = new Tally();
  readonly byHost = new Map<string, Set<NodeRecord>>();
  /** Nodes by their size, so that asking what could ever fit costs no scan of them. */
  readonly shapes = new Map<string, { readonly size: Tally; count: number }>();
  /** The sizes of the asks that are in line. */
  readonly wanted = new Map<string, { readonly size: Tally; count: number }>();
  /** Asks that have reserved a node, by size. */
  readonly reservations = new Map<string, Line>();
  /** The gang for which freed room is being kept. */
  gang: Ask | undefined = undefined;
  nodeCount = 0;
  /** False under the default calculator. */
  dominant = true;
  /**
   * Nodes with some room and no reservation, by free memory. Those with enough come first, and among them the index
   * knows where the vcores are, so a search takes logarithmic time however the room is broken up.
   */
  readonly #open = new RoomIndex();

  constructor(readonly label: string) {}

  add(node: NodeRecord): void {
    this.#count(node, 1);
    this.byHost.set(node.host, (this.byHost.get(node.host) ?? new Set<NodeRecord>()).add(node));
    this.#open.add(node);
  }

  remove(node: NodeRecord): void {
    this.#count(node, -1);
    const neighbours = this.byHost.get(node.host);
    if (neighbours?.delete(node) && neighbours.size === 0) this.byHost.delete(node.host);
    this.#open.delete(node);
  }

  /** Takes room on a node or, with a `sign` of -1, gives it back. */
  occupy(node: NodeRecord, size: Tally, sign: 1 | -1): void {
    if (isOpen(node)) this.#open.delete(node);
    node.free.add(size, -sign);
    if (isOpen(node)) this.#open.add(node);
  }

  close(node: NodeRecord, ask: Ask): void {
    this.#open.delete(node);
    node.reservedFor = ask;
  }

  reopen(node: NodeRecord): void {
    node.reservedFor = undefined;
    if (isOpen(node)) this.#open.add(node);
  }

  /** Visits the open nodes that have room for `size`, emptiest first, until `visit` returns something. */
  withRoom<Found>(size: Tally, visit: (node: NodeRecord) => Found | undefined): Found | undefined {
    const need: Room = this.dominant ? size : { memory: size.memory, vcores: -Infinity, others: size.others };
    if (!size.extra) return this.#open.find(visit, need);
    return this.#open.find((node) => (this.slots(node.free, size) > 0 ? visit(node) : undefined), need);
  }

  hasRoom(size: Tally): boolean {
    return this.withRoom(size, () => true) ?? false;
  }

  /** How many of `size` fit in `room` beside `taken`, by the kinds that the calculator counts. */
  slots(room: Tally, size: Tally, taken: Tally = NOTHING): number {
    return room.slotsFor(size, taken, this.dominant);
  }

  /** How many of `size` the nodes could hold if they ran nothing else. */
  slotsWhenEmpty(size: Tally, countsVcores = this.dominant): number {
    let slots = 0;
    for (const shape of this.shapes.values()) slots += shape.count * shape.size.slotsFor(size, NOTHING, countsVcores);
    return slots;
  }

  /** An amount as one number, for comparing: its largest share of the partition, among the kinds that count. */
  weigh(amount: Tally): number {
    const { total } = this;
    const ofMemory = amount.memory / (total.memory || 1);
    if (!this.dominant) return ofMemory;
    let share = Math.max(ofMemory, amount.vcores / (total.vcores || 1));
    if (amount.extra) {
      for (const [kind, count] of amount.extra) share = Math.max(share, count / (total.extra?.get(kind) || Infinity));
    }
    return share;
  }

  want(ask: Ask, change: 1 | -1): void {
    countSize(this.wanted, ask.sizeKey, ask.size, change);
  }

  #count({ size }: NodeRecord, change: 1 | -1): void {
    this.nodeCount += change;
    this.total.add(size, change);
    countSize(this.shapes, size.key, size, change);
  }
}

function countSize(counts: Partition["shapes"], key: string, size: Tally, change: number): void {
  const entry = counts.get(key);
  if (!entry) counts.set(key, { size, count: change });
  else if (entry.count + change === 0) counts.delete(key);
  else entry.count += change;
}
