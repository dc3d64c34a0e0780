import { promisify } from "node:util";
import { type ByteReader, damaged } from "../graph/bytes.js";
import { type Dictionary, isObject, ownValue, Tag } from "../graph/format.js";
import { madeHere, recall, remember } from "../graph/identity.js";
import { GraphReader } from "../graph/reader.js";
import { addEntries } from "../graph/weak.js";
import { facility } from "../modules/loading.js";
import { decodeValue } from "../values.js";
import { type Compiled, compile } from "./compile.js";
import { memberAt } from "./methods.js";
import type { FunctionCode, Header } from "./payload.js";
import { privateAccess, privateView } from "./private-members.js";
import type { AnyFunction } from "./source.js";
import { displayName } from "./variables.js";
import { constructOnDemand } from "./zod.js";

const classes = new WeakMap<object, Compiled>();
/** For each key, the latest capture from which its object has been filled. */
const filledFrom = new Map<string, number>();

/** Mirrors CodeWriter. */
export class CodeReader extends GraphReader {
  /** The user's variables, each with a way to read its present value. */
  readonly variables: [name: string, read: () => unknown][] = [];
  /** Values that belong to a module or to the caller, and not to this payload. */
  readonly borrowed = new Set<unknown>();
  readonly #header: Header;
  readonly #revive: (data: unknown) => unknown;
  readonly #identities: ReadonlyMap<number, string>;
  readonly #cells: Dictionary[] = [];
  readonly #schemas: object[] = [];

  constructor(input: ByteReader, header: Header, revive: (data: unknown) => unknown) {
    super(input);
    this.#header = header;
    this.#revive = revive;
    this.#identities = new Map(header.identities);
  }

  override readGraph(): unknown {
    const root = super.readGraph();
    for (const [id, member, cell] of this.#header.links) {
      const box = this.#cells[cell];
      Object.defineProperty(this.values[id], member, { get: () => box?.[member] });
    }
    for (const schema of this.#schemas) Reflect.get(schema, "_zod");
    return root;
  }

  /** An object that this process already has takes the place of the new shell. */
  protected override added(shell: unknown, contents?: (value: object) => void): unknown {
    const key = this.#identities.size > 0 ? this.#identities.get(this.values.length) : undefined;
    if (key === undefined) return super.added(shell, contents);
    const value = recall(key) ?? Object(shell);
    const target = this.#staysAsItIs() ? Object(shell) : value;
    remember(key, value);
    filledFrom.set(key, Math.max(filledFrom.get(key) ?? 0, this.#header.sequence));
    return super.added(value, () => contents?.(target));
  }

  protected override readSpecial(tag: Tag): unknown {
    switch (tag) {
      case Tag.Function:
        return this.#readFunction();
      case Tag.Prototype:
        return this.#readPrototype();
      case Tag.Bound: {
        const [receiver, target, ...args] = this.list();
        return this.added(Reflect.apply(Function.prototype.bind, target, [receiver, ...args]), this.#ownProperties);
      }
      case Tag.Excerpt:
        return this.added(Object.create(this.list()[0] as object), this.#ownProperties);
      case Tag.Promisified:
        return this.#made((original: AnyFunction) => promisify(original));
      case Tag.Weak:
        return this.#made((isMap: boolean) => (isMap ? new WeakMap() : new WeakSet()));
      case Tag.Member:
        return this.#made(memberAt);
      case Tag.Facility:
        return this.#made(facility);
      case Tag.PrivateView:
        return this.#made(privateView);
      case Tag.ZodSchema:
        return this.#borrow(this.#readZodSchema());
      case Tag.Handle:
        return this.#borrow(this.added(this.#revive(decodeValue(this.input.bytes()))));
      default:
        return this.#borrow(super.readSpecial(tag));
    }
  }

  protected override readTrailer(): void {
    addEntries(this.list());
  }

  readonly #ownProperties = (value: object) => this.properties.read(value, false);

  #made<A extends unknown[]>(make: (...parts: A) => unknown): unknown {
    return this.added(make(...(this.list() as A)));
  }

  #borrow(value: unknown): unknown {
    this.borrowed.add(value);
    return value;
  }

  /**
   * Whether the next object keeps the contents it has, in which case the payload's are read and dropped. An original
   * does, and so does a copy that a later capture has filled: payloads are restored in no particular order.
   */
  #staysAsItIs(): boolean {
    const key = this.#identities.get(this.values.length);
    return key !== undefined && (madeHere(key) || (filledFrom.get(key) ?? 0) > this.#header.sequence);
  }

  #readZodSchema(): unknown {
    const constr = this.list()[0] as AnyFunction;
    return this.added(Object.create(constr.prototype), (shell) => {
      const [def, check] = this.list();
      constructOnDemand(shell, { constr, def: Object(def), check });
      this.#schemas.push(shell);
    });
  }

  #readPrototype(): unknown {
    const { prototype } = this.list()[0] as AnyFunction;
    const target = this.#staysAsItIs() ? {} : prototype;
    return this.added(prototype, () => {
      Reflect.setPrototypeOf(target, this.read() as object | null);
      this.properties.read(target, false);
    });
  }

  #readFunction(): unknown {
    const [index, ...parts] = this.list();
    const code = this.#header.functions[Number(index)];
    if (!code) throw damaged("they name a function that they do not hold");
    const known = recall(this.#identities.get(this.values.length) ?? "");
    const compiled = this.#staysAsItIs() ? undefined : (classes.get(Object(known)) ?? compile(code, parts));
    const fn = compiled?.fn ?? Object(known);
    if (compiled && code.isClass) classes.set(fn, compiled);
    return this.added(fn, () => {
      const target = compiled ? fn : {};
      const values = this.#readVariables(code);
      compiled?.bind(values);
      for (const name of code.isClass ? privateAccess(fn).staticFields : []) {
        const value = this.read();
        if (compiled) privateAccess(fn).set(fn, name, value);
      }
      if (code.isClass) {
        Reflect.set(target, "prototype", this.read());
        Reflect.setPrototypeOf(target, this.read() as object | null);
      }
      this.properties.read(target, false);
      if (!compiled || code.fromPackage) return;
      for (const key of Object.keys(fn)) {
        // A later payload replaces a class's static objects, which is no doing of the task's.
        const initial = ownValue(fn, key);
        this.variables.push([`${fn.name}.${key}`, () => (isObject(initial) ? initial : ownValue(fn, key))]);
      }
    });
  }

  #readVariables({ variables, isClass, fromPackage }: FunctionCode): unknown[] {
    return variables.map(({ name, cell }) => {
      const box = (cell === undefined ? undefined : this.#cells[cell]) ?? {};
      box[name] = this.read();
      if (cell !== undefined) this.#cells[cell] = box;
      if (!fromPackage) this.variables.push([displayName(name), () => box[name]]);
      return isClass || cell !== undefined ? box : box[name];
    });
  }
}
