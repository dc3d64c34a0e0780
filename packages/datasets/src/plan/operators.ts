// What a plan can say. It is all plain data: what a user wrote is in it as a reference to what was captured.
import type { Captured } from "@heddle/closures";
import type { InputFormat } from "@heddle/storage";
import type { Arrangement, ColumnSurvey, EngineWriter, Shelf, Tolerance } from "@heddle/storage/internal";
import type { Bound, Expression, StepWithFunction } from "../compiler/program.js";
import type { KeyKind } from "../records/keys/key-kinds.js";
import type { Result, Summarizing } from "../summaries/measure.js";

/** A function or a value of the user's, which executors restore as a `T`. */
export interface Code<T = unknown> extends Captured {
  /** Never set: it carries the type. */
  readonly restored?: T;
  /** What a function has been read into. */
  readonly bound?: Bound;
}

export type Callable = (...values: unknown[]) => unknown;
export const JOIN_TYPES = ["inner", "left", "right", "full", "semi", "anti", "both"] as const;
export type JoinType = (typeof JOIN_TYPES)[number];

/** The sides whose records are lost anyway without a match. */
export const DISPENSABLE: Record<JoinType, readonly number[]> = {
  inner: [0, 1],
  both: [0, 1],
  semi: [0, 1],
  left: [1],
  anti: [1],
  right: [0],
  full: [],
};

/** Whether it is a join that gives the values of its first side alone. */
export const keepsOneSide = (type: string): boolean => type === "semi" || type === "anti";

/** One of the functions in `builtins.ts`, or with a `body` one of `formulas.ts`. */
export interface Builtin {
  readonly builtin: JoinType | "itself" | "toKey" | "toCount" | "keyOf" | "one" | "sum" | "keepFirst" | "call";
  readonly body?: Expression;
}

export type Fn = Code<Callable> | Builtin;

/** The operator acts on the world outside, so its tasks are not raced. With `once`, they are not repeated either. */
interface Acting {
  readonly effects: "once" | "repeatedly";
}

/** Works record by record, and is fused with its neighbours into one loop. */
export type Step =
  | { readonly kind: StepWithFunction; readonly fn: Fn }
  | { readonly kind: "keys" | "values" }
  | ({ readonly kind: "foreach"; readonly fn: Fn } & Acting);

/** Names the driver's account of when calls may begin. It lasts as long as this object, so copy only the reference. */
export interface Pace {
  readonly id: number;
}

export interface Calling {
  readonly concurrency: number;
  readonly retries?: number;
  readonly retryIf?: Fn;
  readonly timeout: number;
  readonly batch?: number;
  readonly pace: Pace;
  readonly tolerance?: Code<Tolerance>;
}

/** With a place, `mapAsync` keeps answers there: all of them by `key`, or without one those that are held up. */
export interface Answering extends Partial<Place> {
  readonly key?: Fn;
  /** Counts the answers by key: all, and those that were found. */
  readonly tally?: Code<Readonly<Record<"total" | "reused", { add(count: number): void }>>>;
}

/** Makes each partition from the batches of the same one of its input. Actions end their plans with these. */
export type Transform =
  | { readonly kind: "mapPartitions"; readonly fn: Fn; readonly form: "records" | "index first" | "stream" }
  | ({ readonly kind: "mapAsync"; readonly fn: Fn } & Calling & Answering & Acting)
  /** A `map` that sets bad records aside. */
  | { readonly kind: "tolerantMap"; readonly fn: Fn; readonly tolerance: Code<Tolerance> }
  | ({ readonly kind: "foreachPartition"; readonly fn: Fn } & Acting)
  | { readonly kind: "glom" }
  | { readonly kind: "sample"; readonly fraction: number; readonly seed: number; readonly withReplacement: boolean }
  /** `starts`, a fact, is how many records come before each partition. */
  | { readonly kind: "zipWithIndex"; readonly starts?: readonly number[] }
  /** Makes each record the value of a pair whose key is the same for `fanIn` neighbouring partitions. */
  | { readonly kind: "keyByNeighbourhood"; readonly fanIn: number }
  | { readonly kind: "lookup"; readonly key: Code }
  /** The kind of the first of some keys that could match one of these. */
  | { readonly kind: "matchableKinds"; readonly kinds: readonly KeyKind[] }
  | { readonly kind: "routeToFolders"; readonly columns: readonly string[]; readonly types?: Arrangement["types"] }
  /** Of columns, only the records that stand for all of them in a survey. */
  | { readonly kind: "specimens"; readonly pick: Code<Pick<Required<ColumnSurvey<unknown>>, "specimens" | "zero">> }
  | { readonly kind: "havingField"; readonly field: string }
  | { readonly kind: "write"; readonly writer: Code<EngineWriter> }
  | { readonly kind: "loadMember"; readonly group: string; readonly member: Fn };

/** Takes pairs in order of a key `[group, order]`, and gives for each group a call of `fn` that is yet to be made. */
export interface EachGroup {
  readonly kind: "eachGroup";
  readonly fn: Fn;
}

/** Makes a few records of all those of a partition. */
export type Folding =
  | { readonly kind: "count" }
  | { readonly kind: "reduce"; readonly add: Reducer }
  | { readonly kind: "aggregate"; readonly zero: Code; readonly add: Fn }
  /** Takes pairs of key and record, and keeps the best. */
  | { readonly kind: "rank"; readonly count: number; readonly descending: boolean };

/** Makes partitions from other partitions of its inputs, without a shuffle. */
export type Regrouping =
  /** Once lowered, `starts` is how many partitions come before those of each input. */
  | { readonly kind: "union"; readonly starts?: readonly number[] }
  | { readonly kind: "cartesian" }
  | { readonly kind: "coalesce"; readonly partitions: number }
  /** A partition for each list of the input's. */
  | { readonly kind: "shareOut"; readonly shares: readonly (readonly number[])[] }
  /** The same, or without `shares` the input as it is. A `memo` above it chooses the records that come through. */
  | { readonly kind: "inlet"; readonly shares?: readonly (readonly number[])[] };

/** Where what some operators make is kept between runs. */
export interface Place {
  readonly shelf: Code<Shelf>;
  readonly folder: string;
  /** The classes and symbols that records may hold, which are stored as their positions here. */
  readonly identities: readonly string[];
  /** The time zone that it holds for. */
  readonly zone: string;
}

/** Gives the entries of each partition's shares, and runs the nodes down to its inlet for those that are missing. */
export interface Memo extends Place {
  readonly kind: "memo";
  /** How often progress is marked: after each batch, as time passes, after each record, or only as a share ends. */
  readonly pace: "batch" | "time" | "record" | "share";
  /** An entry holds totals, which the nodes above a second inlet make. */
  readonly combines: boolean;
  /** Those of the bad records that its entries may hold. */
  readonly ledgers: Code<readonly Tolerance["ledger"][]>;
  /** In place of records, it gives whether each entry is whole. */
  readonly checks?: boolean;
}

export interface Read {
  readonly kind: "read";
  readonly reader: Code<InputFormat<unknown>>;
  /** What a built-in reader was asked for. An option that is a function or an object is `{ opaque: true }`. */
  readonly request?: {
    readonly format: string;
    readonly paths: readonly string[];
    readonly options: Readonly<Record<string, unknown>>;
  };
  /** Those of its options that bear on its records, whole. */
  readonly settings?: Code;
  /** What is still true of a checkpoint's records. */
  readonly inherited?: {
    readonly hashed: boolean;
    readonly keyKinds: readonly KeyKind[];
    readonly classes: readonly Code[];
  };
}

export interface Range {
  readonly kind: "range";
  readonly start: number;
  readonly step: number;
  readonly length: number;
  readonly partitions: number;
  /** The user has not named the partitions. */
  readonly isDefault?: boolean;
}

/** Takes the place of a function that combines values, for a summary. */
export type Reducer = Fn | Code<Summarizing>;

/** A key's first value becomes its total by `create`, or by being added to a copy of `zero`, or as it is. */
export interface Combiner {
  readonly create?: Fn;
  /** In an array, since it may be `undefined`. */
  readonly zero?: Code<readonly [unknown]>;
  readonly add: Reducer;
  readonly merge: Reducer;
}

export type Shuffle = {
  readonly partitions?: number;
} /** With `results`, the totals are a summary's, and become objects of these fields. */ & (
  | ({ readonly kind: "combine"; readonly results?: readonly Result[] } & Combiner)
  /** Without `key`, these two take pairs. */
  | { readonly kind: "group"; readonly key?: Fn }
  /** With `isKeyed`, its pairs' keys are dropped. */
  | { readonly kind: "sort"; readonly key?: Fn; readonly ascending: boolean; readonly isKeyed?: boolean }
  | { readonly kind: "join"; readonly type: JoinType; readonly skipsNulls?: boolean }
  /** With `byFirst`, a key is two elements, of which the first alone chooses the partition. */
  | { readonly kind: "partitionBy"; readonly byFirst?: boolean }
  | { readonly kind: "cogroup" | "repartition" | "distinct" | "intersection" | "subtract" }
  /** Puts each partition's pairs in order of key, through the disk, and moves none to another partition. */
  | { readonly kind: "groupInPlace" }
  /** The same, combining each key's values. */
  | ({ readonly kind: "combineInPlace" } & Combiner)
);

/** What a user asked for. */
export type Logical =
  | Read
  | Range
  | { readonly kind: "parallelize"; readonly slices: readonly Code[]; readonly isDefault?: boolean }
  | { readonly kind: "memoize"; readonly shelf: Code<Shelf>; readonly version?: string }
  | Memo
  | Step
  | Transform
  | Folding
  | EachGroup
  | Regrouping
  | Shuffle
  | {
      readonly kind: "broadcastJoin";
      readonly type: "inner" | "left" | "semi" | "anti";
      readonly skipsNulls?: boolean;
    };

/** How records find their partition. */
export interface Routing {
  /**
   * `hash`: pairs, by their key. `ascending` and `descending`: pairs, by ranges of their key, which is then dropped.
   * `spread`: any records, dealt out in turn.
   */
  readonly by: "hash" | "ascending" | "descending" | "spread";
  /** Only the first element of a key is hashed. */
  readonly byFirst?: boolean;
  readonly partitions: number;
}

/** The writing half of a shuffle, for one `side` of it. It ends a stage, unless its records stay `inPlace`. */
export interface Exchange extends Partial<Omit<Combiner, "merge">> {
  readonly kind: "exchange";
  readonly side: number;
  readonly routing: Routing;
  readonly inPlace: boolean;
  /** Records are dropped if their key is null, or has a part that is. */
  readonly skipsNulls?: boolean;
  readonly limit?: Limit;
  /** A fact: the ranges of a sort, where they must be those of an earlier run. */
  readonly bounds?: Int32Array[];
}

/** The most that a side which was asked to be broadcast may take, and what to say if it takes more. */
export interface Limit {
  readonly bytes: number;
  readonly message: string;
}

/** Looks up the pairs of its first input among all that its second, the exchange of one `side` of a join, has written. */
export interface Probe {
  readonly kind: "probe";
  readonly type: JoinType;
  readonly side: number;
  readonly isAsked: boolean;
  /** A fact: that side's kinds of key. */
  readonly kinds?: readonly KeyKind[];
}

/**
 * The reading half. It gives the bare values, as they were dealt or in order of key; every pair; or for each key its
 * values combined, in an array, or in an array for each side. `joined` is the last, with a long array on disk.
 */
export interface Gather {
  readonly kind: "gather";
  readonly as: "dealt" | "sorted" | "pairs" | "combined" | "grouped" | "cogrouped" | "joined";
  readonly merge?: Reducer;
  readonly results?: readonly Result[];
}

/** The dataset that something was made for, and the method that made it. */
export interface Label {
  readonly id: number;
  readonly name: string;
}

/** What an executor can do. */
export type Physical =
  | (Omit<Read, "request" | "settings" | "inherited"> & { readonly isBuiltIn: boolean })
  | Range
  | { readonly kind: "parallelize" }
  | Step
  | { readonly kind: "loop"; readonly steps: readonly (Step & Label)[] }
  | Transform
  | Folding
  | EachGroup
  | Regrouping
  | Exchange
  | Gather
  | Probe
  | Memo
  /** Stands in a stage for the exchange that the one of this index among its parents has written. */
  | { readonly kind: "shuffled"; readonly parent: number };

const STEPS = new Set([
  "map",
  "filter",
  "flatMap",
  "keyBy",
  "thenBy",
  "mapValues",
  "flatMapValues",
  "keys",
  "values",
  "foreach",
]);
const SHUFFLES = new Set(
  "combine group sort join cogroup partitionBy repartition distinct intersection subtract groupInPlace combineInPlace".split(
    " ",
  ),
);

export const isStep = (operator: Logical | Physical): operator is Step => STEPS.has(operator.kind);
export const isShuffle = (operator: Logical): operator is Shuffle => SHUFFLES.has(operator.kind);
export const isCode = (field: unknown): field is Code => (field as Code | undefined)?.carriesClasses !== undefined;

/** The functions and values that an operator is given on executors. */
export const codeOf = (operator: Logical | Physical): Code[] =>
  operator.kind === "loop" ? operator.steps.flatMap(codeOf) : Object.values(operator).filter(isCode);

/** A copy of an operator with each of its fields converted, and those of a loop's steps. */
export const mapFields = (operator: Physical, convert: (field: unknown) => unknown): object =>
  operator.kind === "loop"
    ? { ...operator, steps: operator.steps.map((step) => mapFields(step, convert)) }
    : Object.fromEntries(Object.entries(operator).map(([name, field]) => [name, convert(field)]));
