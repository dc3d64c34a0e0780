// Plans for the calls that combine values.

import { invalid, show } from "../error.js";
import type { Message } from "../mesh/inbox.js";
import type { Lane } from "../mesh/lane.js";
import { at } from "../settings.js";
import { allocate, bytesOf, describeArray, isTypedArray, type TypedArray, typeOf } from "../values/arrays.js";
import { type Codec, copyOf, keepsArrays, pack, requireCodec, unpack } from "../values/codecs.js";
import { builtInOf, fold, type Kernel, nameOfReducer, type Reducer, requireReducer } from "../values/reducers.js";
import { chainScanArray, ringAllReduce, treeReduceArray } from "./array-reductions.js";
import { allToAllPlan, piecesOf, type Rooted, signatureOf } from "./movements.js";
import type { Plan } from "./plan.js";
import { broadcastDown } from "./routes.js";
import { type Place, placeIn, treeTopology } from "./topology.js";

/** One member's operand, checked and encoded. */
class Operand<T> {
  readonly codec: Codec<T>;
  readonly message: Message;
  readonly signature: string;
  /** The user's own function may well take values of unlike lengths, or null for none, so only a type is compared. */
  readonly partial: boolean;
  /** Set if the value can be reduced a stretch at a time. */
  readonly elements: { readonly array: TypedArray; readonly kernel: Kernel } | undefined;

  constructor(
    name: string,
    lane: Lane,
    value: T,
    readonly reducer: Reducer<T>,
    options: Partial<Rooted<T>>,
  ) {
    const builtIn = builtInOf(requireReducer(reducer));
    this.codec = requireCodec(options.codec);
    this.partial = !builtIn && (value === undefined || value === null);
    const description = builtIn ? `${builtIn.shapeOf(value)}, ${builtIn.name}` : nameOfReducer(reducer);
    const type = builtIn || this.partial ? "" : ` on ${isTypedArray(value) ? typeOf(value).name : typeof value}`;
    this.signature = signatureOf(name, lane, options, description) + type;
    const isArray = builtIn && isTypedArray(value) && keepsArrays(this.codec);
    this.elements = isArray ? { array: value, kernel: builtIn.kernel(typeOf(value)) } : undefined;
    this.message = pack(this.codec, value);
  }

  /** A copy that the reducer is free to change. */
  get value(): T {
    return unpack(this.codec, copyOf(this.message));
  }

  foldFirsts(all: readonly Message[][]): T {
    return fold(
      all.map((messages) => unpack(this.codec, at(messages, 0))),
      this.reducer,
    );
  }
}

/**
 * Reduces whole values up a tree, and returns the total on the root. The root's own value belongs in the middle of
 * the order, so what lies before it and what lies after it travel apart, unless order does not matter.
 */
async function treeReduce<T>(
  lane: Lane,
  place: Place,
  reducer: Reducer<T>,
  codec: Codec<T>,
  own: readonly T[],
): Promise<T | undefined> {
  const { root, parent, branches } = place;
  const sideOf = (member: number) => (reducer.commutative ? 0 : Math.sign(member - root));
  const totals = new Map(own.map((value) => [sideOf(lane.position), value]));
  for (const branch of branches) {
    for (const side of new Set(branch.map(sideOf))) {
      const value = unpack(codec, await lane.receive(at(branch, 0)));
      totals.set(side, totals.has(side) ? fold([totals.get(side) as T, value], reducer) : value);
    }
  }
  const ordered = [...totals].sort(([a], [b]) => a - b).map(([, total]) => total);
  if (parent === undefined) return fold(ordered, reducer);
  for (const total of ordered) lane.send(parent, pack(codec, total));
  return undefined;
}

export function reducePlan<T>(lane: Lane, value: T, reducer: Reducer<T>, rooted: Rooted<T>): Plan<T | undefined> {
  const { root, codec, topology = treeTopology(), declared, includeRoot = true } = rooted;
  const place = () => placeIn(topology, lane, root);
  if (!includeRoot) {
    if (lane.size === 1) throw invalid("Nobody contributes: the root is left out, and there is no other member.");
    const operand = lane.position === root ? undefined : new Operand("reduce", lane, value, reducer, rooted);
    return {
      // The root has no value to describe.
      signature: operand?.signature ?? signatureOf("reduce", lane, rooted),
      partial: operand?.partial ?? true,
      run: () => treeReduce(lane, place(), reducer, requireCodec(codec), operand ? [operand.value] : []),
    };
  }
  const operand = new Operand("reduce", lane, value, reducer, rooted);
  const { signature, partial, message, elements } = operand;
  const finish = (all: Message[][]) => (lane.position === root ? operand.foldFirsts(all) : undefined);
  return {
    signature,
    partial,
    small: declared ? undefined : { messages: [message], finish },
    run: () =>
      elements
        ? (treeReduceArray(lane, place(), elements.array, elements.kernel) as Promise<T | undefined>)
        : treeReduce(lane, place(), reducer, operand.codec, [operand.value]),
  };
}

function requireTarget(into: unknown, array: TypedArray | undefined): TypedArray {
  if (!array) throw invalid("into goes with a typed array and a built-in reducer.");
  if (!isTypedArray(into) || typeOf(into) !== typeOf(array) || into.length !== array.length) {
    throw invalid(`into must be a ${typeOf(array).name} of ${array.length} elements, not ${show(into)}.`);
  }
  const apart = Math.abs(into.byteOffset - array.byteOffset) >= array.byteLength;
  if (into.buffer === array.buffer && !apart) throw invalid("into must not overlap the input.");
  return into;
}

export function allReducePlan<T>(
  lane: Lane,
  value: T,
  reducer: Reducer<T>,
  options: { codec?: Codec<T>; into?: T },
): Plan<T> {
  const operand = new Operand("allReduce", lane, value, reducer, options);
  const { signature, partial, codec, message, elements } = operand;
  const into = options.into === undefined ? undefined : requireTarget(options.into, elements?.array);
  const deliver = (total: unknown) => {
    if (into && into !== total) bytesOf(into).set(bytesOf(total as TypedArray));
    return (into ?? total) as T;
  };
  return {
    signature,
    partial,
    small: { messages: [message], finish: (all) => deliver(operand.foldFirsts(all)) },
    async run() {
      if (elements) {
        const { array, kernel } = elements;
        // A late read for an elastic round that was given up must not land in what its rerun is filling.
        const out = into && !lane.mesh.settings.elastic ? into : allocate(typeOf(array), array.length);
        await ringAllReduce(lane, array, out, kernel);
        return deliver(out);
      }
      const place = placeIn(treeTopology(), lane, 0);
      const total = await treeReduce(lane, place, reducer, codec, [operand.value]);
      return unpack(codec, await broadcastDown(lane, place, lane.position === 0 ? pack(codec, total as T) : undefined));
    },
  };
}

export function scanPlan<T>(lane: Lane, value: T, reducer: Reducer<T>, options: { codec?: Codec<T> }): Plan<T> {
  const operand = new Operand("scan", lane, value, reducer, options);
  const { signature, partial, codec, message, elements } = operand;
  const { position, size } = lane;
  return {
    signature,
    partial,
    small: { messages: [message], finish: (all) => operand.foldFirsts(all.slice(0, position + 1)) },
    async run() {
      if (elements) return (await chainScanArray(lane, elements.array, elements.kernel)) as T;
      const before = position === 0 ? [] : [unpack(codec, await lane.receive(position - 1))];
      const total = fold([...before, operand.value], reducer);
      if (position + 1 < size) lane.send(position + 1, pack(codec, total));
      return total;
    },
  };
}

/** An allToAll and then a fold, which moves no more than a ring would and keeps the operands in order. */
export function reduceScatterPlan<T>(
  lane: Lane,
  list: unknown,
  reducer: Reducer<T>,
  options: { codec?: Codec<T> },
): Plan<T> {
  const builtIn = builtInOf(requireReducer(reducer));
  const pieces = piecesOf(lane, list) as T[];
  const shapes = isTypedArray(list) ? describeArray(list) : builtIn && `[${pieces.map(builtIn.shapeOf).join(", ")}]`;
  const { small, run } = allToAllPlan(lane, pieces, options);
  return {
    signature: signatureOf("reduceScatter", lane, options, `${shapes ? `${shapes}, ` : ""}${nameOfReducer(reducer)}`),
    small: small && { messages: small.messages, finish: (all) => fold(small.finish(all), reducer) },
    run: async () => fold(await run(), reducer),
  };
}
