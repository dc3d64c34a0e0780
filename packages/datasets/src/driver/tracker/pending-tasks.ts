/** How long a task waits for an executor on one of its preferred hosts. */
const LOCALITY_WAIT_MS = 3000;

export interface Placement {
  /** Executors that hold the partition in their cache, best first. The task waits for one however long it takes. */
  readonly executors: readonly string[];
  readonly hosts: readonly string[];
  /** The task is of use on its executor only, so even a retry stays there. */
  readonly pinned?: boolean;
  /** It has little to do, wherever it runs, so the others start first. */
  readonly isQuick?: boolean;
}

export interface Slot {
  readonly id: string;
  readonly host: string;
  /** It is held up by a task that was dismissed and has not stopped. */
  readonly stalled?: boolean;
}

class Line {
  readonly #partitions: number[] = [];
  #next = 0;

  push(partition: number): void {
    this.#partitions.push(partition);
  }

  /** A partition can stand in several lines; `waiting` says whether it is still to be run. */
  take(waiting: Set<number>): number | undefined {
    while (this.#next < this.#partitions.length) {
      const partition = this.#partitions[this.#next++];
      if (partition !== undefined && waiting.delete(partition)) return partition;
    }
    return undefined;
  }
}

function lineOf(lines: Map<string, Line>, key: string): Line {
  const line = lines.get(key) ?? new Line();
  lines.set(key, line);
  return line;
}

/** The partitions of a stage that wait for an executor, arranged for one fixed set of executors. */
export class PendingTasks {
  readonly #slots: readonly Slot[];
  readonly #ids: ReadonlySet<string>;
  readonly #hosts: ReadonlySet<string>;
  readonly #waiting = new Set<number>();
  readonly #byExecutor = new Map<string, Line>();
  readonly #byHost = new Map<string, Line>();
  readonly #anywhere = new Line();
  readonly #quick = new Line();
  readonly #elsewhereLater = new Line();
  readonly #created: number;
  /** When tasks with preferred hosts may start to run on others. */
  impatientAt: number | undefined;

  /** On the `expected` hosts, executors are about to start. */
  constructor(slots: readonly Slot[], now: number, expected: readonly string[]) {
    this.#slots = slots.filter((slot) => !slot.stalled);
    this.#ids = new Set(slots.map((slot) => slot.id));
    this.#hosts = new Set([...this.#slots.map((slot) => slot.host), ...expected]);
    this.#created = now;
  }

  get size(): number {
    return this.#waiting.size;
  }

  /** A retry goes to an executor that it has not `failedOn`, if there is one, in case the fault lay there. */
  add(partition: number, placement: Placement, failedOn: readonly string[]): void {
    this.#waiting.add(partition);
    const hosts = placement.hosts.filter((host) => this.#hosts.has(host));
    const untried = failedOn.length > 0 ? this.#slots.filter((slot) => !failedOn.includes(slot.id)) : [];
    const holder = placement.executors.find((id) => this.#ids.has(id));
    if (untried.length > 0 && !placement.pinned) {
      for (const { id } of untried) lineOf(this.#byExecutor, id).push(partition);
    } else if (holder !== undefined) {
      lineOf(this.#byExecutor, holder).push(partition);
    } else if (placement.isQuick) {
      this.#quick.push(partition);
    } else if (hosts.length > 0) {
      for (const host of hosts) lineOf(this.#byHost, host).push(partition);
      this.#elsewhereLater.push(partition);
      this.impatientAt = this.#created + LOCALITY_WAIT_MS;
    } else {
      this.#anywhere.push(partition);
    }
  }

  take({ id, host }: Slot, now: number): number | undefined {
    const waiting = this.#waiting;
    return (
      this.#byExecutor.get(id)?.take(waiting) ??
      this.#byHost.get(host)?.take(waiting) ??
      this.#anywhere.take(waiting) ??
      this.#quick.take(waiting) ??
      (now >= (this.impatientAt ?? now) ? this.#elsewhereLater.take(waiting) : undefined)
    );
  }
}
