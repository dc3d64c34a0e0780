// Fetches a file's footer, and has the library parse it.
import type { FileMetaData } from "hyparquet";
import { parquetMetadata } from "hyparquet/src/metadata.js";
import type { InputFile } from "../input/input-file.js";
import { readRanges } from "./ranges.js";

const FIRST_FETCH = 2 ** 16;
/** A footer's length and the letters PAR1 end a file. */
const TRAILER_BYTES = 8;

/** The footer and what follows it. Where there is none, the file's last bytes, which the library refuses. */
export async function fetchFooter(file: InputFile): Promise<Buffer> {
  if (file.size < 12) throw new Error(`it has only ${file.size} bytes`);
  const last = async (length: number) => {
    const [bytes] = await readRanges(file, [[Math.max(file.size - length, 0), file.size]]);
    return Buffer.from(bytes!.buffer);
  };
  const tail = await last(FIRST_FETCH);
  const length = tail.readUInt32LE(tail.length - TRAILER_BYTES) + TRAILER_BYTES;
  if (tail.toString("latin1", tail.length - 4) !== "PAR1" || length > file.size) return tail;
  return length <= tail.length ? tail.subarray(-length) : last(length);
}

const asStored = <T>(value: T) => value;
/** These leave the statistics as they are stored, to be converted just as the values are. */
const parsers = {
  stringFromBytes: asStored,
  dateFromDays: asStored,
  timestampFromMilliseconds: asStored,
  timestampFromMicroseconds: asStored,
  timestampFromNanoseconds: asStored,
};

/** The library divides the statistics of decimals, whatever the parsers. Up to 15 digits, this undoes it exactly. */
function unscaleStatistics({ schema, row_groups: groups }: FileMetaData): void {
  for (const [index, { converted_type: converted, scale = 0 }] of schema.filter(({ type }) => type).entries()) {
    if (converted !== "DECIMAL") continue;
    for (const { columns } of groups) {
      const statistics = columns[index]?.meta_data?.statistics ?? {};
      for (const key of ["min", "max", "min_value", "max_value"] as const) {
        const value = statistics[key];
        if (typeof value === "number") statistics[key] = Math.round(value * 10 ** scale);
      }
    }
  }
}

export function parseFooter(bytes: Uint8Array): FileMetaData {
  const metadata = parquetMetadata(bytes, { parsers, geoparquet: false });
  unscaleStatistics(metadata);
  return metadata;
}
