// Classes, their prototypes and symbols must be the same thing in every payload that a process reads. The process
// where one was made gives it a key, and every other process remembers its copy under that key.

import type { WeakCollection } from "../worlds/slots.js";
import { activeWorld } from "../worlds/world.js";

const origin = `${process.pid.toString(36)}.${Math.random().toString(36).slice(2)}:`;
const values = new Map<string, object | symbol>();
/** Tasks that run in the driver's process have copies too, so that they see what they would anywhere else. */
const copies = new Map<string, object | symbol>();
const keys = new Map<unknown, string>();
const weakCollections: WeakCollection[] = [];

const wantsCopy = (key: string) => madeHere(key) && activeWorld()?.hasCopies === true;

function register(table: typeof values, key: string, value: object | symbol): void {
  if (!keys.has(value) && (value instanceof WeakMap || value instanceof WeakSet)) weakCollections.push(value);
  table.set(key, value);
  keys.set(value, key);
}

export function remember(key: string, value: object | symbol): void {
  register(wantsCopy(key) ? copies : values, key, value);
}

export function identify(value: object | symbol): string {
  if (!keys.has(value)) register(values, `${origin}${values.size}`, value);
  return keys.get(value) as string;
}

export function keyOf(value: unknown): string | undefined {
  return keys.get(value);
}

export function recall(key: string): object | symbol | undefined {
  return recallOwn(key) ?? values.get(key);
}

/** Nothing, if a copy is wanted and has yet to be made. */
export function recallOwn(key: string): object | symbol | undefined {
  return (wantsCopy(key) ? copies : values).get(key);
}

/** Whether the key stands for the program's own object, which no payload may change. */
export function isOriginal(key: string): boolean {
  return madeHere(key) && !wantsCopy(key);
}

/** Such as `Level.LOW`. It stays itself in a record, as other objects do not. */
export function isStaticInstance(value: object): boolean {
  return keys.has(value) && Object.getPrototypeOf(value) !== Object.prototype && keys.has(Object.getPrototypeOf(value));
}

export function identifiedWeakCollections(): readonly WeakCollection[] {
  return weakCollections;
}

export function processKey(): string {
  return origin;
}

export function madeHere(key: string): boolean {
  return key.startsWith(origin);
}
