// What a program adds to the language's own objects, or replaces there: Array.prototype.last, BigInt.prototype.toJSON.

import { GLOBAL, indexValue } from "../modules/references.js";
import { packageOf } from "../paths.js";
import { inspect, scriptOf } from "../reflection/inspector.js";
import { isNative } from "../reflection/source.js";
import { sameProperty } from "./slots.js";

export interface Patch {
  /** An index into PATCHABLE. */
  readonly holder: number;
  readonly key: string | symbol;
  /** Absent if the property was deleted. */
  readonly descriptor: PropertyDescriptor | undefined;
  /** The package whose function it is. Such a patch is made by loading the package, and is not sent. */
  readonly from: string | undefined;
}

const NAMES =
  `Object Function Array String Number Boolean BigInt Symbol Date RegExp Error Map Set WeakMap WeakSet Promise
  ArrayBuffer Uint8Array Int32Array Float32Array Float64Array Math JSON Reflect`.split(/\s+/);
// These say how a process shows stacks, and each test runner has its own.
const IGNORED = new Set<PropertyKey>(["prepareStackTrace", "stackTraceLimit", "captureStackTrace"]);

export const PATCHABLE = NAMES.flatMap((name) => {
  const object = Reflect.get(globalThis, name);
  return [
    { path: [name], object },
    ...(object.prototype ? [{ path: [name, "prototype"], object: object.prototype }] : []),
  ];
}) as readonly { readonly path: readonly string[]; readonly object: object }[];

interface Look {
  readonly keys: readonly (string | symbol)[];
  readonly descriptors: readonly (PropertyDescriptor | undefined)[];
}

function look(object: object): Look {
  const keys = Reflect.ownKeys(object);
  return { keys, descriptors: keys.map((key) => Object.getOwnPropertyDescriptor(object, key)) };
}

const atStart = PATCHABLE.map(({ object }) => look(object));
const latest: { readonly look: Look; readonly patches: Patch[] }[] = [];

/** This runs for every capture, so it reads values directly where it can. */
function isUnchanged(object: object, { keys, descriptors }: Look): boolean {
  if (Reflect.ownKeys(object).length !== keys.length) return false;
  for (let i = 0; i < keys.length; i++) {
    const [key, known] = [keys[i] ?? "", descriptors[i]];
    // RegExp has many accessors, for the last match.
    if (
      known?.get
        ? object !== RegExp && Object.getOwnPropertyDescriptor(object, key)?.get !== known.get
        : !Object.is(Reflect.get(object, key), known?.value)
    )
      return false;
  }
  return true;
}

/** The script of a function that is not the language's own or Node's. */
function foreignScript({ value, get, set }: PropertyDescriptor = {}): string | undefined {
  const fn = get ?? set ?? value;
  const url = typeof fn === "function" && !isNative(fn) ? scriptOf(inspect(fn))?.url : undefined;
  return url?.startsWith("node:") ? undefined : url;
}

function patchesOf(holder: number, now: Look): Patch[] {
  const { keys = [], descriptors = [] } = atStart[holder] ?? {};
  return [...new Set([...keys, ...now.keys])].flatMap((key) => {
    const [before, descriptor] = [descriptors[keys.indexOf(key)], now.descriptors[now.keys.indexOf(key)]];
    if (IGNORED.has(key)) return [];
    const script = foreignScript(descriptor);
    // A patch may be older than Heddle's arrival in the process.
    if (sameProperty(before, descriptor) && script === undefined && !descriptor?.enumerable) return [];
    // Its replacement is likely to call it.
    if (typeof key === "string" && typeof before?.value === "function" && isNative(before.value))
      indexValue(before.value, { module: GLOBAL, path: [...(PATCHABLE[holder]?.path ?? []), key] });
    return [{ holder, key, descriptor, from: packageOf(script ?? "")?.name }];
  });
}

export function currentPatches(): Patch[] {
  return PATCHABLE.flatMap(({ object }, holder) => {
    const known = latest[holder];
    if (known && isUnchanged(object, known.look)) return known.patches;
    const now = look(object);
    latest[holder] = { look: now, patches: patchesOf(holder, now) };
    return latest[holder].patches;
  });
}

/** Whether code that does not name the patch may behave differently for it, as opposed to its being a mere addition. */
export const changesMeaning = ({ holder, key }: Patch): boolean =>
  key === "then" || PATCHABLE[holder]?.object === Object.prototype || (atStart[holder]?.keys.includes(key) ?? false);

export function nameOfPatch(holder: number, key: string | symbol): string {
  return [...(PATCHABLE[holder]?.path ?? []), String(key)].join(".");
}
