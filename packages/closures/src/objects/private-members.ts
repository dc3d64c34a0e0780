import { messageOf } from "@heddle/base";
import { ClosureError, Refusal } from "../errors.js";
import { classHooks, type PrivateMembers } from "../reflection/class-hooks.js";
import { reachPrivate } from "../reflection/inspector.js";
import { type AnyFunction, sourceOf } from "../reflection/source.js";
import { analyse } from "../syntax/analysis.js";
import { effectOf } from "./construction.js";

export interface PrivateAccess extends PrivateMembers {
  get(object: object, name: string): unknown;
  set(object: object, name: string, value: unknown): void;
}

export interface PrivateField {
  readonly access: PrivateAccess;
  readonly name: string;
  /** The value is an object, which is not known until the instance exists. */
  readonly late: boolean;
  readonly value: unknown;
}

const NEEDS_LOADER = "Start the job with `heddle run`, which needs no constructor, or return plain data.";
const NO_MEMBERS: PrivateMembers = { names: [], fields: [], staticFields: [], onInstances: false };
const accesses = new WeakMap<AnyFunction, PrivateAccess>();

/** Classes compiled by restore() or by the loader offer accessors. Any other needs the inspector, which is far slower. */
export function privateAccess(owner: AnyFunction): PrivateAccess {
  let access = accesses.get(owner);
  if (access) return access;
  const opened = classHooks.opened.get(owner);
  if (opened) {
    const accessors = new Map(opened.accessors);
    access = {
      ...opened.members,
      get: (object, name) => accessors.get(name)?.[0](object),
      set: (object, name, value) => accessors.get(name)?.[1](object, value),
    };
  } else {
    const source = sourceOf(owner);
    const members = /^class\b/.test(source) && source.includes("#") ? analyse(source).class?.privates : undefined;
    access = { ...(members ?? NO_MEMBERS), get: readPrivate, set: reachPrivate };
  }
  accesses.set(owner, access);
  return access;
}

function readPrivate(object: object, name: string): unknown {
  try {
    return reachPrivate(object, name);
  } catch (error) {
    throw new Refusal(`its field #${name} cannot be read (${messageOf(error)})`, "Start the job with `heddle run`.");
  }
}

/** Gives a shell the #private members of its classes, which only their constructors can do. */
export function allocate(shell: object, classes: readonly AnyFunction[], fields: readonly PrivateField[]): object {
  const prototype = Object.getPrototypeOf(shell);
  if (!classes.every((owner) => classHooks.opened.has(owner))) return construct(classes, prototype, fields);
  let instance = shell;
  classHooks.blank = true;
  try {
    for (const owner of classes) {
      const isBase = Object.getPrototypeOf(owner) === Function.prototype;
      instance = isBase ? Reflect.construct(owner, []) : stamp(owner, instance);
    }
  } finally {
    classHooks.blank = false;
  }
  return Object.setPrototypeOf(instance, prototype);
}

// A subclass adds its members to whatever super() returns.
function stamp(owner: AnyFunction, instance: object): object {
  const base = Object.getPrototypeOf(owner);
  Object.setPrototypeOf(owner, new Proxy(Object, { construct: () => instance }));
  try {
    return Reflect.construct(owner, []);
  } finally {
    Object.setPrototypeOf(owner, base);
  }
}

/** Runs the real constructor, giving each parameter the field of its name, or else nothing, or else an empty list. */
function construct(classes: readonly AnyFunction[], prototype: object, fields: readonly PrivateField[]): object {
  const owner = classes.at(-1) ?? Object;
  const parameters = classes.map((each) => analyse(sourceOf(each)).class?.parameters).findLast(Boolean) ?? [];
  const effect = effectOf(owner);
  if (effect !== undefined) {
    throw new ClosureError(
      "CANNOT_SEND",
      `An instance of ${owner.name} has #private members, so this process would have to call its constructor again, which uses "${effect}" and may change something`,
      NEEDS_LOADER,
    );
  }
  let cause: unknown;
  for (const standIn of [undefined, []]) {
    try {
      const args = parameters.map((name) => fields.find((field) => field.name === name)?.value ?? standIn);
      const instance = Reflect.construct(owner, args);
      for (const key of Reflect.ownKeys(instance)) delete instance[key];
      return Object.setPrototypeOf(instance, prototype);
    } catch (error) {
      cause = error;
    }
  }
  throw new ClosureError(
    "CANNOT_SEND",
    `An instance of ${owner.name} has #private members, so this process had to call its constructor, which failed: ${messageOf(cause)}`,
    NEEDS_LOADER,
    { cause },
  );
}

/** Stands in for `this` in `this.#name`, in an arrow function that has left its class. */
export function privateView(receiver: object, owner: AnyFunction): object {
  const access = privateAccess(owner);
  const view = {};
  for (const name of access.names) {
    Object.defineProperty(view, `$${name}`, {
      get() {
        const member = access.get(receiver, name);
        return typeof member === "function" ? member.bind(receiver) : member;
      },
    });
  }
  return view;
}
