import { isDeepStrictEqual } from "node:util";
import type { ByteReader, ByteWriter } from "../bytes.js";
import type { BufferSharing } from "./buffers.js";

/** Where the parts of an object are written. */
export interface PartWriter {
  readonly out: ByteWriter;
  readonly exact: boolean;
  readonly buffers: BufferSharing;
  write(value: unknown, key: PropertyKey | undefined): void;
  list(values: readonly unknown[]): void;
}

export interface PartReader {
  readonly input: ByteReader;
  read(): unknown;
  list(): unknown[];
}

/** A built-in class whose hidden state can be copied. The prototype and own properties are handled for all alike. */
export interface Builtin<T extends object = object> {
  readonly prototype: object;
  writeShell?(value: T, writer: PartWriter): void;
  readShell(reader: PartReader): T;
  writeContents?(value: T, writer: PartWriter): void;
  readContents?(value: T, reader: PartReader): void;
  /** Own properties are elements, or Node's own state, and are not to be listed. */
  readonly opaque?: boolean;
}

// Below this length, listing a view's keys is quicker than comparing it.
const SHORT_VIEW = 8;

/** The properties that a program has added to an instance of an opaque class. */
export function extraKeysOf(value: object): string[] {
  const length = ArrayBuffer.isView(value) || value instanceof String ? (Reflect.get(value, "length") ?? 0) : 0;
  if (length > SHORT_VIEW && ArrayBuffer.isView(value)) {
    // Listing the keys would make a string of every index. Node's comparison looks at the others alone.
    const Type = Reflect.get(globalThis, Reflect.get(value, Symbol.toStringTag));
    const bare = Object.setPrototypeOf(new Type(value.buffer, value.byteOffset, length), Object.getPrototypeOf(value));
    if (isDeepStrictEqual(value, bare)) return [];
  }
  return Object.keys(value).slice(length);
}

function builtin<T extends object>(definition: Builtin<T>): Builtin {
  return definition;
}

/** A class that its constructor's arguments describe fully. They are primitives, as a shell cannot wait for contents. */
function rebuilt<T extends object, A extends unknown[]>(
  prototype: object,
  describe: (value: T) => [...A],
  build: (...args: A) => T,
  opaque = false,
): Builtin {
  return builtin<T>({
    prototype,
    opaque,
    writeShell: (value, writer) => writer.list(describe(value)),
    readShell: (reader) => build(...(reader.list() as A)),
  });
}

function view(
  prototype: object,
  unit: number,
  build: (buffer: ArrayBuffer, at: number, length: number) => ArrayBufferView,
) {
  return builtin<ArrayBufferView>({
    prototype,
    opaque: true,
    writeShell(value, writer) {
      const shared = writer.buffers.isShared(value);
      writer.write(shared ? value.buffer : null, "buffer");
      if (shared) writer.list([value.byteOffset, value.byteLength / unit]);
      else writer.out.bytes(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
    },
    readShell(reader) {
      const shared = reader.read();
      if (shared instanceof ArrayBuffer) return build(shared, ...(reader.list() as [number, number]));
      const copy = new Uint8Array(reader.input.bytes());
      return build(copy.buffer, 0, copy.length / unit);
    },
  });
}

const TYPED_ARRAYS: readonly {
  new (buffer: ArrayBuffer, at: number, length: number): ArrayBufferView;
  readonly prototype: object;
  readonly BYTES_PER_ELEMENT: number;
}[] = [
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
  BigInt64Array,
  BigUint64Array,
];

export const ORDINARY = builtin({ prototype: Object.prototype, readShell: () => ({}) });
export const ARRAY = builtin<unknown[]>({ prototype: Array.prototype, readShell: () => [] });
export const ERROR = builtin({
  prototype: Error.prototype,
  readShell() {
    const error = new Error();
    delete error.stack;
    return error;
  },
});

/** An entry's position is its number in the format. */
export const BUILTINS: readonly Builtin[] = [
  ORDINARY,
  ARRAY,
  ERROR,
  builtin<Map<unknown, unknown>>({
    prototype: Map.prototype,
    readShell: () => new Map(),
    writeContents(map, writer) {
      writer.out.count(Reflect.get(Map.prototype, "size", map));
      Map.prototype.forEach.call(map, (value, key) => {
        writer.write(key, "keys()");
        writer.write(value, typeof key === "string" || typeof key === "number" ? key : "values()");
      });
    },
    readContents(map, reader) {
      for (let left = reader.input.count(); left > 0; left--) Map.prototype.set.call(map, reader.read(), reader.read());
    },
  }),
  builtin<Set<unknown>>({
    prototype: Set.prototype,
    readShell: () => new Set(),
    writeContents: (set, writer) => writer.list([...Set.prototype.values.call(set)]),
    readContents(set, reader) {
      for (const value of reader.list()) Set.prototype.add.call(set, value);
    },
  }),
  builtin<ArrayBuffer>({
    prototype: ArrayBuffer.prototype,
    writeShell(value, writer) {
      const whole = new Uint8Array(value);
      writer.buffers.isShared(whole);
      writer.out.bytes(whole);
    },
    readShell: (reader) => new Uint8Array(reader.input.bytes()).buffer,
  }),
  view(Buffer.prototype, 1, (buffer, at, length) => Buffer.from(buffer, at, length)),
  view(DataView.prototype, 1, (buffer, at, length) => new DataView(buffer, at, length)),
  ...TYPED_ARRAYS.map((Type) => view(Type.prototype, Type.BYTES_PER_ELEMENT, (...args) => new Type(...args))),
  rebuilt(
    Date.prototype,
    (date: Date) => [Date.prototype.getTime.call(date)],
    (time) => new Date(time),
  ),
  rebuilt(
    RegExp.prototype,
    (pattern: RegExp) => [pattern.source, pattern.flags],
    (source, flags) => new RegExp(source, flags),
  ),
  rebuilt(
    URL.prototype,
    (url: URL) => [url.href],
    (href) => new URL(href),
    true,
  ),
  rebuilt(
    URLSearchParams.prototype,
    (query: URLSearchParams) => [String(query)],
    (text) => new URLSearchParams(text),
    true,
  ),
  rebuilt(
    TextEncoder.prototype,
    () => [],
    () => new TextEncoder(),
    true,
  ),
  rebuilt(
    TextDecoder.prototype,
    (decoder: InstanceType<typeof TextDecoder>) => [decoder.encoding, decoder.fatal, decoder.ignoreBOM],
    (encoding, fatal, ignoreBOM) => new TextDecoder(encoding, { fatal, ignoreBOM }),
    true,
  ),
  ...[Number, String, Boolean, BigInt].map(({ prototype }) =>
    rebuilt(
      prototype,
      (box: object) => [box.valueOf()],
      (value) => Object(value),
      true,
    ),
  ),
];
