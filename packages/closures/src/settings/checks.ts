import { readFileSync } from "node:fs";
import { installedText } from "../modules/installed.js";
import { resolveReference } from "../modules/loading.js";
import type { Reference } from "../modules/references.js";
import { packageOf, toPath } from "../paths.js";
import { isObject, ownValue } from "../reflection/objects.js";
import { isNative, sourceOf } from "../reflection/source.js";
import { nameOfPatch, PATCHABLE } from "../worlds/patches.js";
import { type Check, settingsDiffer, verify } from "./doubts.js";
import type { Setup } from "./setups.js";
import { countedMembers } from "./tallies.js";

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

/** A count of how often the package was used, as far as its source shows. */
export function isTally({ module }: Reference, holder: object, key: string): boolean {
  const methods = [holder, ...Object.values(Object.getOwnPropertyDescriptors(holder)).map(({ value }) => value)];
  const sources = methods.flatMap((method) => (typeof method === "function" ? [sourceOf(method)] : []));
  const text = installedText(toPath(module)) ?? readFileSync(toPath(module), "utf8");
  return countedMembers([...sources, text].join("\n")).has(key);
}

function checkSettings(reference: Reference, onDriver: Settings): void {
  const value = resolveReference(reference);
  if (!isObject(value)) return;
  const here = settingsOf(value);
  const first = initial.get(value) ?? here;
  initial.set(value, first);
  for (const [key, setting] of Object.entries(onDriver)) {
    if (here[key] === setting || first[key] === setting || isTally(reference, value, key)) continue;
    const path = [reference.path.join(".") || (typeof value === "function" && value.name), key]
      .filter(Boolean)
      .join(".");
    throw settingsDiffer(
      packageOf(reference.module)?.name,
      `${path} is ${setting} on the driver, but ${here[key]} there`,
      { path },
    );
  }
}

/** What a payload says of the packages that it uses. */
export interface PackageUse {
  readonly exports: readonly (readonly [Reference, Settings])[];
  /** Present if it uses any. */
  readonly packages?: {
    readonly setups: readonly Setup[];
    readonly checks: readonly Check[];
    /** The packages that the code configures for itself, which therefore need not look as on the driver beforehand. */
    readonly remade: readonly string[];
    /** Members of built-ins that a package is expected to have put there, and its name. */
    readonly patches: readonly (readonly [holder: number, key: string, from: string])[];
  };
}

/** Refuses a payload unless, with its setups in force, its packages look here as they did on the driver. */
export function checkPackages({ exports, packages }: PackageUse): void {
  for (const check of packages?.checks ?? []) verify(check);
  for (const [reference, settings] of exports)
    if (!packages?.remade.includes(packageOf(reference.module)?.name ?? "")) checkSettings(reference, settings);
  for (const [holder, key, from] of packages?.patches ?? []) {
    const { value, get } = Object.getOwnPropertyDescriptor(PATCHABLE[holder]?.object, key) ?? {};
    if (typeof (get ?? value) !== "function" || isNative(get ?? value))
      throw settingsDiffer(from, `only on the driver has it changed ${nameOfPatch(holder, key)}`);
  }
}
