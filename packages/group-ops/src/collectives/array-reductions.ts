// Element-wise reductions of large typed arrays. They work a piece at a time, and need little memory but the result's.
import type { Lane } from "../mesh/lane.js";
import { at, ranksOf } from "../settings.js";
import { allocate, bytesOf, cut, evenCounts, type TypedArray, typeOf } from "../values/arrays.js";
import type { Kernel } from "../values/reducers.js";
import { SEGMENT_BYTES } from "./routes.js";
import type { Place } from "./topology.js";

/** Where they are cut depends on nothing but the array's size. */
const segmentsOf = (array: TypedArray): TypedArray[] =>
  cut(array, evenCounts(array.length, Math.ceil(array.byteLength / SEGMENT_BYTES)));

const send = (lane: Lane, to: number, segment: TypedArray) => lane.send(to, { form: 0, bytes: bytesOf(segment) });

/**
 * The array is cut into a share for each member. Each goes once round the ring to be reduced, and once more to be
 * handed out, so a member sends less than twice the array whatever the group's size. A share is reduced in one order
 * only, so all members get the same bits. Every link is busy in every step, so smaller pieces would only add messages.
 */
export async function ringAllReduce(lane: Lane, input: TypedArray, out: TypedArray, kernel: Kernel): Promise<void> {
  const { position, size } = lane;
  if (size === 1) return bytesOf(out).set(bytesOf(input));
  const [previous, next] = [(position + size - 1) % size, (position + 1) % size];
  const counts = evenCounts(input.length, size);
  const [inputs, totals] = [cut(input, counts), cut(out, counts)];
  const shares = ranksOf(2 * (size - 1)).map((step) => (position + 2 * size - 1 - step) % size);
  // What arrives for a share the second time was made from what this member sent of it, so it overwrites nothing unsent.
  const arrivals = shares.map((share) => lane.post(previous, bytesOf(at(totals, share))));
  send(lane, next, at(inputs, position));
  for (const [step, share] of shares.entries()) {
    await arrivals[step];
    const total = at(totals, share);
    if (step < size - 1) kernel(total, at(inputs, share));
    if (step < shares.length - 1) send(lane, next, total);
  }
}

/** Returns the total on the root. */
export async function treeReduceArray(
  lane: Lane,
  { parent, branches }: Place,
  input: TypedArray,
  kernel: Kernel,
): Promise<TypedArray | undefined> {
  const type = typeOf(input);
  const result = parent === undefined ? allocate(type, input.length) : undefined;
  const [inputs, results] = [segmentsOf(input), result && segmentsOf(result)];
  const longest = inputs[0]?.length ?? 0;
  const [incoming, running] = [allocate(type, longest), allocate(type, longest)];
  for (const [index, own] of inputs.entries()) {
    const total = results?.[index] ?? running.subarray(0, own.length);
    for (const [nth, branch] of branches.entries()) {
      await lane.receive(at(branch, 0), bytesOf(nth === 0 ? total : incoming.subarray(0, own.length)));
      kernel(total, nth === 0 ? own : incoming);
    }
    if (parent !== undefined) send(lane, parent, branches.length > 0 ? total : own);
    else if (branches.length === 0) bytesOf(total).set(bytesOf(own));
    await lane.flush();
  }
  return result;
}

/** A pipeline from the first member to the last. */
export async function chainScanArray(lane: Lane, input: TypedArray, kernel: Kernel): Promise<TypedArray> {
  const { position, size } = lane;
  const result = allocate(typeOf(input), input.length);
  const [inputs, totals] = [segmentsOf(input), segmentsOf(result)];
  if (position === 0) bytesOf(result).set(bytesOf(input));
  const arrivals = position === 0 ? [] : totals.map((total) => lane.post(position - 1, bytesOf(total)));
  for (const [index, total] of totals.entries()) {
    if (await arrivals[index]) kernel(total, at(inputs, index));
    if (position + 1 < size) send(lane, position + 1, total);
  }
  return result;
}
