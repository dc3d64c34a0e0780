import type { Parcel } from "@heddle/closures";
import type { Location, Need } from "@heddle/storage/internal";
import type { Program } from "../compiler/program.js";
import type { Part } from "../plan/parts.js";
import type { KeyKind } from "../records/keys/key-kinds.js";
import type { KeySample, MapOutput } from "./shuffle/map-output.js";
import type { ShuffleInput } from "./shuffle/shuffle-reader.js";

/** A node of a stage. What was `Code` in its operator is `{ code: N }`, an index into the values of the stage's parcel. */
export interface NodeMessage<Operator = object> {
  readonly id: number;
  readonly operator: Operator;
  readonly inputs: readonly NodeMessage<Operator>[];
  readonly partitions: number;
  readonly cached: boolean;
  /** False for a source that runs code of the user's. */
  readonly isSteady?: boolean;
  /** What is observed of its records; of a loop, also before each step. Absent where nothing is optimised. */
  readonly needs?: readonly Need[];
}

/** What the tasks of a stage share. An executor is sent it once. */
export interface StageMessage {
  readonly key: number;
  /** Each after its inputs, which are so mere references, and need no recursion to copy. */
  readonly nodes: readonly NodeMessage[];
  /** The nodes' code, and that of earlier stages whose classes this stage's records may be instances of. */
  readonly parcel: Parcel;
  /** For each of the parcel's values that is a function to be compiled, what it was read into. */
  readonly programs: readonly (Program | undefined)[];
  /** For each of them, whether calling it again would do nothing that could be noticed, and give the same. */
  readonly pure: readonly boolean[];
  /** For a profile: where each is in the user's source. */
  readonly positions?: readonly (string | undefined)[];
  /** Where to find what each of its parents has written. */
  readonly shuffled: readonly ShuffleInput[];
  /** What a map stage's output is held under. */
  readonly shuffle: number;
  readonly maxRecordBytes: number;
  readonly accumulates: boolean;
  readonly changesRecords: boolean;
  /** Its input holds for this run alone. */
  readonly isProvisional: boolean;
}

export interface TaskMessage {
  readonly stage: number;
  readonly attempt: number;
  readonly partition: number;
  /** Those that it may read, by `splitKey`. */
  readonly splits: Readonly<Record<string, unknown>>;
  /** Absent for a map task, which writes its stage's exchange. */
  readonly results?: ResultOptions;
}

/** The least of a dataset that is memoized by itself. A `memo`'s split is a list of them. */
export interface Share {
  /** Its entry's name. */
  readonly key: string;
  /** Its partition of the node before the inlet. */
  readonly index: number;
}

export const splitKey = ({ node, index }: Part<{ readonly id: number }>): string => `${node.id} ${index}`;

export interface ResultOptions {
  /** Stop after this many records. */
  readonly limit?: number;
  /** Leave out this many at the start, which an earlier attempt has delivered. */
  readonly skip?: number;
  /** Send records as soon as they exist, at the pace of their consumer. */
  readonly streaming?: boolean;
}

/** The kinds of key that a task has met on the large side of a broadcast join, up to the first that could match. */
export interface Sighting {
  readonly join: number;
  readonly partition: number;
  readonly kinds: readonly KeyKind[];
  /** It has met keys, and none that could match. */
  readonly isDoubtful: boolean;
  /** The partition was read to its end. */
  readonly isWhole: boolean;
}

/** How many records went from one dataset to another, by their ids, or out of the stage. */
export type Flow = readonly [from: number, to: number | undefined, records: number];

export interface ShownRecord {
  readonly text: string;
  /** Absent if it is large, or cannot be sent. */
  readonly copy?: Uint8Array;
}

/** The record that a task failed on, and the one of the input that it was made from. */
export interface Culprit {
  readonly record: ShownRecord;
  readonly isPruned: boolean;
  readonly input?: Omit<Location, "record"> & { readonly record: ShownRecord };
}

export interface TaskSuccess {
  readonly flows: readonly Flow[];
  readonly sightings: readonly Sighting[];
  readonly status: "succeeded";
  readonly tookMs: number;
  /** A result task's last records, in the form of the parts that it streamed before. */
  readonly records?: Uint8Array;
  readonly output?: MapOutput;
  readonly shuffledRecords?: number;
  /** What was written to disk for lack of memory. */
  readonly spilledBytes?: number;
  readonly samples?: readonly KeySample[];
  readonly keyKinds?: readonly KeyKind[];
  /** Dataset ids and partitions that this task found in the cache or added to it; for those, with their bytes. */
  readonly cached: readonly (readonly [number, number, number?])[];
  /** Accumulator ids and what was added to them. */
  readonly accumulated?: Uint8Array;
  /** Captured variables that tasks have modified. */
  readonly modified: readonly string[];
  readonly warnings: readonly string[];
  /** What it has made holds for this run alone. */
  readonly isProvisional: boolean;
}

export type TaskOutcome =
  | TaskSuccess
  | {
      readonly status: "failed";
      readonly error: Uint8Array;
      readonly hasEffects: boolean;
      readonly input?: string;
      readonly culprit?: Culprit;
    }
  | {
      readonly status: "fetch-failed";
      readonly executor: string;
      readonly message: string;
      readonly hasEffects: boolean;
    };

/** Things that an executor keeps until it is told that nobody needs them. */
export interface Holding {
  readonly kind: "stage" | "shuffle" | "cache" | "shared";
  readonly id: number;
}

export interface CachedPartition {
  readonly dataset: number;
  readonly index: number;
}
