// What a footer says of a row group. Most of that is about columns that are not wanted, so each is parsed on demand.
import type { CompressionCodec, ParquetType } from "hyparquet";
import { CompressionCodecs, ParquetTypes } from "hyparquet/src/constants.js";
import { deserializeTCompactProtocol } from "hyparquet/src/thrift.js";

/** Each bound is in the PLAIN encoding, but without a length. */
export interface Statistics {
  readonly nulls: number | undefined;
  readonly min: Uint8Array | undefined;
  readonly max: Uint8Array | undefined;
  readonly isMaxExact: boolean | undefined;
  /** What older writers found by a signed comparison, whatever the type. */
  readonly signedMin: Uint8Array | undefined;
  readonly signedMax: Uint8Array | undefined;
}

export interface ChunkMetadata extends Statistics {
  readonly type: ParquetType;
  readonly codec: CompressionCodec;
  /** Of its values, nulls included. */
  readonly count: number;
  /** Where it is in the file. */
  readonly start: number;
  readonly end: number;
  /** Once it is decompressed. */
  readonly size: number;
  readonly isInAnotherFile: boolean;
}

export class RowGroup {
  /** The byte that decides which split it belongs to. */
  readonly middle: number;

  /** `offsets` has the place in the footer of each chunk's description. */
  constructor(
    readonly rows: number,
    /** How many of the file's rows are in earlier groups. */
    readonly rowsBefore: number,
    private readonly footer: DataView,
    readonly offsets: readonly number[],
  ) {
    const start = this.chunk(0)?.start ?? 0;
    this.middle = Math.max((start + (this.chunk(offsets.length - 1)?.end ?? start)) / 2 || 0, 0);
  }

  /** Undefined if it is encrypted. The fields are those of ColumnChunk and what it holds, in parquet.thrift. */
  chunk(index: number): ChunkMetadata | undefined {
    const offset = this.offsets[index];
    if (offset === undefined) return undefined;
    const { field_1: file, field_3: fields } = deserializeTCompactProtocol({ view: this.footer, offset });
    if (!fields) return undefined;
    const [start, statistics] = [Number(fields.field_11 || fields.field_9), fields.field_12];
    return {
      type: ParquetTypes[fields.field_1]!,
      codec: CompressionCodecs[fields.field_4]!,
      count: Number(fields.field_5),
      start,
      end: start + Number(fields.field_7),
      size: Number(fields.field_6),
      isInAnotherFile: file?.length > 0,
      nulls: statistics?.field_3 === undefined ? undefined : Number(statistics.field_3),
      min: statistics?.field_6,
      max: statistics?.field_5,
      isMaxExact: statistics?.field_7,
      signedMin: statistics?.field_2,
      signedMax: statistics?.field_1,
    };
  }
}
