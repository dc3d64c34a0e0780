// What a commit says, in the words of Delta's PROTOCOL.md. A checkpoint's rows are brought into the same form.
import { HeddleError } from "@heddle/base";
import { isStruct } from "../../../values/struct.js";

type Texts = Readonly<Record<string, string | null>>;

export interface Protocol {
  readonly minReaderVersion: number;
  readonly minWriterVersion: number;
  readonly readerFeatures?: readonly string[];
  readonly writerFeatures?: readonly string[];
}

export interface Metadata {
  readonly id: string;
  readonly name?: string;
  readonly description?: string;
  readonly format: { readonly provider: string; readonly options?: Texts };
  readonly schemaString: string;
  readonly partitionColumns?: readonly string[];
  readonly configuration?: Texts;
  readonly createdTime?: number;
}

export interface DeletionVector {
  readonly storageType: string;
  readonly pathOrInlineDv: string;
  readonly offset?: number;
  readonly sizeInBytes: number;
  readonly cardinality: number;
}

export interface Remove {
  /** A URI, relative to the table or absolute. */
  readonly path: string;
  readonly dataChange: boolean;
  readonly deletionTimestamp?: number;
  readonly extendedFileMetadata?: boolean;
  readonly partitionValues?: Texts;
  readonly size?: number;
  readonly deletionVector?: DeletionVector;
}

export interface Add extends Pick<Remove, "path" | "dataChange" | "partitionValues" | "deletionVector"> {
  readonly size: number;
  readonly modificationTime: number;
  readonly stats?: string;
  /** Only in a checkpoint. */
  readonly stats_parsed?: object;
  readonly tags?: Texts;
}

export interface Txn {
  readonly appId: string;
  readonly version: number | bigint;
  readonly lastUpdated?: number;
}

export interface Domain {
  readonly domain: string;
  readonly configuration: string;
  readonly removed: boolean;
}

/** Each line has one of these. */
export interface Action {
  readonly protocol?: Protocol;
  readonly metaData?: Metadata;
  readonly add?: Add;
  readonly remove?: Remove;
  readonly txn?: Txn;
  readonly domainMetadata?: Domain;
  readonly sidecar?: { readonly path: string; readonly sizeInBytes: number };
  readonly commitInfo?: Readonly<Record<string, unknown>>;
}

export const damaged = (path: string, problem: string, cause?: unknown): HeddleError =>
  new HeddleError("CORRUPT_FILE", `${path} is damaged: ${problem}. Restore it, or read an earlier version.`, { cause });

/** Without these, an action would be taken for another one, or for none. */
const ESSENTIALS: Readonly<Record<string, Readonly<Record<string, string>> | undefined>> = {
  add: { path: "string", size: "number" },
  remove: { path: "string" },
  sidecar: { path: "string", sizeInBytes: "number" },
  txn: { appId: "string" },
  protocol: { minReaderVersion: "number", minWriterVersion: "number" },
};

export function checkedAction(action: unknown): Action {
  if (!isStruct(action)) throw new Error("it is no action");
  for (const kind in action) {
    const types = action[kind] ? ESSENTIALS[kind] : undefined;
    for (const name in types)
      if (typeof Object(action[kind])[name] !== types[name]) throw new Error(`its ${kind} has no ${name}`);
  }
  return action;
}
