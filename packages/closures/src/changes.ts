import { crc32 } from "node:zlib";
import { bytesOf, contentsOf } from "./graph/contents.js";
import { isObject } from "./reflection/objects.js";

function observe(value: object, into: unknown[]): void {
  const bytes = bytesOf(value);
  if (bytes) into.push(crc32(bytes));
  else contentsOf(value, into);
}

/** All the data that some values lead to, as it is now. */
class Snapshot {
  /** Each object's number. */
  readonly #objects = new Map<unknown, number>();
  /** What they hold, in one list since there may be millions, and where each one's part of it starts. */
  readonly #held: unknown[] = [];
  readonly #starts = [0];

  constructor(roots: readonly unknown[], ignored: ReadonlySet<unknown>) {
    const [objects, held] = [this.#objects, this.#held];
    const reach = (value: unknown) => {
      if (typeof value === "object" && value && !objects.has(value) && !ignored.has(value))
        objects.set(value, objects.size);
    };
    roots.forEach(reach);
    for (const object of objects.keys()) {
      const start = held.length;
      observe(object as object, held);
      for (let i = start; i < held.length; i++) reach(held[i]);
      this.#starts.push(held.length);
    }
  }

  changedObjects(): Set<unknown> {
    const changed = new Set<unknown>();
    this.#objects.forEach((number, object) => {
      const now: unknown[] = [];
      observe(object as object, now);
      const start = this.#starts[number] ?? 0;
      const isSame =
        start + now.length === this.#starts[number + 1] &&
        now.every((held, i) => Object.is(held, this.#held[start + i]));
      if (!isSame) changed.add(object);
    });
    return changed;
  }

  leadsTo(root: unknown, targets: ReadonlySet<unknown>): boolean {
    const reached = new Set([root]);
    for (const value of reached) {
      if (targets.has(value)) return true;
      const number = this.#objects.get(value);
      if (number === undefined) continue;
      for (const held of this.#held.slice(this.#starts[number], this.#starts[number + 1]))
        if (isObject(held)) reached.add(held);
    }
    return false;
  }
}

/**
 * Returns a function that names the variables whose data is no longer as it is now, except through `ignored`.
 * Unless the code `mayMutate` an object, only the variables themselves are looked at.
 */
export function watch(
  variables: readonly [name: string, read: () => unknown][],
  ignored: ReadonlySet<unknown>,
  mayMutate: boolean,
): () => string[] {
  const roots = variables.map(([, read]) => read());
  const snapshot = new Snapshot(mayMutate ? roots : [], ignored);
  return () => {
    const changed = snapshot.changedObjects();
    const names = variables.filter(
      ([, read], i) => !Object.is(read(), roots[i]) || (changed.size > 0 && snapshot.leadsTo(roots[i], changed)),
    );
    return [...new Set(names.map(([name]) => name))];
  };
}
