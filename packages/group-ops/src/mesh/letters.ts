import { missing } from "../error.js";
import { Inbox, type Message } from "./inbox.js";

/** Messages from one member to another, by sender and tag. They are kept until they are asked for. */
export class Letters {
  readonly #inboxes = new Map<number, Map<number, Inbox>>();

  put(from: number, tag: number, message: Message): void {
    this.#inbox(from, tag).put(message);
    this.#tidy(from, tag);
  }

  has(from: number, tag: number): boolean {
    return this.#inboxes.get(from)?.get(tag)?.hasMessage ?? false;
  }

  async take(from: number, tag: number, timeoutMs: number): Promise<Message> {
    const inbox = this.#inbox(from, tag);
    let waiting = true;
    const giveUp = () => waiting && inbox.rejectReceivers(missing([from], `send anything within ${timeoutMs} ms`));
    // Timers run before sockets are read, so after a long computation here the message may be one turn away.
    const timer = inbox.hasMessage ? undefined : setTimeout(() => setImmediate(giveUp), timeoutMs);
    try {
      return await inbox.take();
    } finally {
      waiting = false;
      clearTimeout(timer);
      this.#tidy(from, tag);
    }
  }

  rejectReceivers(from: number, error: Error): void {
    for (const inbox of this.#inboxes.get(from)?.values() ?? []) inbox.rejectReceivers(error);
  }

  #inbox(from: number, tag: number): Inbox {
    const tags = this.#inboxes.get(from) ?? new Map<number, Inbox>();
    const inbox = tags.get(tag) ?? new Inbox();
    this.#inboxes.set(from, tags.set(tag, inbox));
    return inbox;
  }

  #tidy(from: number, tag: number): void {
    const tags = this.#inboxes.get(from);
    const inbox = tags?.get(tag);
    if (inbox && !inbox.hasMessage && !inbox.receiver) tags?.delete(tag);
  }
}
