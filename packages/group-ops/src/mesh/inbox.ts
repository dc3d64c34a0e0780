/** An encoded value. `form` says whether the bytes are a codec's, a number's or some typed array's. */
export interface Message {
  readonly form: number;
  readonly bytes: Uint8Array;
}

interface Receiver {
  readonly into: Uint8Array | undefined;
  resolve(message: Message): void;
  reject(error: Error): void;
}

/** Pairs one sender's messages with their receivers, both in order, whichever comes first. */
export class Inbox {
  readonly #messages: Message[] = [];
  readonly #receivers: Receiver[] = [];

  get hasMessage(): boolean {
    return this.#messages.length > 0;
  }

  get receiver(): Receiver | undefined {
    return this.#receivers[0];
  }

  take(into?: Uint8Array): Promise<Message> {
    return new Promise((resolve, reject) => {
      this.#receivers.push({ into, resolve, reject });
      const early = this.#messages.shift();
      if (early) this.put(early);
    });
  }

  put(message: Message): void {
    const receiver = this.#receivers.shift();
    if (receiver?.into && receiver.into !== message.bytes) receiver.into.set(message.bytes);
    if (receiver) receiver.resolve(message);
    else this.#messages.push(message);
  }

  rejectReceivers(error: Error): void {
    for (const receiver of this.#receivers.splice(0)) receiver.reject(error);
  }
}
