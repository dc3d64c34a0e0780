import { collectGarbage, type Executor, HANDLE } from "@heddle/runtime";
import type { Holding } from "../execution/messages.js";
import { SERVICE } from "../service-reference.js";
import type { Shipment } from "./shipment.js";

/** The driver allocates so little that it might never collect by itself, while executors' disks fill. */
const BYTES_BETWEEN_COLLECTIONS = 2 ** 29;

interface Holder {
  readonly executor: Executor;
  readonly stages: Map<number, Promise<void>>;
  readonly shared: Set<number>;
}

/** What executors hold for the driver. Each thing is sent to an executor once, and freed when its owner is garbage. */
export class Holdings {
  readonly #holders = new Map<string, Holder>();
  readonly #finalizer = new FinalizationRegistry<Holding>((holding) => this.release(holding));
  #bytesSinceCollection = 0;

  add(executor: Executor): void {
    this.#holders.set(executor.id, { executor, stages: new Map(), shared: new Set() });
  }

  remove(id: string): void {
    this.#holders.delete(id);
  }

  /** Resolves when the executor can run the shipment's tasks. */
  async deliver(shipment: Shipment, id: string): Promise<Executor> {
    const holder = this.#holders.get(id);
    if (!holder) throw new Error(`Executor ${id} has been lost.`);
    const { key } = shipment.message;
    const sent = holder.stages.get(key) ?? this.#send(shipment, holder);
    holder.stages.set(key, sent);
    await sent;
    return holder.executor;
  }

  releaseWith(owner: object, holding: Holding): void {
    this.#finalizer.register(owner, holding);
  }

  release(holding: Holding): void {
    for (const { executor, stages, shared } of this.#holders.values()) {
      if (holding.kind === "shared" && !shared.delete(holding.id)) continue;
      const sent = holding.kind === "stage" ? stages.get(holding.id) : Promise.resolve();
      if (holding.kind === "stage") stages.delete(holding.id);
      // An executor that cannot be told is gone, with all that it held.
      sent?.then(() => executor.call(SERVICE, "release", holding)).catch(() => {});
    }
  }

  noteWritten(bytes: number): void {
    this.#bytesSinceCollection += bytes;
  }

  /** Finds the shuffles of datasets that the script has let go of, if enough has been written to make it worthwhile. */
  sweep(): void {
    if (this.#bytesSinceCollection < BYTES_BETWEEN_COLLECTIONS) return;
    this.#bytesSinceCollection = 0;
    collectGarbage();
  }

  async #send({ message, shared, packages }: Shipment, { executor, shared: held }: Holder): Promise<void> {
    await executor.providePackages(packages);
    const calls: Promise<void>[] = [];
    for (const [handle, { bytes }] of shared) {
      const { id } = handle[HANDLE]();
      if (!held.has(id)) calls.push(executor.call(SERVICE, "share", { id, bytes }));
      held.add(id);
    }
    const handles = [...shared.keys()].map((handle) => handle[HANDLE]());
    await Promise.all([...calls, executor.call(SERVICE, "openStage", { stage: message, shared: handles })]);
  }
}
