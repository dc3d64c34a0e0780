import { types } from "node:util";
import { allocateBytes } from "./memory.js";

export type TypedArray = NodeJS.TypedArray;

/** The part of a typed array's class that does not depend on its elements. */
export interface ArrayType<A extends TypedArray = TypedArray> {
  readonly name: string;
  readonly BYTES_PER_ELEMENT: number;
  readonly prototype: A;
  new (length: number): TypedArray;
}

/** An array's position here is its form on the wire. */
export const ARRAY_TYPES: readonly ArrayType[] = [
  Float64Array,
  Float32Array,
  Int32Array,
  Uint32Array,
  Int16Array,
  Uint16Array,
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  BigInt64Array,
  BigUint64Array,
];

const BY_NAME = new Map(ARRAY_TYPES.map((type) => [type.name, type]));

export const isTypedArray = (value: unknown): value is TypedArray =>
  ArrayBuffer.isView(value) && types.isTypedArray(value) && BY_NAME.has(value[Symbol.toStringTag]);

export const typeOf = (array: TypedArray): ArrayType => BY_NAME.get(array[Symbol.toStringTag]) as ArrayType;

export const describeArray = (array: TypedArray): string => `${typeOf(array).name}[${array.length}]`;

export const bytesOf = (array: TypedArray): Uint8Array =>
  new Uint8Array(array.buffer, array.byteOffset, array.byteLength);

/** V8 keeps an array of up to this size on its heap, which is far cheaper, so long as nobody asks for its buffer. */
const SCRATCH = new Uint8Array(64);
const SCRATCH_AS = new Map(
  ARRAY_TYPES.map((type): [ArrayType, TypedArray] => [type, Reflect.construct(type, [SCRATCH.buffer])]),
);

/** An array over `bytes` if they are a large, whole buffer, and otherwise over a copy of them. */
export function arrayOver(type: ArrayType, bytes: Uint8Array): TypedArray {
  const length = bytes.length / type.BYTES_PER_ELEMENT;
  const small = bytes.length <= SCRATCH.length && Number.isInteger(length) ? SCRATCH_AS.get(type) : undefined;
  if (small) {
    SCRATCH.set(bytes);
    return small.slice(0, length);
  }
  const { buffer } = bytes.length === bytes.buffer.byteLength ? bytes : new Uint8Array(bytes);
  return Reflect.construct(type, [buffer]);
}

/** Its contents are arbitrary, so the caller must fill all of it. */
export const allocate = (type: ArrayType, length: number): TypedArray =>
  arrayOver(type, allocateBytes(length * type.BYTES_PER_ELEMENT));

/** `total` shared out evenly, the earlier shares getting the extras. */
export const evenCounts = (total: number, shares: number): number[] =>
  Array.from({ length: shares }, (_, share) => Math.floor(total / shares) + (share < total % shares ? 1 : 0));

/** Consecutive pieces of these lengths. Those of a typed array are views. */
export function cut<List extends TypedArray | readonly unknown[]>(list: List, counts: readonly number[]): List[] {
  let end = 0;
  return counts.map((count) => {
    end += count;
    return (isTypedArray(list) ? list.subarray(end - count, end) : list.slice(end - count, end)) as List;
  });
}
