import { types } from "node:util";
import { crc32 } from "node:zlib";
import { isWeakCollection } from "../graph/weak.js";
import { findReference, indexBuiltins, isPackageModule, isProgramGlobal, read } from "../modules/references.js";
import { isHeddle, packageOf } from "../paths.js";
import { inspect, reachVariable, scopeOf, scriptOf } from "../reflection/inspector.js";
import { isObject, ownValue } from "../reflection/objects.js";
import { type AnyFunction, isNative, sourceOf } from "../reflection/source.js";
import { analyse } from "../syntax/analysis.js";
import {
  entriesSlot,
  privateFieldsOf,
  privateSlot,
  propertySlot,
  type Slot,
  sameProperty,
  weakSlot,
} from "../worlds/slots.js";
import { countedMembers, countedVariables } from "./tallies.js";

/** One place where a package keeps something, and what it held when it was surveyed. */
export interface Reading {
  /** The object that has it or, for a variable, the id of its script. */
  readonly holder: unknown;
  readonly name: string | symbol;
  readonly slot: Slot;
  /** In the slot's own form; `values` are the things in it. */
  readonly held: unknown;
  readonly values: readonly unknown[];
  /** For a variable: a function that assigns it. */
  readonly writer?: AnyFunction;
}

export interface SurveyOptions {
  /** The functions to read. Those that they name are read too. */
  readonly calls?: readonly unknown[];
  /** How far from `calls` to read functions, or "all" for those that nothing names as well. */
  readonly depth?: number | "all";
  /** What weak collections are asked about. */
  readonly keys?: readonly unknown[];
  readonly limit?: number;
}

/** A number above this is taken for a time. */
const EARLY_TIME = 1e11;
const ENTRIES = "entries";
const UNINTERESTING = new Set<PropertyKey>(["name", "length", "arguments", "caller"]);

const quoted = (name: string) => name.replaceAll("$", "\\$");

function assigns(source: string, name: string): boolean {
  return new RegExp(
    `(?<![.\\w$])${quoted(name)}\\s*((\\?\\?|\\|\\||&&|[-+*/|&])?=(?![=>])|[^;=]*[\\]}]\\s*=(?![=>]))`,
  ).test(source);
}

/** Reading is done through the inspector until the first write, which has to stop the function to get at its scope. */
function variableSlot(fn: AnyFunction, name: string): Slot {
  let access: Pick<Slot, "read" | "write"> | undefined;
  return {
    read: () => (access ? access.read() : ownValue(scopeOf(inspect(fn), name)?.object ?? {}, name)),
    write(value) {
      // The function may only have a local of that name. The one that really assigns it has a slot of its own.
      access ??= analyse(sourceOf(fn)).variables.get(name)?.assigned
        ? reachVariable(fn, name)
        : { read() {}, write() {} };
      access.write(value);
    },
    same: Object.is,
  };
}

/** The state that some functions of a package can get at: the variables that they name, and the data in those. */
export class Survey {
  readonly readings: Reading[] = [];
  /** The packages whose functions were read. */
  readonly packages = new Set<string>();
  /** Their source. */
  source = "";
  /** Each variable that those functions mention, as "SCRIPT NAME". */
  readonly mentioned = new Set<string>();
  readonly #keys = new Map<object, Set<string | symbol> | undefined>();
  readonly #entered = new Set<unknown>();
  readonly #words = new Set<string>();
  /** Members that count once a function names them. */
  readonly #unnamed = new Map<string, (() => unknown)[]>();
  readonly #options: SurveyOptions;
  #tallies: ReadonlySet<string> | undefined;
  #toVisit: unknown[];
  #toEnter: unknown[];

  constructor(roots: readonly unknown[], options: SurveyOptions = {}) {
    indexBuiltins();
    const { calls = [], depth = Number.POSITIVE_INFINITY, limit = 50_000 } = options;
    this.#options = options;
    this.#toVisit = [...roots];
    this.#toEnter = [...calls];
    for (let level = 0; this.#toEnter.length + this.#toVisit.length > 0; level++) {
      const functions = this.#toEnter;
      this.#toEnter = [];
      if (depth === "all" || level <= depth) for (const fn of functions) this.#enter(fn);
      for (const value of this.#toVisit) if (this.readings.length < limit) this.#visit(value, limit);
      this.#toVisit = [];
    }
  }

  get objects(): Iterable<object> {
    return this.#keys.keys();
  }

  has(value: unknown): boolean {
    return isObject(value) && this.#keys.has(value);
  }

  /** A tally or a time, which says how a package was used and not how it is to behave. */
  isTally({ name, values: [value], writer }: Reading): boolean {
    if (typeof value !== "number" || typeof name !== "string") return false;
    if (value > EARLY_TIME) return true;
    if (writer) return countedVariables(sourceOf(writer)).has(name);
    this.#tallies ??= countedMembers(this.source);
    return this.#tallies.has(name);
  }

  /** The places that have changed since, each as it was and as it is. */
  changes(): { before: Reading; after: Reading }[] {
    const added = [...this.#keys].flatMap(([holder, known]) =>
      known ? keysOf(holder).flatMap((key) => (known.has(key) ? [] : [propertyReading(holder, key, undefined)])) : [],
    );
    return [...this.readings, ...added].flatMap((before) => {
      const held = before.slot.read();
      if (before.slot.same(before.held, held)) return [];
      const isProperty = before.slot.same === sameProperty;
      const values = isProperty
        ? valuesIn(held as PropertyDescriptor)
        : before.slot.same === Object.is
          ? [held]
          : (held as unknown[]);
      return [{ before, after: { ...before, held, values } }];
    });
  }

  #note(reading: Reading): void {
    this.readings.push(reading);
    for (const value of reading.values) if (isObject(value)) this.#toVisit.push(value);
  }

  #whenNamed(name: string | symbol, get: () => unknown): void {
    if (this.#options.depth === "all" || (typeof name === "string" && this.#words.has(name))) this.#use(get());
    else if (typeof name === "string" && !this.#unnamed.get(name)?.push(get)) this.#unnamed.set(name, [get]);
  }

  #use(value: unknown): void {
    this.#toVisit.push(value);
    if (typeof value === "function") this.#toEnter.push(value);
  }

  #enter(fn: unknown): void {
    if (typeof fn !== "function" || this.#entered.has(fn) || types.isProxy(fn)) return;
    this.#entered.add(fn);
    if (isNative(fn) && findReference(fn)) return;
    const internals = inspect(fn);
    if (internals.bound) for (const part of [internals.bound.target, internals.bound.receiver]) this.#use(part);
    const script = scriptOf(internals);
    const owner = script && !script.url.includes("?shipped=") ? packageOf(script.url)?.name : undefined;
    if (!script || owner === undefined || isHeddle(owner)) return;
    const source = sourceOf(fn);
    this.packages.add(owner);
    this.source += `${source}\n`;
    for (const word of new Set(source.match(/[\w$]+/g))) {
      this.#words.add(word);
      for (const get of this.#unnamed.get(word) ?? []) this.#use(get());
      this.#unnamed.delete(word);
      if (word === "globalThis" || word === "global") this.#toVisit.push(globalThis);
    }
    // A class's methods are read one by one, and a generator cannot be stopped as it is called.
    const canWrite = !/^class\b/.test(source) && !types.isGeneratorFunction(fn);
    for (const name of new Set(source.match(/(?<![\w$]|[^.]\.)[\w$]+/g))) {
      const scope = scopeOf(internals, name);
      if (!scope) continue;
      const value = ownValue(scope.object, name);
      this.mentioned.add(`${script.id} ${name}`);
      this.#use(value);
      if (canWrite && assigns(source, name))
        this.#note({ holder: script.id, name, slot: variableSlot(fn, name), held: value, values: [value], writer: fn });
    }
  }

  #visit(value: unknown, limit: number): void {
    if (!isObject(value) || this.#keys.has(value) || types.isProxy(value) || ArrayBuffer.isView(value)) return;
    const module = findReference(value)?.module;
    if (value !== globalThis && module !== undefined && !isPackageModule(module)) return;
    if (Array.isArray(value) && value.length > limit) return;
    const isNamespace = types.isModuleNamespaceObject(value);
    const keys = keysOf(value);
    this.#keys.set(value, isNamespace ? undefined : new Set(keys));
    // Compilers turn exports into getters.
    const hasExports = isNamespace || ownValue(value, "__esModule") === true;
    for (const key of keys) {
      const descriptor = isNamespace ? undefined : Object.getOwnPropertyDescriptor(value, key);
      if (isNamespace || value === globalThis || (hasExports && descriptor?.get)) {
        this.#whenNamed(key, () => read(value, key, true));
        continue;
      }
      const reading = propertyReading(value, key, descriptor);
      this.#note(reading);
      for (const member of reading.values) if (typeof member === "function") this.#whenNamed(key, () => member);
    }
    if (value === globalThis || isNamespace) return;
    this.#toVisit.push(Object.getPrototypeOf(value));
    const list = (slot: Slot<unknown[]>, held = slot.read()) =>
      this.#note({ holder: value, name: ENTRIES, slot, held, values: held });
    if ((types.isMap(value) || types.isSet(value)) && Reflect.get(value, "size") <= limit)
      list(entriesSlot(value as Set<unknown>));
    if (isWeakCollection(value))
      for (const key of this.#options.keys ?? []) if (isObject(key)) list(weakSlot(value, key));
    try {
      for (const [owner, name] of privateFieldsOf(value)) {
        const slot = privateSlot(value, owner, name);
        const held = slot.read();
        this.#note({ holder: value, name, slot, held, values: [held] });
      }
    } catch {
      // It has the class's prototype, but was not made by its constructor.
    }
  }
}

function keysOf(holder: object): (string | symbol)[] {
  const keys = Reflect.ownKeys(holder);
  if (holder === globalThis) return keys.filter((key) => typeof key === "string" && isProgramGlobal(key));
  return typeof holder === "function" ? keys.filter((key) => !UNINTERESTING.has(key)) : keys;
}

function valuesIn(descriptor: PropertyDescriptor | undefined): unknown[] {
  return !descriptor ? [] : "value" in descriptor ? [descriptor.value] : [descriptor.get, descriptor.set];
}

export function propertyReading(holder: object, name: string | symbol, held: PropertyDescriptor | undefined): Reading {
  return { holder, name, slot: propertySlot(holder, name), held, values: valuesIn(held) };
}

function digest(value: unknown): string[] {
  if (typeof value === "function") return [`function ${crc32(sourceOf(value))}`];
  return isObject(value) || value === undefined || typeof value === "symbol" ? [] : [String(value).slice(0, 200)];
}

/** What a reading shows, in words that mean the same in every process: `precision = 3`. */
export function factsOf({ holder, name, values, writer }: Reading): string[] {
  const label = Array.isArray(holder) ? "an element" : String(name);
  const [value] = values;
  if (name === ENTRIES && types.isMap(holder))
    return values.flatMap((key, i) => (i % 2 ? [] : digest(key).map((text) => `${text} = ${digest(values[i + 1])}`)));
  // Choosing one of several objects changes nothing in any of them.
  const fields =
    writer && typeof value === "object" && value && !types.isProxy(value) && !ArrayBuffer.isView(value)
      ? Object.keys(value).slice(0, 100)
      : [];
  return [
    ...values.flatMap(digest).map((text) => `${label} = ${text}`),
    ...fields.flatMap((key) => digest(ownValue(Object(value), key)).map((text) => `${label}.${key} = ${text}`)),
  ];
}
