import { HeddleError } from "@heddle/base";
import { type Captured, HANDLE } from "@heddle/closures";

/** What stands for a broadcast, an accumulator or a per-executor value inside a captured function. */
export interface HandleData {
  readonly kind: "broadcast" | "accumulator" | "per-executor";
  readonly id: number;
}

let lastId = 0;

/** Something that functions refer to by id. Its content is sent to each executor once. */
export class Shared {
  readonly #handle: HandleData;
  #content: Captured | undefined;

  constructor(kind: HandleData["kind"], content: Captured) {
    this.#handle = { kind, id: ++lastId };
    this.#content = content;
  }

  [HANDLE](): HandleData {
    return this.#handle;
  }

  // Static, so that they do not show among the methods of what users hold.
  static contentOf(shared: Shared): Captured {
    if (shared.#content) return shared.#content;
    throw new HeddleError("BROADCAST_DESTROYED", "This job uses a broadcast that has been destroyed.");
  }

  static empty(shared: Shared): void {
    shared.#content = undefined;
  }
}

/** The broadcasts and accumulators that `code` uses, each after those that its own content uses. */
export function sharedBy(code: readonly Captured[], found = new Set<Shared>()): Set<Shared> {
  for (const handle of code.flatMap(({ handles }) => handles)) {
    if (!(handle instanceof Shared) || found.has(handle)) continue;
    sharedBy([Shared.contentOf(handle)], found).add(handle);
  }
  return found;
}
