import { GroupError, type GroupErrorCode } from "./error.js";
import type { Settings } from "./settings.js";

/** How long the members of a group that has failed get to notice, and to clean up. */
export const STRAGGLER_GRACE_MS = 2000;

/** The other failures are mistakes in the program, and would only happen again. */
const PASSING: ReadonlySet<GroupErrorCode> = new Set(["MEMBER_LOST", "MEMBER_FAILED", "MEMBER_MISSING"]);

/** What one attempt starts from, and what it saves for the next. */
export class History {
  readonly #size: number;
  #complete: ReadonlyMap<number, Uint8Array>;
  #partial = new Map<number, Uint8Array>();
  /** Whether the attempt ended because the cluster took an executor back. */
  preempted = false;

  constructor(
    size: number,
    readonly attempt = 0,
    states: ReadonlyMap<number, Uint8Array> = new Map(),
  ) {
    this.#size = size;
    this.#complete = states;
  }

  restored(rank: number): Uint8Array | undefined {
    return this.#complete.get(rank);
  }

  /** No member starts a checkpoint before all have saved the one before, so two are never mixed. */
  save(rank: number, state: Uint8Array): void {
    if (this.#partial.set(rank, state).size < this.#size) return;
    this.#complete = this.#partial;
    this.#partial = new Map();
  }

  next(): History {
    return new History(this.#size, this.attempt + 1, this.#complete);
  }
}

export async function withRestarts<T>(
  { size, restarts }: Settings,
  attempt: (history: History) => Promise<T>,
  onRestart?: (error: GroupError) => void,
): Promise<T> {
  for (let history = new History(size), left = restarts; ; history = history.next()) {
    try {
      return await attempt(history);
    } catch (error) {
      if (!(error instanceof GroupError && PASSING.has(error.code)) || restarts === 0) throw error;
      if (!history.preempted && left-- === 0) throw error;
      onRestart?.(error);
    }
  }
}
