// Finds the mocks that a function reaches without capturing them, and refuses mocks outside their process.
import { types } from "node:util";
import { ClosureError } from "../errors.js";
import { callerPlace } from "../places.js";
import { isMock } from "../reflection/mocks.js";
import { isObject } from "../reflection/objects.js";
import { sourceTextAt } from "../stacks.js";
import type { Use } from "../syntax/uses.js";

/** A member, own or inherited, read without running any of the program's code. */
function memberOf(holder: unknown, key: string): unknown {
  for (let link = holder; isObject(link) && !types.isProxy(link); link = Object.getPrototypeOf(link)) {
    const descriptor = Object.getOwnPropertyDescriptor(link, key);
    if (descriptor) return descriptor.value;
  }
  return undefined;
}

/** The members by which code gets from a value to a mock, as it does from `axios` by `get` once that is spied on. */
export function mocksNamed(value: unknown, use: Use): string[][] {
  if (isMock(value)) return [[]];
  // A spy on the console changes no result, and many a test has one only to keep it quiet.
  if (!isObject(value) || value === console) return [];
  return [...use.members].flatMap(([key, member]) =>
    mocksNamed(memberOf(value, key), member).map((rest) => [key, ...rest]),
  );
}

export const mocksNamedByGlobal = (name: string, use: Use): string[][] => mocksNamed(memberOf(globalThis, name), use);

/** What the program wrote in the call that is under way, if that is as plain as `map(double)`. */
export function nameOfArgument(): string {
  const place = callerPlace();
  const script = place?.script;
  const rest = script && sourceTextAt(script, place.line, place.column);
  return /^\w+\(([\w$.]+)(\)|, \{)/.exec(rest ?? "")?.[1] ?? "";
}

export const mockRefusal = (subject: string, path: string): ClosureError =>
  new ClosureError(
    "CANNOT_SEND",
    `${subject}${path && ` because of "${path}"`}: it is a mock, which exists only in the process of its test`,
    'Use connect({ cluster: "inline" }), which runs tasks in that process.',
    { path },
  );
