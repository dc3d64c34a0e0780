import { HeddleError, isThenable } from "@heddle/base";
import { capture } from "@heddle/closures";
import { Shared } from "./shared.js";

/** Something that cannot travel, such as a connection or a model, of which each executor makes its own. */
export interface PerExecutor<T> {
  /** What `create` returned on this executor: a promise, if it has a `then`. For tasks only. */
  get(): T;
}

interface Definition {
  create(): unknown;
  close?(value: unknown): unknown;
}

export class DriverPerExecutor<T> extends Shared implements PerExecutor<T> {
  constructor(create: () => T, close: ((value: Awaited<T>) => unknown) | undefined) {
    if (typeof create !== "function" || (close !== undefined && typeof close !== "function")) {
      const message = "perExecutor() needs a function that makes the value, and optionally one that closes it.";
      throw new HeddleError("INVALID_ARGUMENT", message);
    }
    super("per-executor", capture({ create, close }, { label: "what was given to perExecutor()" }));
  }

  get(): never {
    const message = "A perExecutor() value exists on executors only. Call get() inside a dataset's function.";
    throw new HeddleError("PER_EXECUTOR_ON_DRIVER", message);
  }
}

/** The values that one executor has made. */
export class ExecutorValues {
  /** How to close each, in the order that they were completed: after any that they are made from. */
  readonly #closers = new Map<number, () => unknown>();
  /** The creates and closes that have begun and not ended. None rejects. */
  readonly #pending = new Set<Promise<unknown>>();
  #closed = false;

  /** A `PerExecutor` as tasks see it. */
  revive(id: number, definition: unknown): PerExecutor<unknown> {
    const { create, close } = definition as Definition;
    let made: { readonly value: unknown } | undefined;
    const keep = (value: unknown) => this.#closers.set(id, () => close?.(value));
    const make = () => {
      if (this.#closed) throw new HeddleError("CLOSED", "The context is closing.");
      const created = create();
      // A thenable would do its work again for everyone who awaits it.
      const value = isThenable(created) ? Promise.resolve(created) : created;
      if (!(value instanceof Promise)) keep(value);
      else void this.#track(value.then(keep, () => (made = undefined)));
      return { value };
    };
    return {
      get() {
        made ??= make();
        return made.value;
      },
    };
  }

  /** Closes one value, and returns what went wrong, if anything. */
  close(id: number): Promise<string[]> {
    const close = this.#closers.get(id);
    this.#closers.delete(id);
    return this.#track(problemsOf(close));
  }

  async closeAll(): Promise<string[]> {
    this.#closed = true;
    const problems: string[] = [];
    const closeMade = async () => {
      for (const id of [...this.#closers.keys()].reverse()) problems.push(...(await this.close(id)));
    };
    // A create that never ends must not keep the others open.
    await closeMade();
    await Promise.all(this.#pending);
    await closeMade();
    return problems;
  }

  #track<T>(work: Promise<T>): Promise<T> {
    this.#pending.add(work);
    return work.finally(() => this.#pending.delete(work));
  }
}

async function problemsOf(close: (() => unknown) | undefined): Promise<string[]> {
  try {
    await close?.();
    return [];
  } catch (error) {
    return [String(error)];
  }
}
