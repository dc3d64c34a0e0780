import { invalid } from "@heddle/base";
import { type Typing, UNTYPED } from "../../schema/typing.js";
import type { Batch, Columns } from "../../vectors/vector.js";
import type { InputFile } from "../input/input-file.js";
import type { Survey } from "./output-format.js";

/** What a format counts while it writes a file. */
export interface Tally {
  /** The values that were kept from being taken for formulas. */
  guarded: number;
}

/** A file that an encoder has written. */
export interface Piece {
  readonly size: number;
  read(start: number, end: number): AsyncIterable<Uint8Array>;
}

/** How records become a file. It travels to executors, where its functions must be known by name. */
export interface Encoder<Settings = unknown> {
  readonly suffix: string;
  /** Plain data. */
  readonly settings?: Settings;
  /** Without it, no batch is columns. */
  readonly takesColumns?: boolean;
  encode(batches: AsyncIterable<Batch>, settings: Settings, tally: Tally): AsyncIterable<Uint8Array>;
  /** Every file starts with the same so many bytes. Files are joined end to end, with only the first one's. */
  readonly headerBytes?: number;
  /** Makes one file of several, where they cannot go end to end. */
  join?(pieces: AsyncIterable<Piece>): AsyncIterable<Uint8Array>;
  /** What a table's log is to say of a file, from the last chunk that `encode` or `join` has given. */
  summarize?(last: Uint8Array, settings: Settings): Promise<string>;
}

export interface ColumnSurvey<Found> extends Survey<Found> {
  /** A few of the records, adding which has the effect of adding them all, even that of throwing. */
  specimens?(columns: Columns, zero: Found): readonly unknown[];
  /** Whether what the first records show is likely to be all. If it is not after all, the writer fails. */
  suffices?(found: Found): boolean;
}

/** What is known before any record has been seen. */
export interface Knowledge<Shape = unknown> {
  readonly typing: Typing;
  /** Some of the files that are appended to, or of the table whose partitions are replaced. */
  readonly beside: readonly Shape[];
  readonly isAppend: boolean;
}

export const NO_KNOWLEDGE: Knowledge<never> = { typing: UNTYPED, beside: [], isAppend: false };

/** What the options of a save to files come to. `Shape` is what a file says of its records, such as a header. */
export interface FileType<Found = unknown, Shape = unknown> {
  /** For a format that must know all the records before it writes one. */
  readonly survey?: ColumnSurvey<Found>;
  /** Whether its columns come from the records, and not from the options, even where it needs no survey. */
  readonly infers?: boolean;
  /** The `partitionBy` columns that may not be null. */
  readonly requiredFolders?: readonly string[];
  /** The same format, for one that has a use for the types of its records. */
  knowing?(knowledge: Knowledge<Shape>): FileType<Found, Shape>;
  /** What it infers follows the files that it is `beside`, as far as the records allow. */
  encoder(found?: Found, beside?: readonly Shape[]): Encoder;
  /** Undefined for a file that has no say, such as an empty one. */
  shapeOf?(file: InputFile): Promise<Shape | undefined>;
  /** Why files of these settings would be misread together with the others, if they would. */
  conflict?(settings: never, beside: readonly Shape[]): string | undefined;
}

/** What a format may need to know of where it writes. */
export interface Target {
  readonly path: string;
  readonly singleFile: boolean;
  readonly partitionBy: readonly string[];
}

/** The columns that are written in the files, rather than in the names of folders. */
export function storedColumns(columns: readonly string[], { partitionBy }: Target): string[] {
  const stored = columns.filter((column) => !partitionBy.includes(column));
  if (stored.length > 0 || columns.length === 0) return stored;
  throw invalid("partitionBy names every column, which leaves none for the files.");
}
