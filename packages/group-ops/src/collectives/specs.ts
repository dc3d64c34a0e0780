import { choices } from "@heddle/base";
import { invalid, requireInteger, show } from "../error.js";
import { MAX_SIZE } from "../settings.js";
import type { TypedArray } from "../values/arrays.js";
import { type Codec, nameOfCodec, requireCodec } from "../values/codecs.js";
import { nameOfReducer, type Reducer, requireReducer } from "../values/reducers.js";
import { describeTopology, requireTopology, type Topology, treeTopology } from "./topology.js";

interface Fields<T> {
  /** The rank that sends a broadcast or scatter, or receives a reduce or gather. */
  readonly root: number;
  /** Default: `structuredCodec()`. */
  readonly codec?: Codec<T>;
}

interface RootFields {
  /** Whether the root gives or gets a value like any other member, as in MPI, or not, as in REEF. Default: true. */
  readonly includeRoot?: boolean;
}

type ReduceFields<T, Reduce = Reducer<T>> = Fields<T> & RootFields & { readonly reduce: Reduce };

interface ListFields extends RootFields {
  /** The ranks in the order of the list. Default: ascending. */
  readonly order?: readonly number[];
}

function requireFields(maker: string, fields: object, known: readonly string[]): void {
  if (typeof fields !== "object" || fields === null) throw invalid(`${maker}() needs an object, not ${show(fields)}.`);
  const unknown = Object.keys(fields).find((field) => !known.includes(field));
  if (unknown !== undefined) throw invalid(`${maker}() has no field "${unknown}". ${choices(unknown, known)}`);
}

function requireNumbers(name: string, list: readonly number[], most?: number): readonly number[] {
  if (!Array.isArray(list)) throw invalid(`${name} must be an array, not ${show(list)}.`);
  return Object.freeze(Array.from(list, (item) => requireInteger(`Each of ${name}`, item, 0, most)));
}

function requireRanks(name: string, list: readonly number[]): readonly number[] {
  const ranks = requireNumbers(name, list, MAX_SIZE - 1);
  if (new Set(ranks).size < ranks.length) throw invalid(`${name} names a rank twice: ${show(list)}.`);
  return ranks;
}

/** What the four kinds of spec share. Each freezes itself. */
abstract class Spec<T> {
  readonly root: number;
  readonly codec: Codec<T>;
  readonly includeRoot: boolean;
  readonly order: readonly number[] | undefined;
  abstract readonly kind: string;

  constructor(maker: string, fields: Fields<T> & ListFields, further: readonly string[]) {
    requireFields(maker, fields, ["root", "codec", ...further]);
    const { root, codec, includeRoot = true, order } = fields;
    if (typeof includeRoot !== "boolean") throw invalid(`includeRoot must be true or false, not ${show(includeRoot)}.`);
    this.root = requireInteger(`The root of ${maker}()`, root, 0, MAX_SIZE - 1);
    this.codec = requireCodec(codec);
    this.includeRoot = includeRoot;
    this.order = order === undefined ? undefined : requireRanks("order", order);
    if (this.order && this.order.includes(root) !== includeRoot) {
      throw invalid(
        `order must ${includeRoot ? "name" : "leave out"} the root, ${root}, when includeRoot is ${includeRoot}.`,
      );
    }
  }

  protected describe(...further: (string | undefined)[]): string {
    const details = [
      `root ${this.root}${this.includeRoot ? "" : " (left out)"}`,
      `codec ${nameOfCodec(this.codec)}`,
      ...further,
      this.order && `order [${this.order.join(", ")}]`,
    ];
    return `${this.kind}(${details.filter(Boolean).join(", ")})`;
  }

  toString(): string {
    return this.describe();
  }
}

export class BroadcastSpec<T> extends Spec<T> {
  readonly kind = "broadcast";

  constructor(fields: Fields<T>) {
    super("broadcastSpec", fields, []);
    Object.freeze(this);
  }
}

export class ReduceSpec<T> extends Spec<T> {
  readonly kind = "reduce";
  readonly reduce: Reducer<T>;

  constructor(fields: ReduceFields<T>) {
    super("reduceSpec", fields, ["reduce", "includeRoot"]);
    this.reduce = requireReducer(fields.reduce);
    Object.freeze(this);
  }

  override toString(): string {
    return this.describe(`by ${nameOfReducer(this.reduce)}`);
  }
}

export class ScatterSpec<List> extends Spec<List> {
  readonly kind = "scatter";
  /** The length of each member's piece, in `order`. */
  readonly counts: readonly number[] | undefined;

  constructor(fields: Fields<List> & ListFields & { readonly counts?: readonly number[] }) {
    super("scatterSpec", fields, ["counts", "order", "includeRoot"]);
    this.counts = fields.counts === undefined ? undefined : requireNumbers("counts", fields.counts);
    if (this.counts && this.order && this.counts.length !== this.order.length) {
      throw invalid(`There are ${this.counts.length} counts for an order of ${this.order.length} ranks.`);
    }
    Object.freeze(this);
  }

  override toString(): string {
    return this.describe(this.counts && `counts [${this.counts.join(", ")}]`);
  }
}

export class GatherSpec<T> extends Spec<T> {
  readonly kind = "gather";

  constructor(fields: Fields<T> & ListFields) {
    super("gatherSpec", fields, ["order", "includeRoot"]);
    Object.freeze(this);
  }
}

/** What specs of every value type have in common. */
export interface OperatorSpec {
  readonly kind: "broadcast" | "reduce" | "scatter" | "gather";
  readonly root: number;
}

interface GroupFields<Operators> {
  readonly name: string;
  readonly operators: Operators;
  /** Default: a tree of fan-out 2. Each operator has a tree of its own, from its root. */
  readonly topology?: Topology;
  /** The ranks that take part. Default: all. */
  readonly members?: readonly number[];
}

export class GroupSpec<Operators extends Record<string, OperatorSpec>> {
  readonly name: string;
  readonly operators: Readonly<Operators>;
  readonly topology: Topology;
  readonly members: readonly number[] | undefined;

  constructor(fields: GroupFields<Operators>) {
    requireFields("groupSpec", fields, ["name", "operators", "topology", "members"]);
    const { name, operators, topology = treeTopology(), members } = fields;
    if (typeof name !== "string" || name === "") throw invalid(`groupSpec() needs a name, not ${show(name)}.`);
    this.name = name;
    this.operators = Object.freeze({ ...operators });
    this.topology = requireTopology(topology);
    this.members =
      members === undefined ? undefined : Object.freeze(requireRanks("members", members).toSorted((a, b) => a - b));
    if (Object.keys(this.operators).length === 0) throw invalid(`Group "${name}" needs at least one operator.`);
    for (const [operator, spec] of Object.entries<OperatorSpec>(this.operators)) {
      requireSpec(`${name}.${operator}`, spec);
      if (this.members?.includes(spec.root) === false) {
        throw invalid(`The root of ${name}.${operator}, ${spec.root}, is not among the group's members.`);
      }
    }
    Object.freeze(this);
  }

  toString(): string {
    const members = this.members ? `, members [${this.members.join(", ")}]` : "";
    const operators = Object.entries(this.operators).map(([name, spec]) => `${name}: ${spec}`);
    return `group ${this.name} (${describeTopology(this.topology)}${members}) { ${operators.join("; ")} }`;
  }
}

export function requireSpec(name: string, spec: OperatorSpec): void {
  if (spec instanceof Spec) return;
  throw invalid(
    `${name} must come from broadcastSpec(), reduceSpec(), scatterSpec() or gatherSpec(), not ${show(spec)}.`,
  );
}

/** The root sends one value, and every member gets it. */
export const broadcastSpec = <T>(fields: Fields<T>): BroadcastSpec<T> => new BroadcastSpec(fields);

/** Each member sends a value, and the root gets them combined in rank order. */
export function reduceSpec<T>(
  fields: ReduceFields<T, Reducer<NoInfer<T>>> & { readonly codec: Codec<T> },
): ReduceSpec<T>;
export function reduceSpec<T>(fields: ReduceFields<T>): ReduceSpec<T>;
export function reduceSpec<T>(fields: ReduceFields<T>): ReduceSpec<T> {
  return new ReduceSpec(fields);
}

/** The root sends a list, and each member gets a stretch of it. The codec is that of a stretch. */
export const scatterSpec = <List extends readonly unknown[] | TypedArray = unknown[]>(
  fields: ConstructorParameters<typeof ScatterSpec<List>>[0],
): ScatterSpec<List> => new ScatterSpec(fields);

/** Each member sends a value, and the root gets the list of them. */
export const gatherSpec = <T>(fields: Fields<T> & ListFields): GatherSpec<T> => new GatherSpec(fields);

/** A named set of named operators, for `group.open()`. */
export const groupSpec = <Operators extends Record<string, OperatorSpec>>(
  fields: GroupFields<Operators>,
): GroupSpec<Operators> => new GroupSpec(fields);
