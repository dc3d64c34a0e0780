import { HANDLE } from "@heddle/closures";
import { collectGarbage, type Executor } from "@heddle/runtime";
import type { Holding } from "../../executor/messages.js";
import { SERVICE } from "../../service-reference.js";
import type { Shared } from "../../sharing/shared.js";
import type { Shipment } from "./shipment.js";
import type { StageRun } from "./stage-run.js";

/** The driver allocates so little that it might never collect by itself, while executors' disks fill. */
const BYTES_BETWEEN_COLLECTIONS = 2 ** 29;
/** How long executors have to close their per-executor values. */
const CLOSE_TIMEOUT_MS = 5000;

interface Holder {
  readonly executor: Executor;
  readonly stages: Map<number, Promise<void>>;
  readonly shared: Set<number>;
  hasValues?: boolean;
}

/** What executors hold for the driver. Each thing is sent to an executor once, and freed when its owner is garbage. */
export class Holdings {
  /** For each dataset that is cached, the executors that have stored each partition. Its tasks go to the first. */
  readonly caches = new Map<number, Map<number, Set<string>>>();
  readonly #holders = new Map<string, Holder>();
  readonly #shuffles = new Map<number, WeakRef<StageRun>>();
  readonly #finalizer = new FinalizationRegistry<Holding>((holding) => this.release(holding));
  #bytesSinceCollection = 0;

  get executors(): Executor[] {
    return Array.from(this.#holders.values(), ({ executor }) => executor);
  }

  /** The map stages whose output may yet be read, the latest first. */
  get shuffles(): StageRun[] {
    return [...this.#shuffles.values()].flatMap((run) => run.deref() ?? []).reverse();
  }

  /** Whether it may have per-executor values, which only an orderly end closes. */
  hasValues(id: string): boolean {
    return this.#holders.get(id)?.hasValues ?? false;
  }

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

  /** Frees the executors' copies when `shared` is garbage, or when the returned function is called. */
  track(shared: Shared): () => void {
    const holding = { kind: "shared", id: shared[HANDLE]().id } as const;
    this.releaseWith(shared, holding);
    return () => this.release(holding);
  }

  trackShuffle(run: StageRun): void {
    this.#shuffles.set(run.id, new WeakRef(run));
    this.releaseWith(run, { kind: "shuffle", id: run.id });
  }

  releaseWith(owner: object, holding: Holding): void {
    this.#finalizer.register(owner, holding);
  }

  release(holding: Holding): void {
    if (holding.kind === "cache") this.caches.delete(holding.id);
    if (holding.kind === "shuffle") this.#shuffles.delete(holding.id);
    for (const { executor, stages, shared } of this.#holders.values()) {
      if (holding.kind === "shared" && !shared.delete(holding.id)) continue;
      const sent = holding.kind === "stage" ? stages.get(holding.id) : Promise.resolve();
      if (holding.kind === "stage") stages.delete(holding.id);
      // An executor that cannot be told is gone, with all that it held.
      sent?.then(() => executor.call(SERVICE, "release", holding)).catch(() => {});
    }
  }

  /** Has all executors, or `only` one, close their per-executor values, and returns what went wrong. */
  async closeValues(only?: Executor): Promise<string[]> {
    const holders = [...this.#holders.values()].filter(
      (each) => each.hasValues && each.executor === (only ?? each.executor),
    );
    if (holders.length === 0) return [];
    let timer: NodeJS.Timeout | undefined;
    const late = new Promise<string[]>((resolve) => {
      timer = setTimeout(resolve, CLOSE_TIMEOUT_MS, [`it took more than ${CLOSE_TIMEOUT_MS / 1000} seconds`]);
    });
    // An executor that cannot be told is gone.
    const close = ({ executor }: Holder) => executor.call(SERVICE, "closeValues", undefined).catch(() => []);
    const problems = await Promise.all(holders.map((holder) => Promise.race([close(holder), late])));
    clearTimeout(timer);
    return problems.flat();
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

  async #send({ message, shared, packages }: Shipment, holder: Holder): Promise<void> {
    const { executor, shared: held } = holder;
    await executor.providePackages(packages);
    const calls: Promise<void>[] = [];
    for (const [handle, { bytes }] of shared) {
      const { id, kind } = handle[HANDLE]();
      holder.hasValues ||= kind === "per-executor";
      if (!held.has(id)) calls.push(executor.call(SERVICE, "share", { id, bytes }));
      held.add(id);
    }
    const handles = [...shared.keys()].map((handle) => handle[HANDLE]());
    await Promise.all([...calls, executor.call(SERVICE, "openStage", { stage: message, shared: handles })]);
  }
}
