import { loadModule } from "../modules/loading.js";
import { isObject } from "../reflection/objects.js";
import type { AnyFunction } from "../reflection/source.js";
import { Survey } from "./survey.js";

export type Step =
  | readonly [kind: "get" | "delete", key: string | symbol]
  | readonly [kind: "set" | "define", key: string | symbol, value: unknown]
  | readonly [kind: "call", key: undefined, ...args: unknown[]];

/** The way from a module's exports to a value, or to a statement's last step. */
export interface Route {
  readonly module: string;
  readonly steps: readonly Step[];
}

/** A value, and the object that it was read from. */
export interface Position {
  readonly value: unknown;
  readonly receiver?: unknown;
}

export function operandsOf([, , ...operands]: Step): unknown[] {
  return operands;
}

export function take({ value, receiver }: Position, step: Step): unknown {
  const [kind, key = "", operand] = step;
  if (kind === "call") return Reflect.apply(value as AnyFunction, receiver, operandsOf(step));
  if (kind === "get") return Reflect.get(Object(value), key);
  if (kind === "set") return Reflect.set(Object(value), key, operand);
  return kind === "delete"
    ? Reflect.deleteProperty(Object(value), key)
    : Reflect.defineProperty(Object(value), key, Object(operand));
}

export function travel({ module, steps }: Route): Position {
  let position: Position = { value: loadModule(module) };
  for (const step of steps)
    position = { value: take(position, step), receiver: step[0] === "get" ? position.value : undefined };
  return position;
}

export function setterOf(holder: unknown, key: PropertyKey): AnyFunction | undefined {
  for (let link = holder; isObject(link); link = Object.getPrototypeOf(link)) {
    const descriptor = Object.getOwnPropertyDescriptor(link, key);
    if (descriptor) return descriptor.set;
  }
  return undefined;
}

/** All that a step may change. `given` are those of its operands that belong to a package too. */
export function surveyBefore({ value, receiver }: Position, step: Step, given: readonly unknown[]): Survey {
  const callee = step[0] === "call" ? value : setterOf(value, step[1]);
  return new Survey([value, receiver, ...given], { calls: [callee, ...given], keys: operandsOf(step) });
}
