// Nodes know only this much of what runs on them and of what waits for them.
import type { Resource } from "@heddle/resources";
import type { Container, Node } from "../records.js";
import { NOTHING, Tally } from "../tally.js";
import { Lines, type Linked } from "./line.js";
import { type Indexed, type Room, RoomIndex } from "./room-index.js";

interface Waiting<Ask> extends Linked<Ask> {
  readonly size: Tally;
  readonly sizeKey: string;
}

interface Held {
  readonly container: Container;
  readonly application: { readonly sequence: number };
  onNode: number;
  seat: number;
}

/** No application has this sequence. */
const VACANT = -1;

export class NodeOf<Ask extends Waiting<Ask>, Grant extends Held> implements Node {
  readonly size: Tally;
  readonly free: Tally;
  /**
   * Each grant, after the sequence of its application, since placement counts those for every candidate. A grant that
   * goes leaves its seat to the next, so nothing is moved or searched for.
   */
  readonly #seats: (number | Grant | undefined)[] = [];
  #inOrder: readonly Grant[] | undefined = undefined;
  #everHeld = 0;
  readonly strays = new Map<string, Container>();
  /** While this waits for room here, the node takes nothing else. */
  reservedFor: Ask | undefined = undefined;
  draining = false;

  constructor(
    readonly id: string,
    readonly host: string,
    readonly capacity: Resource,
    readonly partition: PartitionOf<Ask, Grant>,
    readonly sequence: number,
  ) {
    this.size = Tally.of(capacity);
    this.free = Tally.of(capacity);
  }

  /** Oldest first. */
  get grants(): readonly Grant[] {
    this.#inOrder ??= this.#seats.filter((each) => typeof each === "object").sort((a, b) => a.onNode - b.onNode);
    return this.#inOrder;
  }

  hold(grant: Grant): void {
    const seats = this.#seats;
    let seat = 0;
    while (seat < seats.length && seats[seat] !== VACANT) seat += 2;
    seats[seat] = grant.application.sequence;
    seats[seat + 1] = grant;
    grant.seat = seat;
    grant.onNode = this.#everHeld++;
    this.#inOrder = undefined;
  }

  drop({ seat }: Grant): void {
    this.#seats[seat] = VACANT;
    this.#seats[seat + 1] = undefined;
    this.#inOrder = undefined;
  }

  countOf({ sequence }: Grant["application"]): number {
    let count = 0;
    for (let seat = 0; seat < this.#seats.length; seat += 2) if (this.#seats[seat] === sequence) count++;
    return count;
  }

  get containers(): ReadonlyMap<string, Container> {
    return new Map(this.grants.map(({ container }) => [container.id, container]));
  }

  get label(): string {
    return this.partition.label;
  }

  get available(): Resource {
    return this.free.resource;
  }
}

export const emptiestFirst = (a: Indexed, b: Indexed): number =>
  b.free.memory - a.free.memory || b.free.vcores - a.free.vcores || a.sequence - b.sequence;

/** The nodes of one label, and the sizes that wait for them. */
export class PartitionOf<Ask extends Waiting<Ask>, Grant extends Held> {
  readonly total = new Tally();
  readonly byHost = new Map<string, Set<NodeOf<Ask, Grant>>>();
  /** Nodes by their size, so that asking what could ever fit costs no scan of them. */
  readonly shapes = new Map<string, { readonly size: Tally; count: number }>();
  /** The sizes of the asks that are in line. */
  readonly wanted = new Map<string, { readonly size: Tally; count: number }>();
  /** Asks that have reserved a node, by size. */
  readonly reservations = new Lines<Ask>();
  /** The gang for which freed room is being kept. */
  gang: Ask | undefined = undefined;
  readonly drivers = {
    /** Those that only room keeps from starting, in the order in which they came that far. */
    next: new Set<Grant["application"]>(),
    started: new Set<Grant["application"]>(),
    /** Those of `started` that can do nothing until they are granted executors. */
    stalled: new Set<Grant["application"]>(),
    /** What has changed since the last review. `room` is `started`, their needs, the nodes or the queues. */
    changes: new Set<"next" | "stalled" | "room">(),
  };
  nodeCount = 0;
  #dominant = true;
  /**
   * Nodes with some room and no reservation, by free memory. Those with enough come first, and among them the index
   * knows where the vcores are, so a search takes logarithmic time however the room is broken up.
   */
  readonly #open = new RoomIndex<NodeOf<Ask, Grant>>();

  constructor(readonly label: string) {}

  /** False under the default calculator. */
  get dominant(): boolean {
    return this.#dominant;
  }

  set dominant(dominant: boolean) {
    if (dominant === this.#dominant) return;
    const nodes = [...this.byHost.values()].flatMap((nodes) => [...nodes]);
    for (const node of nodes) this.#open.delete(node);
    this.#dominant = dominant;
    for (const node of nodes) if (this.#isOpen(node)) this.#open.add(node);
  }

  /** The one open node, if there is no other. On a full cluster that is the one where a container has just ended. */
  get onlyOpen(): NodeOf<Ask, Grant> | undefined {
    return this.#open.only;
  }

  /** Whether no open node has any room. */
  get isFull(): boolean {
    return this.#open.isEmpty;
  }

  add(node: NodeOf<Ask, Grant>): void {
    this.#count(node, 1);
    this.byHost.set(node.host, (this.byHost.get(node.host) ?? new Set<NodeOf<Ask, Grant>>()).add(node));
    if (this.#isOpen(node)) this.#open.add(node);
  }

  remove(node: NodeOf<Ask, Grant>): void {
    this.#count(node, -1);
    const neighbours = this.byHost.get(node.host);
    if (neighbours?.delete(node) && neighbours.size === 0) this.byHost.delete(node.host);
    this.#open.delete(node);
  }

  /** Takes room on a node or, with a `sign` of -1, gives it back. */
  occupy(node: NodeOf<Ask, Grant>, size: Tally, sign: 1 | -1): void {
    if (this.#isOpen(node)) this.#open.delete(node);
    node.free.add(size, -sign);
    if (this.#isOpen(node)) this.#open.add(node);
  }

  close(node: NodeOf<Ask, Grant>, ask: Ask): void {
    this.#open.delete(node);
    node.reservedFor = ask;
  }

  reopen(node: NodeOf<Ask, Grant>): void {
    node.reservedFor = undefined;
    if (this.#isOpen(node)) this.#open.add(node);
  }

  /** Visits the open nodes that have room for `size`, emptiest first, until `visit` returns something. */
  withRoom<Found>(size: Tally, visit: (node: NodeOf<Ask, Grant>) => Found | undefined): Found | undefined {
    const need: Room = this.dominant ? size : { memory: size.memory, vcores: -Infinity, others: size.others };
    if (!size.extra) return this.#open.find(visit, need);
    return this.#open.find((node) => (this.fits(node, size) ? visit(node) : undefined), need);
  }

  someNode(test: (node: NodeOf<Ask, Grant>) => boolean): boolean {
    for (const nodes of this.byHost.values()) for (const node of nodes) if (test(node)) return true;
    return false;
  }

  hasRoom(size: Tally): boolean {
    const only = this.#open.only;
    return only ? this.fits(only, size) : (this.withRoom(size, () => true) ?? false);
  }

  fits({ free }: NodeOf<Ask, Grant>, size: Tally): boolean {
    return free.holds(size, 1, NOTHING, this.#dominant);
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

  /** An amount, with `times` more of `size`, as one number for comparing: its largest share of a kind that counts. */
  weigh(amount: Tally, size: Tally = NOTHING, times = 0): number {
    const { total } = this;
    const ofMemory = (amount.memory + size.memory * times) / (total.memory || 1);
    if (!this.dominant) return ofMemory;
    const share = Math.max(ofMemory, (amount.vcores + size.vcores * times) / (total.vcores || 1));
    return amount.extra || size.extra ? Math.max(share, this.#weighExtra(amount, size, times)) : share;
  }

  #weighExtra(amount: Tally, size: Tally, times: number): number {
    const { extra } = new Tally().add(amount).add(size, times);
    let share = -Infinity;
    for (const [kind, count] of extra ?? []) share = Math.max(share, count / (this.total.extra?.get(kind) || Infinity));
    return share;
  }

  want(ask: Ask, change: 1 | -1): void {
    countSize(this.wanted, ask.sizeKey, ask.size, change);
  }

  /** Every container needs memory and a vcore. */
  #isOpen({ free, reservedFor, draining }: NodeOf<Ask, Grant>): boolean {
    return free.memory > 0 && (free.vcores > 0 || !this.#dominant) && !reservedFor && !draining;
  }

  #count({ size }: NodeOf<Ask, Grant>, change: 1 | -1): void {
    this.nodeCount += change;
    this.total.add(size, change);
    countSize(this.shapes, size.key, size, change);
  }
}

function countSize(
  counts: Map<string, { readonly size: Tally; count: number }>,
  key: string,
  size: Tally,
  change: number,
): void {
  const entry = counts.get(key);
  if (!entry) counts.set(key, { size, count: change });
  else if (entry.count + change === 0) counts.delete(key);
  else entry.count += change;
}
