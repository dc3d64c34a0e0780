// Element-wise reductions of large typed arrays. They work a segment at a time, and need little memory but the result's.
import type { Lane } from "../mesh/lane.js";
import { at, ranksOf } from "../settings.js";
import { allocate, bytesOf, cut, evenCounts, type TypedArray, typeOf } from "../values/arrays.js";
import type { Kernel } from "../values/reducers.js";
import { SEGMENT_BYTES } from "./routes.js";
import type { Place } from "./topology.js";

/** A whole number of `multiple` segments. Where they are cut depends on nothing but the array's size. */
function segmentsOf(array: TypedArray, multiple = 1): TypedArray[] {
  const count = multiple * Math.ceil(array.byteLength / (multiple * SEGMENT_BYTES));
  return cut(array, evenCounts(array.length, count));
}

const send = (lane: Lane, to: number, segment: TypedArray) => lane.send(to, { form: 0, bytes: bytesOf(segment) });

/**
 * Each segment goes once round the ring to be reduced, and once more to be shared, so a member sends less than twice
 * the array whatever the group's size. A segment is reduced in one order only, so all members get the same bits.
 */
export async function ringAllReduce(lane: Lane, input: TypedArray, out: TypedArray, kernel: Kernel): Promise<void> {
  const { position, size } = lane;
  if (size === 1) return bytesOf(out).set(bytesOf(input));
  const [previous, next] = [(position + size - 1) % size, (position + 1) % size];
  const [inputs, outputs] = [segmentsOf(input, size), segmentsOf(out, size)];
  const steps = 2 * (size - 1);
  const segmentAt = (lap: number, step: number) => lap * size + ((position + 2 * size - 1 - step) % size);
  // What arrives for a segment the second time was made from what this member sent of it, so it overwrites nothing unsent.
  const post = (lap: number) =>
    lap * size < inputs.length
      ? ranksOf(steps).map((step) => lane.post(previous, bytesOf(at(outputs, segmentAt(lap, step)))))
      : [];
  for (let lap = 0, arrivals = post(0); arrivals.length > 0; lap++) {
    const following = post(lap + 1);
    send(lane, next, at(inputs, lap * size + position));
    for (let step = 0; step < steps; step++) {
      await arrivals[step];
      const segment = segmentAt(lap, step);
      const total = at(outputs, segment);
      if (step < size - 1) kernel(total, total, at(inputs, segment));
      if (step < steps - 1) send(lane, next, total);
    }
    arrivals = following;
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
    let partial = own;
    for (const branch of branches) {
      await lane.receive(at(branch, 0), bytesOf(incoming.subarray(0, own.length)));
      kernel(total, partial, incoming);
      partial = total;
    }
    if (parent !== undefined) send(lane, parent, partial);
    else if (partial === own) bytesOf(total).set(bytesOf(own));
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
    if (await arrivals[index]) kernel(total, total, at(inputs, index));
    if (position + 1 < size) send(lane, position + 1, total);
  }
  return result;
}
