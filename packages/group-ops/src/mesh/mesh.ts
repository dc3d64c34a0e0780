import { createHash } from "node:crypto";
import { fromFault, GroupError, lost, toFault } from "../error.js";
import { at, ranksOf, type Settings } from "../settings.js";
import type { Message } from "./inbox.js";
import { Lane, type Notice } from "./lane.js";
import { Letters } from "./letters.js";
import { type Header, Kind, Link } from "./link.js";
import { Turns } from "./turns.js";

/** Data that nobody has asked for yet is kept up to this size. Larger data waits in the socket, and holds its sender back. */
const EAGER_BYTES = 2 ** 14;
/** How long a member that has failed tries to say so. */
const FAREWELL_MS = 1000;

interface Departure {
  readonly error: GroupError;
  /** By lane, how many calls the member had done its part in. */
  readonly finished: Readonly<Record<number, number>>;
}

/** One member's links to all the others, and what it knows of who is still there. */
export class Mesh {
  readonly turns: Turns;
  onDeparture: ((rank: number, error: GroupError) => unknown) | undefined;
  readonly #links: readonly Link[];
  readonly #lanes = new Map<number, Lane>();
  readonly #letters = new Letters();
  readonly #departures = new Map<number, Departure>();
  /** Why the group as a whole cannot go on. */
  #failure: GroupError | undefined;
  /** Elastic rounds have the lanes -1, -2 and so on. Those before this one are over. */
  #lastRound = 0;
  #closed = false;

  constructor(
    readonly rank: number,
    readonly settings: Settings,
  ) {
    this.turns = new Turns(settings.timeoutMs);
    this.#links = ranksOf(settings.size).map(
      (from) =>
        new Link({
          place: (header) => this.#place(from, header),
          arrived: (header, bytes) => this.#arrived(from, header, bytes),
          ended: () => this.#depart(from, { error: lost(from, "its connection closed"), finished: {} }),
        }),
    );
  }

  link(rank: number): Link {
    return at(this.#links, rank);
  }

  retryLinks(): void {
    for (const link of this.#links) link.retry();
  }

  /** The lane of these members, who include this one. */
  laneOf(members: readonly number[]): Lane {
    if (members.length === this.settings.size) return this.#open(0, members);
    return this.#open(1 + createHash("sha256").update(members.join()).digest().readUIntLE(0, 5), members);
  }

  /** Ends the elastic round before, and gives a lane for the next. */
  nextRound(members: readonly number[]): Lane {
    if (this.#lastRound < 0) this.#lanes.delete(this.#lastRound);
    return this.#open(--this.#lastRound, members);
  }

  sendLetter(to: number, tag: number, { form, bytes }: Message): Promise<void> | undefined {
    if (to !== this.rank) return this.link(to).send(Kind.Letter, form, tag, [bytes]);
    this.#letters.put(to, tag, { form, bytes: new Uint8Array(bytes) });
    return undefined;
  }

  async receiveLetter(from: number, tag: number, timeoutMs = this.settings.timeoutMs): Promise<Message> {
    if (!this.#letters.has(from, tag)) this.requirePresent(from);
    return this.#letters.take(from, tag, timeoutMs);
  }

  requirePresent(rank: number): void {
    const error = this.#failure ?? this.#departures.get(rank)?.error;
    if (error) throw error;
  }

  requireNotLost(rank: number): void {
    const error = this.#departures.get(rank)?.error;
    if (error && error.code !== "MEMBER_LEFT") throw error;
  }

  tell(ranks: readonly number[], notice: Notice): void {
    if (this.#closed) return;
    const bytes = Buffer.from(JSON.stringify(notice));
    for (const rank of ranks) if (rank !== this.rank) void this.link(rank).send(Kind.Notice, 0, 0, [bytes]);
  }

  /** Gives up on a member whose sockets may never say that it is gone. */
  expel(rank: number, error: GroupError): void {
    this.#depart(rank, { error, finished: {} });
    this.link(rank).inlet?.destroy();
    this.link(rank).outlet?.destroy();
  }

  /** Tells the others that this member has returned, or has failed with `error`, and closes. */
  async leave(error?: GroupError): Promise<void> {
    const { rank } = this;
    const left = `The group waits for member ${rank}, which has returned. Every member must make the same calls.`;
    const fault = toFault(error ?? new GroupError("MEMBER_LEFT", left, [rank]));
    const finished = Object.fromEntries([...this.#lanes].map(([id, lane]) => [id, lane.finished]));
    this.tell(ranksOf(this.settings.size), { is: "farewell", finished, fault });
    this.#stop(error);
    const timer = setTimeout(() => this.close(), error ? FAREWELL_MS : this.settings.timeoutMs);
    await Promise.all(this.#links.map((link) => link.outlet?.end()));
    clearTimeout(timer);
  }

  /** Cuts every link. Calls fail with `error`, now and later. */
  close(error?: GroupError): void {
    this.#stop(error);
    for (const link of this.#links) link.outlet?.destroy();
  }

  #stop(error = new GroupError("GROUP_CLOSED", "The group has ended. Await every call before returning.")): void {
    if (this.#closed) return;
    this.#closed = true;
    this.turns.close();
    this.#failAll(error);
    for (const lane of this.#lanes.values()) lane.doom(0, error);
    for (const link of this.#links) link.inlet?.destroy();
  }

  #failAll(error: GroupError): void {
    this.#failure ??= error;
    for (const rank of this.#links.keys()) this.#letters.rejectReceivers(rank, this.#failure);
  }

  #lane(id: number): Lane {
    let lane = this.#lanes.get(id);
    if (!lane) {
      lane = new Lane(this, id);
      this.#lanes.set(id, lane);
    }
    return lane;
  }

  #open(id: number, members: readonly number[]): Lane {
    const lane = this.#lane(id);
    lane.members = members;
    lane.position = members.indexOf(this.rank);
    for (const [rank, departure] of this.#departures) this.#doomFor(lane, rank, departure);
    if (this.#closed && this.#failure) lane.doom(0, this.#failure);
    return lane;
  }

  #isOver(lane: number): boolean {
    return lane < 0 && lane > this.#lastRound;
  }

  #doomFor(lane: Lane, rank: number, { error, finished }: Departure): void {
    if (lane.members.includes(rank)) lane.doom((finished[lane.id] ?? 0) + 1, error);
  }

  #depart(rank: number, departure: Departure): void {
    if (this.#closed || this.#departures.has(rank)) return;
    this.#departures.set(rank, departure);
    for (const lane of this.#lanes.values()) this.#doomFor(lane, rank, departure);
    const { error } = departure;
    this.onDeparture?.(rank, error);
    const returned = error.code === "MEMBER_LEFT" && error.members[0] === rank;
    if (returned || this.settings.elastic) this.#letters.rejectReceivers(rank, error);
    else this.#failAll(error);
  }

  #place(from: number, { kind, lane: id, length }: Header): Uint8Array | "wait" | "skip" {
    this.turns.poller.heard();
    if (kind === Kind.Opening || kind === Kind.Notice) return Buffer.allocUnsafe(length);
    if (kind === Kind.Data) {
      if (this.#isOver(id) || this.#lane(id).failure) return "skip";
      const { receiver } = this.#lane(id).inbox(from);
      if (receiver?.into) return receiver.into;
      if (!receiver && length > EAGER_BYTES) return "wait";
    }
    // Not from Node's pool, because a typed array is made over these very bytes.
    return Buffer.allocUnsafeSlow(length);
  }

  #arrived(from: number, { kind, form, lane }: Header, bytes: Uint8Array): void {
    if (kind === Kind.Letter) this.#letters.put(from, lane, { form, bytes });
    else if (kind === Kind.Notice) this.#heed(from, JSON.parse(new TextDecoder().decode(bytes)));
    else if (!this.#isOver(lane)) this.#lane(lane).inbox(from).put({ form, bytes });
  }

  #heed(from: number, notice: Notice): void {
    if (notice.is === "farewell") this.#depart(from, { error: fromFault(notice.fault), finished: notice.finished });
    else if (notice.is === "present") this.turns.present(from);
    else if (this.#isOver(notice.lane)) return;
    else if (notice.is === "fault") this.#lane(notice.lane).doom(notice.call, fromFault(notice.fault));
    else if (this.#lane(notice.lane).started >= notice.call) this.tell([from], { is: "present" });
  }
}
