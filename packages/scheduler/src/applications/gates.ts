import { type ApplicationRecord, Gate } from "../model/holders.js";
import type { QueueTree } from "../queues/tree.js";

/** Applies `max-parallel-apps`: of a leaf, of each of its ancestors, and of a user over all queues. */
export class Gates {
  readonly #queues: QueueTree;
  readonly #onOpened: (application: ApplicationRecord) => void;
  readonly #users = new Map<string, { readonly gate: Gate; applications: number }>();

  constructor(queues: QueueTree, onOpened: (application: ApplicationRecord) => void) {
    this.#queues = queues;
    this.#onOpened = onOpened;
  }

  enter(application: ApplicationRecord): void {
    const { user } = application;
    const limit = () => {
      const { byUser, default: usual } = this.#queues.config.userParallelApps;
      return byUser.get(user) ?? usual;
    };
    const entry = this.#users.get(user) ?? { gate: new Gate("user", user, limit), applications: 0 };
    entry.applications++;
    this.#users.set(user, entry);
    this.#try(application);
  }

  leave(application: ApplicationRecord): void {
    const gates = this.#vacate(application);
    const entry = this.#users.get(application.user);
    if (entry && --entry.applications === 0) this.#users.delete(application.user);
    for (const gate of gates) this.#open(gate);
  }

  /** `move` changes the application's leaf. One that has started goes on running. */
  transfer(application: ApplicationRecord, move: () => void): void {
    const left = this.#vacate(application);
    move();
    if (application.gate || application.state === "ACCEPTED") this.#try(application);
    else for (const gate of this.#gatesOf(application)) gate.running++;
    for (const gate of left) this.#open(gate);
  }

  /** For when the limits have changed. */
  review(): void {
    for (const { gate } of [...this.#queues.all.values(), ...this.#users.values()]) this.#open(gate);
  }

  #vacate(application: ApplicationRecord): Gate[] {
    const gates = this.#gatesOf(application);
    if (application.gate) application.gate.waiting.delete(application);
    else for (const gate of gates) gate.running--;
    return gates;
  }

  #open(gate: Gate): void {
    for (let next = gate.waiting.first; next && gate.running < gate.limit(); next = gate.waiting.first) {
      gate.waiting.delete(next);
      this.#try(next);
    }
  }

  #try(application: ApplicationRecord): void {
    const gates = this.#gatesOf(application);
    application.gate = gates.find((gate) => gate.running >= gate.limit());
    if (application.gate) {
      application.gate.waiting.add(application);
      return;
    }
    for (const gate of gates) gate.running++;
    this.#onOpened(application);
  }

  #gatesOf({ share, user }: ApplicationRecord): Gate[] {
    const own = this.#users.get(user)?.gate;
    return [...share.lineage.map(({ queue }) => queue.gate), ...(own ? [own] : [])];
  }
}
