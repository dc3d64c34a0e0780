import { capture } from "@heddle/closures";
import { Shared } from "./shared.js";

/** A read-only value that each executor receives once, however many functions and jobs use it. */
export interface Broadcast<T> {
  readonly value: T;
  /** Frees the executors' copies now, rather than when this object is garbage. Later jobs cannot use it. */
  destroy(): void;
}

export class DriverBroadcast<T> extends Shared implements Broadcast<T> {
  readonly #release: () => void;

  constructor(
    readonly value: T,
    track: (shared: Shared) => () => void,
  ) {
    super("broadcast", capture(value, { label: "the value given to broadcast()" }));
    this.#release = track(this);
  }

  destroy(): void {
    Shared.empty(this);
    this.#release();
  }
}
