import { connect, type Socket } from "node:net";
import { messageOf, watchdog } from "@heddle/base";
import type { Address } from "../configuration/configuration.js";

/** With a quarter of this, a long read takes a third longer. */
const READ_BYTES = 2 ** 20;
/** No message between packets comes near this. */
const LARGEST_MESSAGE = 2 ** 20;

/** What a datanode did wrong. Another may do better. */
export class Fault extends Error {
  constructor(
    readonly kind: "broken" | "silent" | "refused" | "corrupt",
    message: string,
    /** Which of a pipeline's datanodes it was. */
    readonly culprit = 0,
  ) {
    super(message);
  }
}

/** A message that cannot be read is its sender's fault. */
export function decode<T>(type: { decode(bytes: Uint8Array): T }, bytes: Uint8Array): T {
  try {
    return type.decode(bytes);
  } catch (error) {
    throw new Fault("broken", `it sent what cannot be read: ${messageOf(error)}`);
  }
}

/**
 * A socket to a datanode. It receives only while it is asked for bytes, always into the same memory, and only then does
 * its time limit run or does it keep a process alive.
 */
export class Link {
  readonly #socket: Socket;
  /** What has been received and not taken. */
  #unread = Buffer.alloc(0);
  /** Where bytes that came in pieces are put together. */
  #joined = Buffer.alloc(0);
  #fault: Fault | undefined;
  #wake = () => {};

  constructor(
    address: Address,
    private readonly timeoutMs: number,
  ) {
    const buffer = Buffer.allocUnsafeSlow(READ_BYTES);
    const callback = (length: number) => {
      this.#unread = buffer.subarray(0, length);
      this.#wake();
      return false;
    };
    this.#socket = connect({ ...address, noDelay: true, onread: { buffer, callback } })
      .on("error", (error) => this.close(new Fault("broken", Object(error).code ?? error.message)))
      .on("end", () => this.close())
      .unref();
  }

  /** The bytes must stay as they are until they have been answered. A failure shows in `take`. */
  send(...pieces: readonly Uint8Array[]): void {
    if (this.#fault) return;
    this.#socket.cork();
    for (const piece of pieces) this.#socket.write(piece);
    this.#socket.uncork();
  }

  /** The next bytes, which are valid until more are taken. */
  async take(length: number): Promise<Buffer> {
    if (length <= this.#unread.length) return this.#cut(length);
    if (length > this.#joined.length) this.#joined = Buffer.allocUnsafeSlow(length);
    for (let filled = 0; filled < length; ) {
      if (this.#unread.length === 0) await this.#receive();
      filled += this.#cut(length - filled).copy(this.#joined, filled);
    }
    return this.#joined.subarray(0, length);
  }

  /** A message that follows its length. */
  async message<T>(type: { decode(bytes: Uint8Array): T }): Promise<T> {
    let length = 0;
    for (let weight = 1, byte = 128; byte >= 128; weight *= 128) {
      byte = (await this.take(1)).readUInt8();
      length += (byte % 128) * weight;
      if (Math.max(length, weight) > LARGEST_MESSAGE) throw new Fault("broken", "it does not answer as a datanode");
    }
    return decode(type, await this.take(length));
  }

  close(fault?: Fault): void {
    this.#fault ??= fault ?? new Fault("broken", "it closed the connection");
    this.#socket.destroy();
    this.#wake();
  }

  #cut(length: number): Buffer {
    const bytes = this.#unread.subarray(0, length);
    this.#unread = this.#unread.subarray(bytes.length);
    return bytes;
  }

  async #receive(): Promise<void> {
    if (this.#fault) throw this.#fault;
    const watch = watchdog(this.timeoutMs, () =>
      this.close(new Fault("silent", `it was silent for ${this.timeoutMs} ms`)),
    );
    await new Promise<void>((resolve) => {
      this.#wake = resolve;
      this.#socket.ref().resume();
    });
    watch.stop();
    if (!this.#fault) this.#socket.unref();
  }
}
