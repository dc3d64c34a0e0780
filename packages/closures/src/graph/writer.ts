import { types } from "node:util";
import { messageOf } from "@heddle/base";
import { ByteWriter } from "../bytes.js";
import { ClosureError, Refusal } from "../errors.js";
import { findSymbol, type Reference } from "../modules/references.js";
import { BufferSharing } from "../objects/buffers.js";
import { ARRAY, BUILTINS, ERROR, extraKeysOf, ORDINARY } from "../objects/builtins.js";
import { CREATE_IN_TASK, type Lineage, lineageOf } from "../objects/lineage.js";
import { privateAccess } from "../objects/private-members.js";
import { isObject } from "../reflection/objects.js";
import { HAS_EXTRAS, Tag } from "./format.js";
import { identify } from "./identity.js";
import { AS_THEY_ARE, type Naming } from "./naming.js";
import { PropertyWriter } from "./properties.js";

export type Step = PropertyKey | undefined;
type Contents = (value: object) => void;

/** Thrown when something was learnt that changes how earlier objects should have been written. */
export const START_AGAIN = Symbol("start again");

export function writePrimitive(out: ByteWriter, value: unknown): void {
  if (typeof value === "string") {
    out.byte(Tag.String);
    out.string(value);
  } else if (typeof value === "number") {
    if (Object.is(value | 0, value)) {
      out.byte(Tag.Integer);
      out.count(((value << 1) ^ (value >> 31)) >>> 0);
    } else {
      out.byte(Tag.Double);
      // NaN has many bit patterns, and equal values must give equal bytes.
      out.double(Number.isNaN(value) ? Number.NaN : value);
    }
  } else if (typeof value === "bigint") {
    out.byte(Tag.BigInt);
    out.string(value.toString());
  } else {
    out.byte(value === undefined ? Tag.Undefined : value === null ? Tag.Null : value ? Tag.True : Tag.False);
  }
}

/** Writes data. Subclasses decide what becomes of functions, prototypes and the exports of modules. */
export abstract class GraphWriter {
  readonly out = new ByteWriter();
  protected readonly properties = new PropertyWriter(this);
  readonly #ids = new Map<unknown, number>();
  readonly #values: unknown[] = [];
  readonly #contents: (Contents | undefined)[] = [];
  readonly #parents: number[] = [];
  readonly #keys: (PropertyKey | undefined)[] = [];
  #parent = -1;
  #key: PropertyKey | undefined;

  /** `exact` keeps getters, hidden properties and frozenness of plain objects; structured clone does not. */
  constructor(
    readonly buffers: BufferSharing,
    readonly exact: boolean,
    protected readonly naming: Naming = AS_THEY_ARE,
  ) {}

  /** Writes the value's shell and returns true, unless it is data like any other. */
  protected abstract writeSpecial(value: object): boolean;
  protected abstract writePrototype(prototype: object): void;
  protected abstract locate(prototype: object): Reference | undefined;

  static run<W extends GraphWriter>(root: unknown, subject: string, create: (buffers: BufferSharing) => W): W {
    const buffers = new BufferSharing();
    for (;;) {
      const writer = create(buffers);
      try {
        writer.writeRoot(root);
        writer.#writeAllContents();
        if (!buffers.foundOverlaps()) return writer;
      } catch (error) {
        if (error !== START_AGAIN) throw writer.#explain(error, subject);
        buffers.forgetViews();
      }
    }
  }

  protected writeRoot(root: unknown): void {
    this.write(root, undefined);
  }

  /** Collection, key and value for each entry that must go with an instance of one of the program's classes. */
  protected entriesFor(_instance: object, _prototype: object): unknown[] {
    return [];
  }

  /** Called whenever all of `values` have been written in full. It may write more. */
  protected writeTrailer(_values: readonly unknown[]): void {}

  /** `key` is the step from the object being written to this value, for messages. */
  write(value: unknown, key: PropertyKey | undefined): void {
    if (!isObject(value) && typeof value !== "symbol") {
      writePrimitive(this.out, value);
      return;
    }
    const id = this.#ids.get(value);
    if (id !== undefined) {
      this.out.byte(Tag.Seen);
      this.out.count(id);
      return;
    }
    this.#key = key;
    if (typeof value === "symbol") this.#writeSymbol(value);
    else this.#writeShell(value);
  }

  list(values: readonly unknown[]): void {
    const { length } = values;
    this.out.count(length);
    for (let i = 0; i < length; i++) this.write(values[i], i);
  }

  /** Writes something that the shell being written cannot be made without. */
  protected writePart(value: unknown): void {
    const key = this.#key;
    this.write(value, key);
    this.#key = key;
  }

  /** Names the step that a refusal from here on is about. */
  protected at(key: PropertyKey | undefined): void {
    this.#key = key;
  }

  /** Ends a shell. The reader numbers objects at the same moment. */
  protected added(value: unknown, contents?: Contents): void {
    this.#ids.set(value, this.#values.length);
    this.#values.push(value);
    this.#contents.push(contents);
    this.#parents.push(this.#parent);
    this.#keys.push(this.#key);
  }

  /** Each object's number in the graph. */
  get ids(): ReadonlyMap<unknown, number> {
    return this.#ids;
  }

  protected writeReference(value: unknown, reference: Reference): void {
    this.out.byte(Tag.Reference);
    this.out.string(JSON.stringify([this.naming.module(reference.module), ...reference.path]));
    this.added(value);
  }

  #writeAllContents(): void {
    for (let id = 0; id < this.#values.length; id++) {
      this.#parent = id;
      this.#key = undefined;
      this.#contents[id]?.(this.#values[id] as object);
      if (id === this.#values.length - 1) this.writeTrailer(this.#values);
    }
  }

  #writeSymbol(symbol: symbol): void {
    const registered = Symbol.keyFor(symbol);
    const reference = registered === undefined ? findSymbol(symbol) : undefined;
    if (reference) {
      this.writeReference(symbol, reference);
      return;
    }
    this.out.byte(registered === undefined ? Tag.UniqueSymbol : Tag.RegisteredSymbol);
    this.out.string(registered ?? this.naming.key(identify(symbol)));
    if (registered === undefined) this.write(symbol.description, undefined);
    this.added(symbol);
  }

  readonly #objectContents: Contents = (value) => this.properties.write(value, this.exact);
  readonly #arrayContents: Contents = (value) => this.properties.writeArray(value as unknown[], this.exact);

  #writeShell(value: object): void {
    if (this.writeSpecial(value)) return;
    const prototype: object | null = Object.getPrototypeOf(value);
    if (prototype === Object.prototype) {
      this.out.byte(Tag.Object);
      this.added(value, this.#objectContents);
    } else if (prototype === Array.prototype && Array.isArray(value)) {
      this.out.byte(Tag.Array);
      this.added(value, this.#arrayContents);
    } else {
      this.#writeInstance(value, prototype);
    }
  }

  #writeInstance(value: object, prototype: object | null): void {
    const key = this.#key;
    const lineage = lineageOf(prototype, (link) => this.locate(link));
    // Before classes, errors and lists were imitated by ordinary objects that inherit from them.
    const imitation =
      (lineage.builtin === ERROR && !types.isNativeError(value)) ||
      (lineage.builtin === ARRAY && !Array.isArray(value));
    const builtin = imitation ? ORDINARY : lineage.builtin;
    if (lineage.fromPackage && !builtin.opaque && builtin !== ERROR) refusePrivateSymbols(value);
    this.out.byte(Tag.Instance);
    const entries = prototype === null || prototype === builtin.prototype ? [] : this.entriesFor(value, prototype);
    const extraKeys = builtin.opaque ? extraKeysOf(value) : [];
    const hasExtras = entries.length + extraKeys.length > 0;
    this.out.byte(BUILTINS.indexOf(builtin) | (hasExtras ? HAS_EXTRAS : 0));
    if (prototype === builtin.prototype) this.write(undefined, key);
    else if (prototype === null || this.#ids.has(prototype)) this.write(prototype, key);
    else this.writePrototype(prototype);
    builtin.writeShell?.(value, this);
    const fields = this.#writePrivateShell(value, lineage);
    this.#key = key;
    this.added(value, () => {
      builtin.writeContents?.(value, this);
      for (const [name, field] of fields) if (isObject(field)) this.write(field, `#${name}`);
      if (Array.isArray(value)) this.properties.writeArray(value, true);
      else if (!builtin.opaque) this.properties.write(value, true);
      if (!hasExtras) return;
      this.properties.writeDescriptors(value, extraKeys);
      this.list(entries);
    });
  }

  // Primitive fields are part of the shell, because a process that must call the real constructor needs arguments.
  #writePrivateShell(value: object, { privateClasses }: Lineage): [string, unknown][] {
    const fields: [string, unknown][] = [];
    this.out.count(privateClasses.length);
    for (const owner of privateClasses) {
      this.writePart(owner);
      const access = privateAccess(owner);
      for (const name of access.fields) {
        const field = access.get(value, name);
        fields.push([name, field]);
        this.out.byte(Number(isObject(field)));
        if (!isObject(field)) this.writePart(field);
      }
    }
    return fields;
  }

  /** The way from the root to what is being written, and on through `members`. */
  protected path(...members: string[]): string {
    const steps = [...members.toReversed(), this.#key];
    for (let id = this.#parent; id >= 0; id = this.#parents[id] ?? -1) steps.push(this.#keys[id]);
    return this.inUsersWords(steps.reverse())
      .map(formatStep)
      .join("")
      .replace(/^(\.| -> )/, "");
  }

  protected inUsersWords(steps: readonly Step[]): readonly Step[] {
    return steps;
  }

  #explain(error: unknown, subject: string): ClosureError {
    const { code, problem, remedy } =
      error instanceof Refusal
        ? error
        : new Refusal(`reading it failed (${messageOf(error)})`, "Use only the plain data you need from it.");
    const path = this.path();
    return new ClosureError(
      code,
      `${subject}${path ? ` because of "${path}"` : ""}: ${problem}`,
      remedy,
      error instanceof Refusal ? { path } : { path, cause: error },
    );
  }
}

/** Marks a step from a function to a variable that it uses, as opposed to a property. */
export function variableStep(name: string): string {
  return ` -> ${name}`;
}

function formatStep(key: PropertyKey | undefined): string {
  if (key === undefined) return "";
  if (typeof key !== "string") return `[${String(key)}]`;
  if (key.startsWith(" -> ")) return key;
  return /^#?[\p{ID_Start}$_][\p{ID_Continue}$]*(\(\))?$/u.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
}

// Another process's copy of the package would look under symbols of its own, and find nothing.
function refusePrivateSymbols(value: object): void {
  for (const symbol of Object.getOwnPropertySymbols(value)) {
    if (Symbol.keyFor(symbol) === undefined && !findSymbol(symbol)) {
      throw new Refusal(`its package keeps state under ${String(symbol)}, which it does not export`, CREATE_IN_TASK);
    }
  }
}
