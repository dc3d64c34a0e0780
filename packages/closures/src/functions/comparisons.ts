import { ClosureError } from "../errors.js";
import { isStaticInstance } from "../graph/identity.js";
import { findReference } from "../modules/references.js";
import type { Binding, Description } from "../objects/description.js";
import { isObject, ownValue } from "../reflection/objects.js";
import { withoutModule } from "./names.js";
import { HANDLE } from "./payload.js";

/** A captured object that a task tells its argument from by identity. A copy of it would never match. */
export interface Compared {
  readonly path: string;
  readonly value: object;
}

function isCopied(value: unknown): value is object {
  return (
    typeof value === "object" && !!value && !findReference(value) && !(HANDLE in value) && !isStaticInstance(value)
  );
}

export function comparedBy({ analysis }: Description, bindings: readonly Binding[]): Compared[] {
  return analysis.habits.comparisons.flatMap(({ path, among }) => {
    const [name, ...members] = path;
    let value = bindings.find((binding) => binding.name === name)?.value;
    for (const member of members) value = isObject(value) ? ownValue(value, member) : undefined;
    const keys = value instanceof Map || value instanceof Set ? value.keys() : Array.isArray(value) ? value : [];
    for (const candidate of among ? keys : [value]) {
      if (isCopied(candidate)) return [{ path: withoutModule(path.join(".")), value: candidate }];
    }
    return [];
  });
}

export function comparesCopies(subject: string, path: string, why: string): ClosureError {
  return new ClosureError(
    "COMPARES_COPIES",
    `${subject} because of "${path}": it compares a record with an object there by identity, and ${why}`,
    "Compare a field such as an id, or use a string, a symbol or a static instance of a class.",
    { path },
  );
}
