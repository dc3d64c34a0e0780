import type { PartReader, PartWriter } from "../objects/builtins.js";
import { type Dictionary, isObject } from "../reflection/objects.js";
import { Flag, Layout } from "./format.js";

interface Shape {
  readonly id: number;
  readonly keys: readonly string[];
}

// Objects used as dictionaries all differ; comparing each with every earlier one would take quadratic time.
const SHAPES_PER_FIRST_KEY = 8;

export class PropertyWriter {
  readonly #shapes = new Map<string | undefined, Shape[]>();
  #shapeCount = 0;

  constructor(private readonly writer: PartWriter) {}

  write(object: object, exact: boolean): void {
    const keys = Object.keys(object);
    if (exact ? !isSimple(object, keys, this.writer.exact) : Object.getOwnPropertySymbols(object).length > 0) {
      this.writeDescriptors(object, Reflect.ownKeys(object));
      return;
    }
    this.#writeShape(keys);
    for (const key of keys) this.writer.write((object as Dictionary)[key], key);
  }

  writeArray(array: readonly unknown[], exact: boolean): void {
    const { writer } = this;
    const dense =
      isDense(array) && (!exact || (Object.isExtensible(array) && Object.getOwnPropertySymbols(array).length === 0));
    writer.out.byte(Number(dense));
    if (dense) writer.list(array);
    else this.writeDescriptors(array, Reflect.ownKeys(array));
  }

  writeDescriptors(object: object, keys: readonly (string | symbol)[]): void {
    const { writer } = this;
    writer.out.count(Layout.Descriptors);
    writer.out.count(keys.length);
    for (const key of keys) {
      const step = Array.isArray(object) && typeof key === "string" && /^\d+$/.test(key) ? Number(key) : key;
      const { get, set, writable, enumerable, configurable } = Object.getOwnPropertyDescriptor(object, key) ?? {};
      // Newer versions of V8 give each error a native getter for its stack.
      const accessor = writable === undefined && writer.exact && !(key === "stack" && object instanceof Error);
      writer.write(key, step);
      writer.out.byte(
        (accessor ? Flag.Accessor : writable === false ? 0 : Flag.Writable) |
          (enumerable ? Flag.Enumerable : 0) |
          (configurable ? Flag.Configurable : 0),
      );
      for (const part of accessor ? [get, set] : [Reflect.get(object, key)]) writer.write(part, step);
    }
    writer.out.byte(Number(Object.isExtensible(object)));
  }

  #writeShape(keys: readonly string[]): void {
    const { out } = this.writer;
    const candidates = this.#shapes.get(keys[0]) ?? [];
    for (const shape of candidates) {
      if (shape.keys.length === keys.length && shape.keys.every((key, i) => key === keys[i])) {
        out.count(Layout.FirstShape + shape.id);
        return;
      }
    }
    this.#shapes.set(keys[0], [{ id: this.#shapeCount++, keys }, ...candidates.slice(0, SHAPES_PER_FIRST_KEY - 1)]);
    out.count(Layout.NewShape);
    out.count(keys.length);
    for (const key of keys) out.string(key);
  }
}

function isSimple(object: object, keys: readonly string[], checkEach: boolean): boolean {
  if (!Object.isExtensible(object) || Object.getOwnPropertySymbols(object).length > 0) return false;
  if (Object.getOwnPropertyNames(object).length !== keys.length) return false;
  return (
    !checkEach ||
    keys.every((key) => {
      const descriptor = Object.getOwnPropertyDescriptor(object, key);
      return descriptor?.writable && descriptor.configurable;
    })
  );
}

/** No holes and no extra properties. Listing the keys would tell at once, but makes a string of every index. */
function isDense(array: readonly unknown[]): boolean {
  if (Object.values(array).length !== array.length) return false;
  return !Array.prototype.includes.call(array, undefined) || Object.keys(array).at(-1) === String(array.length - 1);
}

const described = new WeakSet<object>();

/** Whether a restored object came with more than ordinary properties: getters, symbols or hidden ones. */
export function hasDescriptors(object: object): boolean {
  return described.has(object);
}

export function addGetter(object: object, key: string, get: () => unknown): void {
  described.add(Object.defineProperty(object, key, { get }));
}

export class PropertyReader {
  readonly #shapes: { readonly keys: readonly string[]; readonly assignable: boolean }[] = [];
  readonly #changeable = new Set<object>();

  constructor(private readonly reader: PartReader) {}

  /** Another payload may need to put its own copies into this object's properties, even if it is frozen. */
  keepConfigurable(object: object): void {
    this.#changeable.add(object);
  }

  /** `plain` promises that the object inherits from Object.prototype alone. */
  read(object: object, plain: boolean): void {
    const { reader } = this;
    const layout = reader.input.count();
    if (layout === Layout.Descriptors) {
      this.#readDescriptors(object);
      return;
    }
    const { keys = [], assignable = false } =
      (layout === Layout.NewShape ? this.#readShape() : this.#shapes[layout - Layout.FirstShape]) ?? {};
    for (const key of keys) {
      const value = reader.read();
      // Assigning is much faster, but would run an inherited setter such as __proto__.
      if ((plain && assignable) || !(key in object)) (object as Dictionary)[key] = value;
      else Object.defineProperty(object, key, { value, writable: true, enumerable: true, configurable: true });
    }
  }

  readArray(array: unknown[]): void {
    const { reader } = this;
    if (!reader.input.byte()) this.read(array, false);
    else for (let i = 0, length = reader.input.count(); i < length; i++) array[i] = reader.read();
  }

  #readShape() {
    const { input } = this.reader;
    const keys: string[] = [];
    for (let left = input.count(); left > 0; left--) keys.push(input.string());
    const shape = { keys, assignable: !keys.includes("__proto__") };
    this.#shapes.push(shape);
    return shape;
  }

  #readDescriptors(object: object): void {
    described.add(object);
    const { reader } = this;
    for (let left = reader.input.count(); left > 0; left--) {
      const key = reader.read() as PropertyKey;
      const flags = reader.input.byte();
      const content =
        flags & Flag.Accessor
          ? { get: reader.read(), set: reader.read() }
          : { value: reader.read(), writable: Boolean(flags & Flag.Writable) };
      const descriptor = {
        ...content,
        enumerable: Boolean(flags & Flag.Enumerable),
        configurable:
          Boolean(flags & Flag.Configurable) ||
          (this.#changeable.has(object) && isObject(content.value ?? content.get)),
      };
      Reflect.defineProperty(object, key, descriptor as PropertyDescriptor);
    }
    if (!reader.input.byte()) Object.preventExtensions(object);
  }
}
