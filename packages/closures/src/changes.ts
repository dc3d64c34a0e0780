import { classHooks } from "./functions/class-hooks.js";
import { privateAccess } from "./functions/private-members.js";
import { isObject, ownValue } from "./graph/format.js";
import { classOf } from "./graph/lineage.js";

// Large data is sampled: every size that is reached counts, but only so many values.
const VALUES_PER_VARIABLE = 4096;
const VALUES_PER_OBJECT = 1024;

/** Returns a function that names the variables whose data is no longer as it is now. */
export function watch(
  variables: readonly [name: string, read: () => unknown][],
  ignored: ReadonlySet<unknown>,
): () => string[] {
  // Objects with many keys are slow to list, and one that many variables reach is listed once.
  const observeAll = () => {
    const samples = new Map<unknown, unknown[]>();
    return variables.map(([, read]) => {
      const value = read();
      const sample = samples.get(value) ?? observe(value, ignored);
      samples.set(value, sample);
      return sample;
    });
  };
  const before = observeAll();
  return () => {
    const after = observeAll();
    const changed = variables.filter(
      (_, i) =>
        before[i]?.length !== after[i]?.length || after[i]?.some((value, j) => !Object.is(value, before[i]?.[j])),
    );
    return [...new Set(changed.map(([name]) => name))];
  };
}

function observe(root: unknown, ignored: ReadonlySet<unknown>): unknown[] {
  const seen = [root];
  const visited = new Set<unknown>();
  for (const value of seen) {
    if (seen.length > VALUES_PER_VARIABLE) break;
    if (!isObject(value) || typeof value === "function" || ignored.has(value) || visited.has(value)) continue;
    visited.add(value);
    seen.push(...contentsOf(value));
  }
  return seen;
}

function contentsOf(value: object): unknown[] {
  if (value instanceof Date) return [value.getTime()];
  if (value instanceof Map || value instanceof Set) {
    const contents: unknown[] = [value.size];
    for (const entry of value.entries()) if (contents.push(...entry) > VALUES_PER_OBJECT) break;
    return contents;
  }
  if (Array.isArray(value) || ArrayBuffer.isView(value))
    return spread(Reflect.get(value, "length") ?? 0, (i) => Reflect.get(value, i));
  const keys = Object.keys(value);
  const owner = classOf(Object(Object.getPrototypeOf(value)));
  const access = owner && classHooks.opened.has(owner) ? privateAccess(owner) : undefined;
  const fields = access?.fields.map((name) => access.get(value, name)) ?? [];
  return [...spread(keys.length, (i) => ownValue(value, keys[i] ?? "")), ...fields];
}

function spread(length: number, at: (index: number) => unknown): unknown[] {
  const step = Math.ceil(length / VALUES_PER_OBJECT);
  const contents: unknown[] = [length];
  for (let i = 0; i < length; i += step) contents.push(at(i));
  return contents;
}
