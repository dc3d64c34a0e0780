import type { Resource } from "@heddle/resources";
import type { Container } from "@heddle/scheduler";
import type { Account } from "./accounts.js";
import type { World } from "./world.js";

export interface Shape {
  readonly role: Container["role"];
  readonly resource: Resource;
  readonly gang: boolean;
  /** Its job can go on without it, so long as it has another executor. */
  readonly isSpare: boolean;
}

const NO_HOSTS: readonly string[] = [];

/** The containers that one job has asked for and holds. */
export class Requests {
  readonly #waiting = new Map<string, Shape>();
  readonly #held = new Map<string, Container>();
  #needed = 0;
  #executors = 0;
  #lastId = 0;

  constructor(
    private readonly applicationId: string,
    private readonly accounts: readonly Account[],
    private readonly world: World,
    private readonly changed: () => void,
  ) {}

  get waiting(): number {
    return this.#waiting.size;
  }

  /** Whether the job lacks a container that it cannot do without. */
  get isHeldUp(): boolean {
    return this.#needed > 0 || (this.#waiting.size > 0 && this.#executors === 0);
  }

  ask(shape: Shape, count: number): string[] {
    const { role, resource, gang, isSpare } = shape;
    const ids = Array.from({ length: count }, () => String(++this.#lastId));
    for (const id of ids) this.#waiting.set(id, shape);
    if (!isSpare) this.#needed += count;
    for (const account of this.accounts) account.waiting.change(this.world.now, count);
    const requests = ids.map((id) => ({ id, role, resource, preferredHosts: NO_HOSTS }));
    this.world.send({ type: "containers-requested", applicationId: this.applicationId, requests, gang });
    this.changed();
    return ids;
  }

  /** False if the request has been given up meanwhile. */
  grant(container: Container): boolean {
    if (!this.#stopWaiting(container.requestId)) return false;
    this.#held.set(container.requestId, container);
    this.#hold(container, 1);
    return true;
  }

  has(requestId: string): boolean {
    return this.#held.has(requestId) || this.#waiting.has(requestId);
  }

  /** Withdraws a request, or ends its container and returns that. */
  drop(requestId: string): Container | undefined {
    const container = this.#held.get(requestId);
    if (container) {
      this.#held.delete(requestId);
      this.#hold(container, -1);
      this.world.send({ type: "container-exited", container });
    } else if (this.#stopWaiting(requestId)) {
      this.world.send({ type: "request-released", applicationId: this.applicationId, requestId });
    }
    return container;
  }

  /** Those that wait go first, so that none is granted the room of another. Returns the containers that were held. */
  dropAll(): Container[] {
    return [...this.#waiting.keys(), ...this.#held.keys()].flatMap((id) => this.drop(id) ?? []);
  }

  #stopWaiting(requestId: string): boolean {
    const shape = this.#waiting.get(requestId);
    if (!shape) return false;
    this.#waiting.delete(requestId);
    if (!shape.isSpare) this.#needed--;
    for (const account of this.accounts) account.waiting.change(this.world.now, -1);
    this.changed();
    return true;
  }

  #hold({ role, resource }: Container, sign: 1 | -1): void {
    if (role === "executor") this.#executors += sign;
    for (const account of this.accounts) account.hold(this.world.now, resource, sign);
    this.changed();
  }
}
