// Rows as columns: only those that are needed, from the row groups that may matter.
import type { RowGroup } from "hyparquet";
import { sliceOf } from "../../../vectors/slice.js";
import type { Columns, Vector } from "../../../vectors/vector.js";
import type { InputFile } from "../../input/input-file.js";
import type { Scan } from "../../input/scan.js";
import { tooShort } from "../chunks.js";
import { type ReadSettings, unreadable } from "../footer.js";
import { type ParquetSplit, partOf } from "../part.js";
import { fileMayMatter, groupMayMatter, neededColumns } from "./choice.js";
import { GroupDecoder, type Piece } from "./group-decoder.js";

/** A batch may be turned into records, so that of a wide file has few rows. */
const BATCH_VALUES = 2 ** 18;
const LARGEST_KEPT_BYTES = 32 * 2 ** 20;

/** The decoder of a scan that has ended. Its memory is faster than new memory, which the system must first clear. */
let spare: GroupDecoder | undefined;

/** The rows of a group of which no column is read. */
function counted({ num_rows: rows, columns }: RowGroup): Piece[] {
  const short = columns.find(({ meta_data: chunk }) => chunk && chunk.num_values < rows);
  if (short) throw tooShort(short.meta_data!.path_in_schema[0]!);
  return [{ length: Number(rows), vectors: [] }];
}

export async function* scanRowGroups(
  file: InputFile,
  split: ParquetSplit,
  settings: ReadSettings,
  scan: Scan,
): AsyncGenerator<Columns> {
  if (!fileMayMatter(split, scan)) return;
  const part = await partOf(file, split, settings);
  const names = neededColumns(part, scan);
  const columns = names.flatMap((name) => {
    const column = part.stored.get(name);
    return column ? { ...column, type: part.types.get(name)! } : [];
  });
  const constants = names.map((name): Vector | undefined =>
    part.stored.has(name) ? undefined : { kind: "constant", value: part.constantOf(name) },
  );
  const batchRows = Math.ceil(BATCH_VALUES / Math.max(names.length, 4));
  const decoder = columns.length > 0 ? (spare ?? new GroupDecoder()) : undefined;
  if (decoder) spare = undefined;
  for (const group of part.groups) {
    if (!groupMayMatter(part, group, settings, scan)) continue;
    try {
      for await (const { length, vectors } of decoder?.decode(file, group, columns) ?? counted(group)) {
        let next = 0;
        const vector: Vector = { kind: "object", names, fields: constants.map((each) => each ?? vectors[next++]!) };
        for (let start = 0; start < length; start += batchRows) {
          const end = Math.min(start + batchRows, length);
          yield { length: end - start, vector: length <= batchRows ? vector : sliceOf(vector, start, end) };
        }
      }
    } catch (cause) {
      throw unreadable(file, cause);
    }
  }
  // Whoever stops a scan early may still be looking at its last batch, so only this way out gives the memory away.
  if (decoder && decoder.byteLength <= LARGEST_KEPT_BYTES) spare = decoder;
}
