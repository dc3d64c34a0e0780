import { AsyncLocalStorage } from "node:async_hooks";
import { HeddleError } from "@heddle/base";
import { capture, encodeValue } from "@heddle/closures";
import { BUILTINS } from "../plan/builtins.js";
import { settled } from "../records/thenables.js";
import { copierOf } from "../records/zero.js";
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
  /** The driver recognises an addition that it has had before. */
  readonly repeatable?: boolean;
}

export class DriverAccumulator<T> extends Shared implements Accumulator<T> {
  readonly isRepeatable: boolean;
  readonly #merge: Definition<T>["merge"];
  #total: T;

  constructor({ zero, merge, repeatable }: Definition<T>) {
    super("accumulator", capture({ zero, merge, repeatable }, { label: "what was given to accumulator()" }));
    this.isRepeatable = repeatable ?? false;
    this.#merge = merge;
    this.#total = copierOf(zero)();
  }

  get value(): T {
    return this.#total;
  }

  add(value: T): void {
    this.#total = settled(this.#merge(this.#total, value));
  }
}

export function sumFrom(start: number): DriverAccumulator<number> {
  const accumulator = new DriverAccumulator({ zero: 0, merge: BUILTINS.sum });
  accumulator.add(start);
  return accumulator;
}

/** The running task's additions, by accumulator. Tasks interleave when they await, so this follows the async context. */
const additions = new AsyncLocalStorage<Map<number, unknown>>();

export async function collectAdditions<Result>(
  task: () => Promise<Result>,
): Promise<Result & { accumulated: Uint8Array }> {
  const added = new Map<number, unknown>();
  return { ...(await additions.run(added, task)), accumulated: encodeValue(added) };
}

const repeatables = new Map<number, (value: unknown) => void>();

/**
 * Returns what makes the running task's repeatable additions again, in a later task. One that reads a partition from
 * the cache calls it, since the task that put it there may have failed, and then the driver has heard nothing.
 */
export function rememberAdditions(): () => void {
  const made = [...(additions.getStore() ?? [])].filter(([id]) => repeatables.has(id));
  return () => {
    for (const [id, total] of made) repeatables.get(id)?.(total);
  };
}

const ids = new WeakMap<object, number>();

/** What the running task has added to an accumulator, if anything. */
export const addedTo = (accumulator: object): unknown => additions.getStore()?.get(ids.get(accumulator) ?? 0);

/** An accumulator as tasks see it. */
export function reviveAccumulator(id: number, definition: unknown): Accumulator<unknown> {
  const { zero, merge, repeatable } = definition as Definition<unknown>;
  const fresh = copierOf(zero);
  const add = (value: unknown) => {
    const added = additions.getStore();
    added?.set(id, settled(merge(added.has(id) ? added.get(id) : fresh(), value)));
  };
  if (repeatable) repeatables.set(id, add);
  const revived = {
    add,
    get value() {
      const message = "A task cannot read an accumulator. Read it on the driver, after the action.";
      throw new HeddleError("ACCUMULATOR_READ_IN_TASK", message);
    },
  };
  ids.set(revived, id);
  return revived;
}
