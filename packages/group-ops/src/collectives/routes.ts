// Ways to move encoded values that are too large to ride in a call's opening.
import type { Message } from "../mesh/inbox.js";
import type { Lane } from "../mesh/lane.js";
import { at, ranksOf } from "../settings.js";
import { copyOf } from "../values/codecs.js";
import type { Place } from "./topology.js";

/** Large enough to hide the cost of a message, and small enough to stay in a core's cache between steps. */
export const SEGMENT_BYTES = 2 ** 19;

/** A member passes each segment on while the next arrives, so the depth of the tree adds little. */
export async function broadcastDown(
  lane: Lane,
  { parent, branches }: Place,
  own: Message | undefined,
): Promise<Message> {
  const forward = (message: Message) => {
    for (const branch of branches) lane.send(at(branch, 0), message);
  };
  const length = Buffer.alloc(6);
  if (own) length.writeUIntLE(own.bytes.length, 0, 6);
  const { form } = own ?? (await lane.receive(parent ?? 0, length));
  forward({ form, bytes: length });
  const bytes = own?.bytes ?? Buffer.allocUnsafeSlow(length.readUIntLE(0, 6));
  const segments = ranksOf(Math.ceil(bytes.length / SEGMENT_BYTES)).map((segment) =>
    bytes.subarray(segment * SEGMENT_BYTES, (segment + 1) * SEGMENT_BYTES),
  );
  const arrivals = parent === undefined ? [] : segments.map((segment) => lane.post(parent, segment));
  for (const [index, segment] of segments.entries()) {
    await arrivals[index];
    forward({ form, bytes: segment });
  }
  // The result may be these very bytes, and its owner is free to change them.
  await lane.flush();
  return { form, bytes };
}

/** The root has `pieces` by position. Each of the others gets its own; the root gets nothing. */
export async function scatterDown(
  lane: Lane,
  { parent, branches }: Place,
  pieces: readonly Message[],
): Promise<Message | undefined> {
  const own = parent === undefined ? undefined : await lane.receive(parent);
  for (const branch of branches) {
    for (const member of branch) {
      lane.send(at(branch, 0), parent === undefined ? at(pieces, member) : await lane.receive(parent));
      if (parent !== undefined) await lane.flush();
    }
  }
  return own;
}

/** The root gets the others' messages, by position. */
export async function gatherUp(lane: Lane, { parent, branches }: Place, own: Message | undefined): Promise<Message[]> {
  const gathered: Message[] = [];
  if (parent !== undefined && own) lane.send(parent, own);
  for (const branch of branches) {
    for (const member of branch) {
      const message = await lane.receive(at(branch, 0));
      if (parent === undefined) gathered[member] = message;
      else lane.send(parent, message);
      await lane.flush();
    }
  }
  return gathered;
}

/** Everyone sends to everyone, each starting with its neighbour so that no member is sent to by all at once. */
export async function exchangeAll(lane: Lane, pieces: readonly Message[]): Promise<Message[]> {
  const { position, size } = lane;
  const arrivals = ranksOf(size).map((from) => (from === position ? copyOf(at(pieces, from)) : lane.post(from)));
  for (let distance = 1; distance < size; distance++) {
    const to = (position + distance) % size;
    lane.send(to, at(pieces, to));
  }
  return Promise.all(arrivals);
}
