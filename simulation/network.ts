// Connections as TCP gives them: each keeps its own order, and overtakes the others as it likes.
import type { Process, World } from "./world.js";

/** A connection that carries nothing is given up by the kernel in the end. */
const KEEP_ALIVE_MS = 120_000;

export class Socket {
  onClosed = () => {};
  isOpen = true;
  /** All that it sends is lost, and it is not told. */
  isMute = false;
  peer: Socket = this;
  #busyUntil = 0;
  readonly #onEnd = (silently: boolean) => {
    if (silently) this.mute();
    this.close();
  };

  constructor(
    private readonly network: Network,
    readonly owner: Process,
  ) {
    network.sockets.add(this);
    owner.onEnd.add(this.#onEnd);
  }

  /** The message is what its receiver does on reading it. */
  send(read: () => void): void {
    if (!this.isOpen) return;
    const { world } = this.network;
    this.#busyUntil = Math.max(this.#busyUntil, world.now + this.network.latency());
    world.at(this.#busyUntil, () => this.isMute || this.peer.owner.run(() => this.peer.isOpen && read()));
  }

  /** What it has sent still arrives. */
  close(): void {
    this.send(() => this.peer.#shut());
    this.#shut();
  }

  /** What is on its way is lost, and each end finds out in its own time. */
  reset(longestMs: number): void {
    for (const end of [this, this.peer]) {
      end.isMute = true;
      end.owner.after(this.network.world.lasting(longestMs), () => end.#shut());
    }
  }

  mute(): void {
    this.isMute = true;
    this.peer.owner.after(KEEP_ALIVE_MS, () => this.peer.close());
  }

  delay(ms: number): void {
    this.#busyUntil = Math.max(this.#busyUntil, this.network.world.now) + ms;
  }

  #shut(): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    this.network.sockets.delete(this);
    this.owner.onEnd.delete(this.#onEnd);
    this.owner.after(0, () => this.onClosed());
  }
}

export class Network {
  readonly sockets = new Set<Socket>();
  slowUntil = 0;
  /** Until when each of these reaches nobody. */
  readonly #isolated = new WeakMap<Process, number>();

  constructor(readonly world: World) {}

  latency(): number {
    return this.world.lasting(this.world.now < this.slowUntil ? 3000 : 20);
  }

  /** Returns the caller's end. */
  connect(from: Process, to: Process): Socket {
    const [near, far] = [new Socket(this, from), new Socket(this, to)];
    [near.peer, far.peer] = [far, near];
    if ([from, to].some((end) => this.world.now < (this.#isolated.get(end) ?? 0)))
      for (const end of [near, far]) end.mute();
    if (!to.isAlive) far.close();
    return near;
  }

  isolate(process: Process, ms: number): void {
    this.#isolated.set(process, this.world.now + ms);
    for (const socket of this.sockets) if (socket.owner === process || socket.peer.owner === process) socket.mute();
  }
}
