import { HeddleError } from "@heddle/base";

/** How many parts may be on their way before the caller has taken the first. */
const PARTS_IN_FLIGHT = 4;

/** What a handler can do besides replying. */
export interface CallContext {
  /** Aborts when the caller cancels or the channel closes. */
  readonly signal: AbortSignal;
  /** The same as `signal.aborted`, without the cost of making the signal. */
  readonly aborted: boolean;
  /** Streams bytes to the caller's `onPart`, waiting while the caller is behind. Await each before the next. */
  sendPart(bytes: Uint8Array): Promise<void>;
}

export class ServedCall implements CallContext {
  aborted = false;
  readonly #controller = new AbortController();
  readonly #transmit: (bytes: Uint8Array) => void;
  #credit = PARTS_IN_FLIGHT;
  #wake: (() => void) | undefined;

  constructor(transmit: (bytes: Uint8Array) => void) {
    this.#transmit = transmit;
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  async sendPart(bytes: Uint8Array): Promise<void> {
    while (this.#credit === 0 && !this.signal.aborted) await new Promise<void>((resolve) => (this.#wake = resolve));
    this.signal.throwIfAborted();
    this.#credit--;
    this.#transmit(bytes);
  }

  addCredit(): void {
    this.#credit++;
    this.#wake?.();
  }

  abort(reason: Error = new HeddleError("CANCELLED", "The caller cancelled the call.")): void {
    this.aborted = true;
    this.#controller.abort(reason);
    this.#wake?.();
  }
}
