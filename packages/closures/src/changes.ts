import { crc32 } from "node:zlib";
import { bytesOf, contentsOf } from "./graph/contents.js";
import { isObject } from "./graph/format.js";
import { sameItems } from "./worlds/slots.js";

export interface Watch {
  /** Names the variables whose data has been changed since the watch began. */
  changed(): string[];
  /** Whether looking takes so little time that it can be done after every task. */
  readonly isCheap: boolean;
}

const CHEAP_VALUES = 20_000;
const BYTES_PER_VALUE = 64;

function observe(value: object): unknown[] {
  const bytes = bytesOf(value);
  return bytes ? [crc32(bytes)] : contentsOf(value);
}

/** Notes all the data that these variables lead to, except through `ignored`. */
export function watch(variables: readonly [name: string, read: () => unknown][], ignored: ReadonlySet<unknown>): Watch {
  const roots = variables.map(([, read]) => read());
  const before = new Map<unknown, unknown[]>();
  const reach = (value: unknown) => {
    if (typeof value === "object" && value && !before.has(value) && !ignored.has(value))
      before.set(value, observe(value));
  };
  roots.forEach(reach);
  let size = 0;
  for (const [value, contents] of before) {
    size += contents.length + (bytesOf(Object(value))?.length ?? 0) / BYTES_PER_VALUE;
    contents.forEach(reach);
  }

  function leadsTo(root: unknown, changed: ReadonlySet<unknown>): boolean {
    const reached = new Set([root]);
    for (const value of reached) {
      if (changed.has(value)) return true;
      for (const held of before.get(value) ?? []) if (isObject(held)) reached.add(held);
    }
    return false;
  }

  return {
    isCheap: size <= CHEAP_VALUES,
    changed() {
      const changed = new Set<unknown>();
      for (const [value, contents] of before) if (!sameItems(contents, observe(Object(value)))) changed.add(value);
      const names = variables.filter(
        ([, read], i) => !Object.is(read(), roots[i]) || (changed.size > 0 && leadsTo(roots[i], changed)),
      );
      return [...new Set(names.map(([name]) => name))];
    },
  };
}
