import { ClosureError } from "../errors.js";
import { isObject, ownValue } from "../graph/format.js";
import { resolveReference } from "./loading.js";
import { packageOf } from "./paths.js";
import type { Reference } from "./references.js";

/** The primitive properties of a package's export, which is where settings such as Decimal.precision show. */
export type Settings = Readonly<Record<string, string>>;

// As the package came, since a task is free to change a setting for itself.
const initial = new WeakMap<object, Settings>();

export function settingsOf(value: unknown): Settings {
  if (
    !isObject(value) ||
    Array.isArray(value) ||
    ArrayBuffer.isView(value) ||
    Reflect.get(value, Symbol.toStringTag) === "Module"
  )
    return {};
  const entries = Object.keys(value).map((key) => [key, ownValue(value, key)] as const);
  return Object.fromEntries(
    entries.flatMap(([key, setting]) => (isObject(setting) || setting === undefined ? [] : [[key, String(setting)]])),
  );
}

export function checkSettings(reference: Reference, onDriver: Settings): void {
  const value = resolveReference(reference);
  if (!isObject(value)) return;
  const here = initial.get(value) ?? settingsOf(value);
  initial.set(value, here);
  for (const [key, setting] of Object.entries(onDriver)) {
    if (here[key] === setting) continue;
    const path = [reference.path.join(".") || (typeof value === "function" && value.name), key]
      .filter(Boolean)
      .join(".");
    throw new ClosureError(
      "PACKAGE_SETTINGS_DIFFER",
      `${path} of the package "${packageOf(reference.module)?.name}" is ${setting} on the driver, but ${here[key]} on executors`,
      "Settings of a package do not travel: change them inside the function instead.",
      { path },
    );
  }
}
