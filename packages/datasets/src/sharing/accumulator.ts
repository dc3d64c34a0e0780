import { AsyncLocalStorage } from "node:async_hooks";
import { capture, encodeValue } from "@heddle/runtime";
import { DatasetError } from "../error.js";
import { copierOf } from "../operators/zero.js";
import { Shared } from "./shared.js";

/** A total that tasks add to and the driver reads. Each partition of a stage counts once, however often it is run. */
export interface Accumulator<T> {
  add(value: T): void;
  /** Readable on the driver only. */
  readonly value: T;
}

interface Definition<T> {
  readonly zero: T;
  merge(total: T, value: T): T;
}

export class DriverAccumulator<T> extends Shared implements Accumulator<T> {
  readonly #merge: Definition<T>["merge"];
  #total: T;

  constructor({ zero, merge }: Definition<T>) {
    super("accumulator", capture({ zero, merge }, { label: "what was given to accumulator()" }));
    this.#merge = merge;
    this.#total = copierOf(zero)();
  }

  get value(): T {
    return this.#total;
  }

  add(value: T): void {
    this.#total = this.#merge(this.#total, value);
  }
}

/** The running task's additions, by accumulator. Tasks interleave when they await, so this follows the async context. */
const additions = new AsyncLocalStorage<Map<number, unknown>>();

export async function collectAdditions<Result>(
  task: () => Promise<Result>,
): Promise<Result & { accumulated: Uint8Array }> {
  const added = new Map<number, unknown>();
  return { ...(await additions.run(added, task)), accumulated: encodeValue(added) };
}

/** An accumulator as tasks see it. */
export function reviveAccumulator(id: number, definition: unknown): Accumulator<unknown> {
  const { zero, merge } = definition as Definition<unknown>;
  const fresh = copierOf(zero);
  return {
    add(value) {
      const added = additions.getStore();
      added?.set(id, merge(added.has(id) ? added.get(id) : fresh(), value));
    },
    get value() {
      const message = "A task cannot read an accumulator. Read it on the driver, after the action.";
      throw new DatasetError("ACCUMULATOR_READ_IN_TASK", message);
    },
  };
}
