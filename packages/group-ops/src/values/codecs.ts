import { decodeValue, encodeValue } from "@heddle/closures";
import { invalid, show } from "../error.js";
import type { Message } from "../mesh/inbox.js";
import { at } from "../settings.js";
import { ARRAY_TYPES, type ArrayType, arrayOver, bytesOf, isTypedArray, type TypedArray, typeOf } from "./arrays.js";

/** Turns values into bytes and back. `decode` may keep the bytes that it is given. */
export interface Codec<T> {
  /** Shown in descriptions, and compared between members. */
  readonly name?: string;
  encode(value: T): Uint8Array;
  decode(bytes: Uint8Array): T;
}

/** A protobufjs message type: a generated class, or a `Type` found by reflection. */
export interface ProtobufType<T> {
  readonly name: string;
  encode(message: NoInfer<T>): { finish(): Uint8Array };
  decode(bytes: Uint8Array): T;
}

// These are classes so that a captured function carries them by name.
export class StructuredCodec<T> implements Codec<T> {
  readonly name = "structured";

  encode(value: T): Uint8Array {
    return encodeValue(value);
  }

  decode(bytes: Uint8Array): T {
    return decodeValue(bytes) as T;
  }
}

export class JsonCodec<T> implements Codec<T> {
  readonly name = "json";

  encode(value: T): Uint8Array {
    const text: string | undefined = JSON.stringify(value);
    if (text === undefined) throw invalid(`JSON cannot hold ${show(value)}.`);
    return Buffer.from(text);
  }

  decode(bytes: Uint8Array): T {
    return JSON.parse(new TextDecoder().decode(bytes));
  }
}

export class TypedArrayCodec<A extends TypedArray> implements Codec<A> {
  readonly name: string;

  constructor(readonly type: ArrayType<A>) {
    this.name = type.name;
  }

  encode(array: A): Uint8Array {
    if (isTypedArray(array) && typeOf(array) === this.type) return bytesOf(array);
    throw invalid(`The codec takes a ${this.name}, not ${show(array)}.`);
  }

  decode(bytes: Uint8Array): A {
    return arrayOver(this.type, bytes) as A;
  }
}

export class ProtobufCodec<T> implements Codec<T> {
  readonly name: string;

  constructor(readonly type: ProtobufType<T>) {
    this.name = `protobuf ${type.name}`;
  }

  encode(message: T): Uint8Array {
    return this.type.encode(message).finish();
  }

  decode(bytes: Uint8Array): T {
    return this.type.decode(bytes);
  }
}

const STRUCTURED = Object.freeze(new StructuredCodec<unknown>());

/** The default: whatever structured clone copies, with the classes of instances. */
export const structuredCodec = <T>(): Codec<T> => STRUCTURED as Codec<T>;

export const jsonCodec = <T>(): Codec<T> => Object.freeze(new JsonCodec<T>());

/** One kind of typed array, sent from its own memory and received into that of the result. */
export function typedArrayCodec<A extends TypedArray>(type: ArrayType<A>): Codec<A> {
  if (ARRAY_TYPES.includes(type)) return Object.freeze(new TypedArrayCodec(type));
  throw invalid(`typedArrayCodec() needs a class such as Float64Array, not ${show(type)}.`);
}

const codes = (value: Partial<Record<"encode" | "decode", unknown>> | undefined): boolean =>
  typeof value?.encode === "function" && typeof value.decode === "function";

export function protobufCodec<T>(type: ProtobufType<T>): Codec<T> {
  if (codes(type)) return Object.freeze(new ProtobufCodec(type));
  throw invalid(`protobufCodec() needs a protobufjs message type, not ${show(type)}.`);
}

export function requireCodec<T>(codec: Codec<T> = structuredCodec()): Codec<T> {
  if (codes(codec)) return codec;
  throw invalid(`codec must have encode and decode functions, as jsonCodec() does, not ${show(codec)}.`);
}

export const nameOfCodec = (codec: Codec<unknown>): string => codec.name ?? "custom";

/** Whether a typed array's encoding is its own memory, so that any stretch of it can travel alone. */
export const keepsArrays = (codec: Codec<unknown>): boolean =>
  codec instanceof StructuredCodec || codec instanceof TypedArrayCodec;

const NUMBER = ARRAY_TYPES.length;
const ENCODED = NUMBER + 1;

/** Numbers and plain typed arrays bypass the default codec. */
export function pack<T>(codec: Codec<T>, value: T): Message {
  if (codec instanceof StructuredCodec) {
    if (typeof value === "number") {
      const bytes = Buffer.allocUnsafe(8);
      bytes.writeDoubleLE(value);
      return { form: NUMBER, bytes };
    }
    const form = ArrayBuffer.isView(value) ? ARRAY_TYPES.indexOf(value.constructor as ArrayType) : -1;
    if (form >= 0) return { form, bytes: bytesOf(value as TypedArray) };
  }
  const bytes = codec.encode(value);
  if (!isTypedArray(bytes) || typeOf(bytes) !== Uint8Array) {
    throw invalid(`A codec's encode() must return a Uint8Array, not ${show(bytes)}.`);
  }
  // The user's codec may write its next value into the same buffer.
  return { form: ENCODED, bytes: keepsArrays(codec) ? bytes : new Uint8Array(bytes) };
}

export function unpack<T>(codec: Codec<T>, { form, bytes }: Message): T {
  if (form === ENCODED) return codec.decode(bytes);
  if (form === NUMBER) return new DataView(bytes.buffer, bytes.byteOffset).getFloat64(0, true) as T;
  return arrayOver(at(ARRAY_TYPES, form), bytes) as T;
}

/** For a message whose bytes belong to someone else. */
export const copyOf = ({ form, bytes }: Message): Message => ({ form, bytes: new Uint8Array(bytes) });
