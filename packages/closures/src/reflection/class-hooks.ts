import type { AnyFunction } from "./source.js";
export type Accessors = readonly [get: (object: object) => unknown, set: (object: object, value: unknown) => void];

/** Marks the global through which modules that the loader rewrote find the hooks. */
export const HOOKS_KEY = "heddle.classHooks";

/** What the code added by openClass() talks to. */
export const classHooks = {
  /** While true, constructors and field initialisers do nothing. */
  blank: false,
  opened: new WeakMap<AnyFunction, { accessors: [string, Accessors][]; members: PrivateMembers }>(),
};

/** Names come without their #. */
export interface PrivateMembers {
  /** Fields, methods and accessors, static or not. */
  readonly names: readonly string[];
  readonly fields: readonly string[];
  readonly staticFields: readonly string[];
  readonly onInstances: boolean;
}
