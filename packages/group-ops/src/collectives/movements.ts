// Plans for the calls that move values without combining them.

import { invalid, show } from "../error.js";
import type { Message } from "../mesh/inbox.js";
import type { Lane } from "../mesh/lane.js";
import { at } from "../settings.js";
import { cut, describeArray, evenCounts, isTypedArray } from "../values/arrays.js";
import { type Codec, copyOf, nameOfCodec, pack, requireCodec, unpack } from "../values/codecs.js";
import type { Plan } from "./plan.js";
import { broadcastDown, exchangeAll, gatherUp, scatterDown } from "./routes.js";
import { flatTopology, placeIn, type Topology, treeTopology } from "./topology.js";

export interface Rooted<T> {
  /** A position in the lane. */
  readonly root: number;
  readonly codec?: Codec<T>;
  readonly topology?: Topology;
  readonly includeRoot?: boolean;
  /** The description of a declared operator. Its values follow its topology, however small they are. */
  readonly declared?: string;
}

export function signatureOf(
  name: string,
  lane: Lane,
  { root, codec, declared }: Partial<Rooted<unknown>>,
  operand?: string,
): string {
  if (declared) return operand ? `${declared} with ${operand}` : declared;
  let details = operand ?? "";
  if (root !== undefined) details += `${details && ", "}root ${at(lane.members, root)}`;
  if (codec && nameOfCodec(codec) !== "structured") details += `${details && ", "}codec ${nameOfCodec(codec)}`;
  return `${name}(${details})`;
}

/** One piece for each member: the elements of an array, or even stretches of a typed array. */
export function piecesOf({ size }: Lane, list: unknown): readonly unknown[] {
  if (isTypedArray(list)) return cut(list, evenCounts(list.length, size));
  if (Array.isArray(list) && list.length === size) return [...list];
  throw invalid(`It needs a typed array, or an array of ${size} values, one for each member, not ${show(list)}.`);
}

export const barrierPlan = (): Plan<void> => ({ signature: "barrier()", run: async () => {} });

export function broadcastPlan<T>(lane: Lane, value: T, rooted: Rooted<T>): Plan<T> {
  const { root, topology = treeTopology(), declared } = rooted;
  const codec = requireCodec(rooted.codec);
  const own = lane.position === root ? pack(codec, value) : undefined;
  const result = (message: Message) => (own ? value : unpack(codec, message));
  return {
    signature: signatureOf("broadcast", lane, rooted),
    small: declared ? undefined : { messages: own ? [own] : [], finish: (all) => result(at(at(all, root), 0)) },
    run: async () => result(await broadcastDown(lane, placeIn(topology, lane, root), own)),
  };
}

/** `pieces` is called on the root only, and gives one for each position. */
export function scatterPlan<T>(lane: Lane, pieces: () => readonly T[], rooted: Rooted<T>): Plan<T> {
  const { root, topology = flatTopology(), declared } = rooted;
  const { position } = lane;
  const codec = requireCodec(rooted.codec);
  const messages = position === root ? pieces().map((piece) => pack(codec, piece)) : [];
  return {
    signature: signatureOf("scatter", lane, rooted),
    small: declared ? undefined : { messages, finish: (all) => unpack(codec, at(at(all, root), position)) },
    async run() {
      const received = await scatterDown(lane, placeIn(topology, lane, root), messages);
      return unpack(codec, received ?? copyOf(at(messages, position)));
    },
  };
}

/** The root gets the values of the members at the positions in `order`. */
export function gatherPlan<T>(
  lane: Lane,
  value: T,
  rooted: Rooted<T>,
  order: readonly number[],
): Plan<T[] | undefined> {
  const { root, topology = flatTopology(), declared, includeRoot = true } = rooted;
  const codec = requireCodec(rooted.codec);
  const isRoot = lane.position === root;
  const own = isRoot && !includeRoot ? undefined : pack(codec, value);
  const result = (messageOf: (member: number) => Message) =>
    isRoot ? order.map((member) => unpack(codec, messageOf(member))) : undefined;
  return {
    signature: signatureOf("gather", lane, rooted),
    small:
      own && !declared ? { messages: [own], finish: (all) => result((member) => at(at(all, member), 0)) } : undefined,
    async run() {
      const gathered = await gatherUp(lane, placeIn(topology, lane, root), own);
      if (isRoot && own) gathered[root] = copyOf(own);
      return result((member) => at(gathered, member));
    },
  };
}

export function allGatherPlan<T>(lane: Lane, value: T, options: { codec?: Codec<T> }): Plan<T[]> {
  const codec = requireCodec(options.codec);
  const own = pack(codec, value);
  return {
    signature: signatureOf("allGather", lane, options),
    small: { messages: [own], finish: (all) => all.map((messages) => unpack(codec, at(messages, 0))) },
    run: async () => (await exchangeAll(lane, Array(lane.size).fill(own))).map((message) => unpack(codec, message)),
  };
}

export function allToAllPlan<T>(lane: Lane, list: unknown, options: { codec?: Codec<T> }): Plan<T[]> {
  const codec = requireCodec(options.codec);
  const messages = piecesOf(lane, list).map((piece) => pack(codec, piece as T));
  return {
    signature: signatureOf("allToAll", lane, options, isTypedArray(list) ? describeArray(list) : ""),
    small: { messages, finish: (all) => all.map((theirs) => unpack(codec, at(theirs, lane.position))) },
    run: async () => (await exchangeAll(lane, messages)).map((message) => unpack(codec, message)),
  };
}

export function positionOf({ members }: Lane, name: string, rank: number): number {
  const position = members.indexOf(rank);
  if (position < 0) throw invalid(`${name} must be one of the ranks ${show(members)}, not ${show(rank)}.`);
  return position;
}
