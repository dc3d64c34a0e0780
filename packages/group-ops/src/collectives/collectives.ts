import { invalid } from "../error.js";
import type { Lane } from "../mesh/lane.js";
import { ranksOf } from "../settings.js";
import type { TypedArray } from "../values/arrays.js";
import type { Codec } from "../values/codecs.js";
import type { Reducer } from "../values/reducers.js";
import { call } from "./call.js";
import {
  allGatherPlan,
  allToAllPlan,
  barrierPlan,
  broadcastPlan,
  gatherPlan,
  piecesOf,
  positionOf,
  type Rooted,
  scatterPlan,
} from "./movements.js";
import { bindOperator, type Operator } from "./operators.js";
import { allReducePlan, reducePlan, reduceScatterPlan, scanPlan } from "./reductions.js";
import { GroupSpec, type OperatorSpec, requireSpec } from "./specs.js";
import { treeTopology } from "./topology.js";

export interface CallOptions<T> {
  /** Default: `structuredCodec()`. */
  readonly codec?: Codec<T>;
}

export interface RootOptions<T> extends CallOptions<T> {
  /** Default: 0. */
  readonly root?: number;
}

/**
 * The calls that all members make together, in the same order. A call reads its input until it settles, and never
 * changes it. Lists have one entry for each of `members`.
 */
export class Collectives {
  /** This member's number, which it keeps for life. */
  readonly rank: number;
  /** The ranks that take part, ascending. */
  readonly members: readonly number[];
  readonly size: number;
  readonly #lane: Lane;

  /** @internal */
  constructor(lane: Lane) {
    this.#lane = lane;
    this.rank = lane.mesh.rank;
    this.members = Object.freeze([...lane.members]);
    this.size = lane.size;
  }

  /** Resolves once every member has called it. */
  barrier(): Promise<void> {
    return call(this.#lane, barrierPlan);
  }

  /** Every member gets the root's value. What the others pass is ignored. */
  broadcast<T>(value: T | undefined, options?: RootOptions<T>): Promise<T> {
    return call(this.#lane, () => broadcastPlan(this.#lane, value as T, this.#rooted(options)));
  }

  /** The root gets the values combined in rank order. The others get `undefined`. */
  reduce<T>(value: T, reducer: Reducer<NoInfer<T>>, options?: RootOptions<T>): Promise<T | undefined> {
    return call(this.#lane, () => reducePlan(this.#lane, value, reducer, this.#rooted(options)));
  }

  /** Every member gets the values combined in rank order. `into` takes a typed array's result, which saves allocating one. */
  allReduce<T>(
    value: T,
    reducer: Reducer<NoInfer<T>>,
    options: CallOptions<T> & { readonly into?: T } = {},
  ): Promise<T> {
    return call(this.#lane, () =>
      allReducePlan(this.#lane, value, reducer, { codec: options.codec, into: options.into }),
    );
  }

  /** Each member gets the values up to and including its own, combined. */
  scan<T>(value: T, reducer: Reducer<NoInfer<T>>, options: CallOptions<T> = {}): Promise<T> {
    return call(this.#lane, () => scanPlan(this.#lane, value, reducer, { codec: options.codec }));
  }

  /** Each member gets its stretch of the root's typed array, or its element of the root's array. */
  scatter<A extends TypedArray>(list: A | undefined, options?: RootOptions<A>): Promise<A>;
  scatter<T>(list: readonly T[] | undefined, options?: RootOptions<T>): Promise<T>;
  scatter(list: unknown, options?: RootOptions<unknown>): Promise<unknown> {
    return call(this.#lane, () => scatterPlan(this.#lane, () => piecesOf(this.#lane, list), this.#rooted(options)));
  }

  /** The root gets every member's value. The others get `undefined`. */
  gather<T>(value: T, options?: RootOptions<T>): Promise<T[] | undefined> {
    return call(this.#lane, () => gatherPlan(this.#lane, value, this.#rooted(options), ranksOf(this.size)));
  }

  /** Every member gets every member's value. */
  allGather<T>(value: T, options: CallOptions<T> = {}): Promise<T[]> {
    return call(this.#lane, () => allGatherPlan(this.#lane, value, { codec: options.codec }));
  }

  /** Every member scatters a list, and gets its piece of each. */
  allToAll<A extends TypedArray>(list: A, options?: CallOptions<A>): Promise<A[]>;
  allToAll<T>(list: readonly T[], options?: CallOptions<T>): Promise<T[]>;
  allToAll(list: unknown, options: CallOptions<unknown> = {}): Promise<unknown[]> {
    return call(this.#lane, () => allToAllPlan(this.#lane, list, { codec: options.codec }));
  }

  /** Every member scatters a list, and gets its pieces of them all combined. */
  reduceScatter<A extends TypedArray>(list: A, reducer: Reducer<NoInfer<A>>, options?: CallOptions<A>): Promise<A>;
  reduceScatter<T>(list: readonly T[], reducer: Reducer<NoInfer<T>>, options?: CallOptions<T>): Promise<T>;
  reduceScatter<T>(list: unknown, reducer: Reducer<T>, options: CallOptions<T> = {}): Promise<T> {
    return call(this.#lane, () => reduceScatterPlan(this.#lane, list, reducer, { codec: options.codec }));
  }

  /** This member's end of each operator of a named group, or of one operator. It sends nothing. */
  open<Specs extends Record<string, OperatorSpec>>(
    spec: GroupSpec<Specs>,
  ): { readonly [Name in keyof Specs]: Operator<Specs[Name]> };
  open<Spec extends OperatorSpec>(spec: Spec): Operator<Spec>;
  open(spec: GroupSpec<Record<string, OperatorSpec>> | OperatorSpec): unknown {
    if (!(spec instanceof GroupSpec)) {
      requireSpec("What is given to open()", spec);
      return bindOperator(this.#lane, spec, treeTopology());
    }
    const { name, operators, topology, members } = spec;
    const lane = members ? this.#laneOf(name, members) : this.#lane;
    const bound = Object.entries(operators).map(([key, operator]) => [
      key,
      bindOperator(lane, operator, topology, `${name}.${key}`),
    ]);
    return Object.freeze(Object.fromEntries(bound));
  }

  #rooted<T>(options: RootOptions<T> = {}): Rooted<T> {
    return { root: positionOf(this.#lane, "root", options.root ?? 0), codec: options.codec };
  }

  #laneOf(name: string, members: readonly number[]): Lane {
    const lane = this.#lane;
    if (lane.id < 0) throw invalid(`Group "${name}" lists its members, so it cannot be opened in an elastic round.`);
    for (const rank of members) positionOf(lane, `Each member of group "${name}"`, rank);
    if (!members.includes(this.rank)) throw invalid(`Member ${this.rank} is not in group "${name}".`);
    return lane.mesh.laneOf(members);
  }
}
