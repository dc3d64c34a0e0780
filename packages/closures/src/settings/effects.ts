// A statement is repeated on executors only if it did nothing outside the driver's process, and there it is kept from
// doing anything either. All that leaves a process goes through one of Node's bindings or starts asynchronous work.

import { createHook } from "node:async_hooks";
import { constants } from "node:fs";
import { createRequire } from "node:module";
import type { AnyFunction } from "../reflection/source.js";

type Guard = (original: AnyFunction, receiver: unknown, args: unknown[]) => unknown;

const require = createRequire(import.meta.url);
const FILE_CHANGES =
  /^(write|mk|rm|unlink|rename|copy|cp|link|symlink|[fl]?(chmod|chown|utimes)|ftruncate|f(data)?sync)/;
const WRITING = constants.O_WRONLY | constants.O_RDWR | constants.O_CREAT;

function binding(name: string): object {
  const silenced = process.noDeprecation;
  try {
    Reflect.set(process, "noDeprecation", true);
    return Reflect.get(process, "binding").call(process, name);
  } finally {
    Reflect.set(process, "noDeprecation", silenced);
  }
}

/** The functions that act outside the process before they return. */
function exits(): [holder: object, key: string][] {
  const files = binding("fs");
  return [
    ...Object.keys(files).flatMap((key): [object, string][] =>
      FILE_CHANGES.test(key) || key.startsWith("open") ? [[files, key]] : [],
    ),
    [binding("spawn_sync"), "spawn"],
    // A listener would act later.
    ...["kill", "exit", "chdir", "on", "addListener", "prependListener"].map((key): [object, string] => [process, key]),
  ];
}

function guarded<T>(places: readonly (readonly [object, string, Guard])[], work: () => T): T {
  const before = places.map(([holder, key]) => Object.getOwnPropertyDescriptor(holder, key));
  for (const [holder, key, guard] of places) {
    const original = Reflect.get(holder, key);
    Reflect.set(holder, key, function (this: unknown, ...args: unknown[]) {
      const onlyReads = key.startsWith("open") && (Number(args[1]) & WRITING) === 0;
      return onlyReads ? Reflect.apply(original, this, args) : guard(original, this, args);
    });
  }
  try {
    return work();
  } finally {
    for (const [i, [holder, key]] of places.entries()) {
      const descriptor = before[i];
      if (descriptor) Object.defineProperty(holder, key, descriptor);
      else Reflect.deleteProperty(holder, key);
    }
  }
}

const printers = (guard: Guard) =>
  [
    [process.stdout, "write", guard],
    [process.stderr, "write", guard],
    [process, "emitWarning", guard],
  ] as const;

export interface Effects {
  /** It did something outside the process, other than print. */
  acted: boolean;
  /** It began something that goes on after it has returned. */
  goesOn: boolean;
}

/** Runs `work` as it is, and notes in `effects` what it does. */
export function noticing<T>(effects: Effects, work: () => T): T {
  let printing = 0;
  const hook = createHook({
    init() {
      effects.goesOn ||= printing === 0;
    },
  });
  const act: Guard = (original, receiver, args) => {
    effects.acted ||= printing === 0;
    return Reflect.apply(original, receiver, args);
  };
  const print: Guard = (original, receiver, args) => {
    printing++;
    try {
      return Reflect.apply(original, receiver, args);
    } finally {
      printing--;
    }
  };
  let places: [object, string][] = [];
  try {
    places = exits();
  } catch {
    // Node's --permission hides the bindings, and then there is no telling.
    effects.acted = true;
  }
  return guarded([...printers(print), ...places.map((place) => [...place, act] as const)], () => {
    hook.enable();
    try {
      return work();
    } finally {
      hook.disable();
    }
  });
}

/** Runs `work` without its printing. Anything else that it tries outside the process does not happen, and is an error. */
export function withoutEffects<T>(work: () => T): T {
  let attempt: Error | undefined;
  const refuse: Guard = (original) => {
    attempt ??= new Error(`it calls ${original.name || "a function"}(), which acts outside the process`);
    throw attempt;
  };
  const places: [object, string][] = [
    ...exits(),
    [require("node:net").Socket.prototype, "connect"],
    [require("node:net").Server.prototype, "listen"],
    [require("node:dgram").Socket.prototype, "send"],
    [require("node:child_process").ChildProcess.prototype, "spawn"],
    ...["fetch", "setTimeout", "setInterval", "setImmediate"].map((key): [object, string] => [globalThis, key]),
  ];
  const result = guarded([...printers(() => true), ...places.map((place) => [...place, refuse] as const)], work);
  if (attempt) throw attempt;
  return result;
}
