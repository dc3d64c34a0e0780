import type { Parcel } from "@heddle/closures";
import type { KeyKind } from "../records/keys/key-kinds.js";
import type { Operator, Part } from "./operator.js";
import type { KeySample, MapOutput } from "./shuffle/map-output.js";
import type { ShuffleInput } from "./shuffle/shuffle-reader.js";

export interface NodeMessage {
  readonly id: number;
  readonly operator: Operator;
  readonly parents: readonly number[];
  /** Indexes into the values of the stage's parcel. */
  readonly code: readonly number[];
  readonly cached: boolean;
  /** For an exchange that an earlier stage has written: where to find it. */
  readonly written?: ShuffleInput;
}

/** What the tasks of a stage share. An executor is sent it once. */
export interface StageMessage {
  readonly key: number;
  /** The stage's last node comes first. */
  readonly nodes: readonly NodeMessage[];
  /** The nodes' code, and that of earlier stages whose classes this stage's records may be instances of. */
  readonly parcel: Parcel;
  readonly partitions: number;
  readonly maxRecordBytes: number;
  readonly accumulates: boolean;
}

export interface TaskMessage {
  readonly stage: number;
  readonly attempt: number;
  /** Not read. Sent first, they make the nesting of `part` into references, which need no recursion to copy. */
  readonly branches: readonly Part[];
  readonly part: Part;
  /** Absent for a map task, which writes its stage's exchange. */
  readonly results?: ResultOptions;
}

export interface ResultOptions {
  /** Stop after this many records. */
  readonly limit?: number;
  /** Leave out this many at the start, which an earlier attempt has delivered. */
  readonly skip?: number;
  /** Send records as soon as they exist, at the pace of their consumer. */
  readonly streaming?: boolean;
}

export interface TaskSuccess {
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
  /** Node ids and partitions that this task found in the cache or added to it; for those, with their bytes. */
  readonly cached: readonly (readonly [number, number, number?])[];
  /** Accumulator ids and what was added to them. */
  readonly accumulated?: Uint8Array;
  /** Captured variables that tasks have modified. */
  readonly modified: readonly string[];
}

export type TaskOutcome =
  | TaskSuccess
  | { readonly status: "failed"; readonly error: Uint8Array; readonly hasEffects: boolean }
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
