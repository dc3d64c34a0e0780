import { promisify } from "node:util";
import { type ByteReader, damaged } from "../bytes.js";
import { Tag } from "../graph/format.js";
import { isOriginal, keyOf, recall, recallOwn, remember } from "../graph/identity.js";
import { addGetter } from "../graph/properties.js";
import { GraphReader } from "../graph/reader.js";
import { noteKeepers } from "../graph/weak.js";
import { facility } from "../modules/loading.js";
import { privateAccess, privateView } from "../objects/private-members.js";
import { classOf, type Dictionary, isObject, ownValue } from "../reflection/objects.js";
import type { AnyFunction } from "../reflection/source.js";
import { decodeValue } from "../values.js";
import { Claims } from "../worlds/claims.js";
import { PATCHABLE } from "../worlds/patches.js";
import { type WeakCollection, weakSlot } from "../worlds/slots.js";
import { claimContents, claimVariables } from "./class-state.js";
import { compile } from "./compile.js";
import { memberAt } from "./methods.js";
import { COMPILED_IMPORT, displayName } from "./names.js";
import type { FunctionCode, Header } from "./payload.js";
import { noteRecipe, noteStandIn } from "./twins.js";
import { restoredVariables } from "./views.js";
import { constructOnDemand, finishSchema } from "./zod.js";

type Contents = (value: object) => void;

export interface ReaderOptions {
  revive(data: unknown): unknown;
  /** Objects of earlier payloads, by their numbers in this one. */
  readonly twins: readonly (object | undefined)[];
  readonly isDebugged: boolean;
}

/** Mirrors CodeWriter. */
export class CodeReader extends GraphReader {
  /** The user's variables, each with a way to read its present value. */
  readonly variables: [name: string, read: () => unknown][] = [];
  /** Values that belong to a module or to the caller, and not to this payload. */
  readonly borrowed = new Set<unknown>();
  readonly claims = new Claims();
  /** The objects that exist once in the process, and those of them that this payload was the first to bring. */
  readonly identified: object[] = [];
  readonly fresh: object[] = [];
  /** Each twin that was used, and an object with the contents that this payload gives it. */
  readonly readings = new Map<object, object>();
  readonly #header: Header;
  readonly #options: ReaderOptions;
  readonly #identities: ReadonlyMap<number, string>;
  readonly #cells: Dictionary[] = [];
  /** What can be done only when every object has its contents. */
  readonly #finishes: (() => void)[] = [];

  constructor(input: ByteReader, header: Header, options: ReaderOptions) {
    super(input);
    this.#header = header;
    this.#options = options;
    this.#identities = new Map(header.identities);
  }

  valueAt(id: number): unknown {
    return this.values[id];
  }

  override readGraph(): unknown {
    const root = super.readGraph();
    for (const [id, member, cell] of this.#header.links) {
      const box = this.#cells[cell];
      addGetter(Object(this.values[id]), member, () => box?.[member]);
    }
    for (const finish of this.#finishes) finish();
    return root;
  }

  protected override readRoot(): unknown {
    const root = this.read();
    for (let left = this.input.count(); left > 0; left--) {
      const [holder, key, descriptor] = this.list() as [number, PropertyKey, PropertyDescriptor | undefined];
      this.#finishes.push(() => this.claims.property(Object(PATCHABLE[holder]?.object), key, descriptor));
    }
    if (this.#header.patchesKnown) for (const { object } of PATCHABLE) this.claims.describe(object);
    return root;
  }

  /** An object that this process already has takes the place of the new shell, which is only filled for comparing. */
  protected override added(shell: unknown, contents?: Contents): unknown {
    const key = this.#identities.size > 0 ? this.#identities.get(this.values.length) : undefined;
    if (key !== undefined) return this.#addIdentified(key, Object(shell), contents);
    const twin = contents && this.#twin();
    if (!twin) return super.added(shell, contents);
    const reading = shell === twin ? {} : Object(shell);
    if (shell !== twin) this.readings.set(twin, reading);
    return super.added(twin, () => contents(reading));
  }

  #twin(): object | undefined {
    return this.#options.twins[this.values.length];
  }

  #addIdentified(key: string, shell: object, contents?: Contents): unknown {
    const known = recallOwn(key);
    const value = Object(known ?? shell);
    // What a class's source defines is told from what the payload says by reading the latter apart.
    const isCompiled = typeof value === "function" || classOf(value) !== undefined;
    const reading = isCompiled ? {} : shell;
    if (!known) remember(key, value);
    if (contents && !isOriginal(key)) {
      this.identified.push(value);
      if (!known) this.fresh.push(value);
      this.properties.keepConfigurable(reading);
      this.#finishes.push(() => claimContents(this.claims, value, reading));
    }
    return super.added(value, () => contents?.(reading));
  }

  protected override readSpecial(tag: Tag): unknown {
    switch (tag) {
      case Tag.Function:
        return this.#readFunction();
      case Tag.Prototype:
        return this.#readPrototype();
      case Tag.Bound: {
        const [receiver, target, ...args] = this.list();
        const bound = Reflect.apply(Function.prototype.bind, target, [receiver, ...args]);
        return this.added(bound, (value) => this.#readMadeFrom(value, [receiver, target, ...args]));
      }
      case Tag.Excerpt: {
        const excerpt = Object.create(this.list()[0] as object);
        noteStandIn(excerpt);
        return this.added(excerpt, (value) => this.properties.read(value, false));
      }
      case Tag.Promisified:
        return this.#standIn((original: AnyFunction) => promisify(original));
      case Tag.Weak:
        return this.added(this.list()[0] ? new WeakMap() : new WeakSet());
      case Tag.Member:
        return this.added(memberAt(...(this.list() as Parameters<typeof memberAt>)));
      case Tag.Facility:
        return this.#standIn(facility);
      case Tag.PrivateView:
        return this.#standIn(privateView);
      case Tag.ZodSchema:
        return this.#borrow(this.#readZodSchema());
      case Tag.Mock:
        return this.#borrow(this.added(recall(String(this.list()[0]))));
      case Tag.Handle:
        return this.#borrow(this.added(this.#options.revive(decodeValue(this.input.bytes()))));
      default:
        return this.#borrow(super.readSpecial(tag));
    }
  }

  protected override readTrailer(): void {
    const entries = this.list();
    for (let i = 0; i < entries.length; i += 3) {
      const [collection, key, value] = entries.slice(i, i + 3) as [WeakCollection, object, unknown];
      const slot = () => weakSlot(collection, key);
      const isShared = keyOf(key) !== undefined || this.readings.has(key);
      if (!collection.has(key)) slot().write([value]);
      if (isShared && !isOriginal(keyOf(collection) ?? "")) this.claims.claim(key, collection, slot, [value]);
    }
  }

  #readMadeFrom(value: object, parts: readonly unknown[], made = value): void {
    this.properties.read(value, false);
    noteRecipe(made, [...parts, ...Object.keys(value).flatMap((key) => [key, ownValue(value, key)])]);
  }

  #standIn<A extends unknown[]>(make: (...parts: A) => unknown): unknown {
    const parts = this.list();
    const made = Object(make(...(parts as A)));
    noteRecipe(made, parts);
    noteStandIn(made);
    return this.added(made);
  }

  #borrow(value: unknown): unknown {
    this.borrowed.add(value);
    return value;
  }

  #readZodSchema(): unknown {
    const constr = this.list()[0] as AnyFunction;
    const isTwin = this.#twin() !== undefined;
    return this.added(Object.create(constr.prototype), (shell) => {
      const [def, check, meta] = this.list();
      noteRecipe(shell, [def, check]);
      this.#finishes.push(() => [def, ownValue(Object(def), "shape")].forEach(noteStandIn));
      if (isTwin) return;
      constructOnDemand(shell, { constr, def: Object(def), check });
      this.#finishes.push(() => finishSchema(shell, meta));
    });
  }

  #readPrototype(): unknown {
    const { prototype } = this.list()[0] as AnyFunction;
    const isOwn = !isOriginal(this.#identities.get(this.values.length) ?? "");
    return this.added(prototype, (target) => {
      const base = this.read() as object | null;
      if (isOwn) Reflect.setPrototypeOf(prototype, base);
      this.properties.read(target, false);
    });
  }

  #readFunction(): unknown {
    const [index, ...parts] = this.list();
    const code = this.#header.functions[Number(index)];
    if (!code) throw damaged("they name a function that they do not hold");
    if (code.isClass) return this.#readClass(code, parts);
    const compiled = this.#twin() ? undefined : compile(code, parts, this.#options.isDebugged);
    return this.added(compiled?.fn ?? {}, (target) => {
      const values = this.#readVariables(code);
      compiled?.bind(values);
      if (compiled)
        restoredVariables.set(compiled.fn, new Map(code.variables.map(({ name }, at) => [name, values[at]])));
      this.#readMadeFrom(target, values);
      if (compiled && !code.fromPackage) this.#watchProperties(compiled.fn, target);
    });
  }

  #readClass(code: FunctionCode, parts: readonly unknown[]): unknown {
    const key = this.#identities.get(this.values.length) ?? "";
    const compiled = recallOwn(key) ? undefined : compile(code, parts, this.#options.isDebugged);
    const fn: AnyFunction = compiled?.fn ?? Object(recallOwn(key));
    return this.added(fn, (reading) => {
      const boxes = this.#readVariables(code) as Dictionary[];
      const statics = privateAccess(fn).staticFields.map(() => this.read());
      const [prototype, base] = [this.read(), this.read() as object | null];
      this.properties.read(reading, false);
      if (isOriginal(key)) return;
      Reflect.set(fn, "prototype", prototype);
      Reflect.setPrototypeOf(fn, base);
      claimVariables(this.claims, fn, code, compiled, { boxes, statics });
      this.#finishes.push(() => noteKeepers(fn, code.text, [reading, ...boxes]));
      if (!code.fromPackage) this.#watchProperties(fn, reading);
    });
  }

  #watchProperties(fn: AnyFunction, reading: object): void {
    for (const key of Object.keys(reading)) {
      // Another payload may give a class other objects, which is no doing of the task's.
      const initial = ownValue(reading, key);
      this.variables.push([`${fn.name}.${key}`, () => (isObject(initial) ? initial : ownValue(fn, key))]);
    }
  }

  #watchVariable(name: string, box: Dictionary): void {
    if (!COMPILED_IMPORT.test(name)) this.variables.push([displayName(name), () => box[name]]);
    else {
      const module = Object(box[name]);
      this.#finishes.push(() => {
        for (const member of Object.keys(module)) this.variables.push([member, () => module[member]]);
      });
    }
  }

  #readVariables({ variables, isClass, fromPackage }: FunctionCode): unknown[] {
    return variables.map(({ name, cell }) => {
      const box = cell === undefined ? {} : this.#cell(cell, name);
      box[name] = this.read();
      if (!fromPackage) this.#watchVariable(name, box);
      return isClass || cell !== undefined ? box : box[name];
    });
  }

  /** One variable may go by several names, since an import can rename it. */
  #cell(cell: number, name: string): Dictionary {
    const [own = name, ...aliases] = this.#header.cells[cell] ?? [];
    this.#cells[cell] ??= aliases.reduce<Dictionary>(
      (box, alias) =>
        Object.defineProperty(box, alias, {
          get: () => box[own],
          set(value) {
            box[own] = value;
          },
        }),
      { [own]: undefined },
    );
    return this.#cells[cell];
  }
}
