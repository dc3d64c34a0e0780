import { type Fault, type GroupError, toFault } from "../error.js";
import { at, type Settings } from "../settings.js";
import { Inbox, type Message } from "./inbox.js";
import { Kind, type Link } from "./link.js";
import type { Turns } from "./turns.js";

export type Notice =
  | { readonly is: "fault"; readonly lane: number; readonly call: number; readonly fault: Fault }
  | { readonly is: "roll-call"; readonly lane: number; readonly call: number }
  | { readonly is: "present" }
  | { readonly is: "farewell"; readonly finished: Record<number, number>; readonly fault: Fault };

/** What a lane needs of the mesh that it is in. */
interface Carrier {
  readonly rank: number;
  readonly settings: Settings;
  readonly turns: Turns;
  link(rank: number): Link;
  retryLinks(): void;
  laneOf(members: readonly number[]): Lane;
  tell(ranks: readonly number[], notice: Notice): void;
}

/**
 * The numbered calls of one set of members: MPI's communicator. Algorithms address members by position in `members`.
 * A lane exists from its first frame, which may come before this member has opened it and knows who is in it.
 */
export class Lane {
  members: readonly number[] = [];
  position = 0;
  started = 0;
  finished = 0;
  /** Once set, this member makes no more calls here, and what arrives is dropped. */
  failure: GroupError | undefined;
  readonly #inboxes: Inbox[] = [];
  #doom: { readonly call: number; readonly error: GroupError } | undefined;
  #unsent: Promise<void>[] = [];
  #interrupt: ((error: Error) => void) | undefined;

  constructor(
    readonly mesh: Carrier,
    readonly id: number,
  ) {}

  get size(): number {
    return this.members.length;
  }

  inbox(rank: number): Inbox {
    this.#inboxes[rank] ??= new Inbox();
    return this.#inboxes[rank];
  }

  begin(): void {
    this.started++;
    if (this.#doom) this.doom(this.#doom.call, this.#doom.error);
    if (this.failure) throw this.failure;
  }

  /** The bytes must stay as they are until `flush()`. */
  send(to: number, { form, bytes }: Message): void {
    this.sendParts(to, Kind.Data, form, [bytes]);
  }

  sendParts(to: number, kind: number, form: number, parts: readonly Uint8Array[]): void {
    if (this.failure) throw this.failure;
    const unsent = this.mesh.link(at(this.members, to)).send(kind, form, this.id, parts);
    if (unsent) this.#unsent.push(unsent);
  }

  receive(from: number, into?: Uint8Array): Promise<Message> {
    if (this.failure) throw this.failure;
    const rank = at(this.members, from);
    const message = this.inbox(rank).take(into);
    this.mesh.link(rank).retry();
    return message;
  }

  /** A receive that is awaited later, or never if an earlier one fails. */
  post(from: number, into?: Uint8Array): Promise<Message> {
    const message = this.receive(from, into);
    message.catch(() => {});
    return message;
  }

  flush(): Promise<unknown> | undefined {
    return this.#unsent.length === 0 ? undefined : this.unlessFailed(Promise.all(this.#unsent.splice(0)));
  }

  unlessFailed<T>(work: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      work.then(resolve, reject);
      this.#interrupt = reject;
      if (this.failure) reject(this.failure);
    });
  }

  /** No call from number `call` on can complete. Earlier ones can, since whoever failed had done its part in them. */
  doom(call: number, error: GroupError): void {
    if (!this.#doom || call < this.#doom.call) this.#doom = { call, error };
    if (this.started > this.finished && this.started >= call) this.fail(error);
  }

  /** Asks who else is in the present call, and returns this member's own rank. */
  callRoll(): number {
    this.mesh.tell(this.members, { is: "roll-call", lane: this.id, call: this.started });
    return this.mesh.rank;
  }

  /** Ends the current call and all later ones, here and on every other member. */
  fail(error: GroupError): void {
    if (this.failure) return;
    this.failure = error;
    this.#unsent = [];
    this.#interrupt?.(error);
    for (const inbox of this.#inboxes) inbox?.rejectReceivers(error);
    this.mesh.tell(this.members, { is: "fault", lane: this.id, call: this.finished + 1, fault: toFault(error) });
    // A frame that waits for this lane is now dropped. Not at once: a link may be in the middle of reporting this.
    queueMicrotask(() => this.mesh.retryLinks());
  }
}
