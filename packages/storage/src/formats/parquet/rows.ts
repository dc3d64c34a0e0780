// Rows as objects, wholly by the library's decoding. So this is the judge of what scan/ does.
import type { InputFile } from "../input/input-file.js";
import { fetchChunks } from "./chunks.js";
import { convertersOf, structMaker } from "./fields.js";
import { unreadable } from "./footer.js";
import { decodePiece, pieceRowsOf } from "./library-column.js";
import { makerOf, type Part } from "./part.js";

const BATCH_ROWS = 1024;
const BATCH_VALUES = 2 ** 16;

export async function* rowsOf(file: InputFile, part: Omit<Part, "converted" | "checked">): AsyncGenerator<object[]> {
  const { groups, types, stored } = part;
  let batch: object[] = [];
  try {
    const columns = [...stored.values()];
    const places = new Map([...stored.keys()].map((name, at) => [name, at]));
    const target = { kind: "struct", fields: [...types] } as const;
    const absent = [...types.keys()].filter((name) => !stored.has(name));
    const makers = absent.map((name) => makerOf(part, name));
    const makeRow = structMaker(
      target,
      convertersOf(new Map(Array.from(stored, ([name, { field }]) => [name, field])), target),
      "data, row, makers",
      (name) => `data[${places.get(name)}][row]`,
      (name) => `makers[${absent.indexOf(name)}]()`,
    );
    const batchRows = Math.min(Math.ceil(BATCH_VALUES / types.size), BATCH_ROWS);
    for (const group of groups) {
      const chunks = await fetchChunks(file, group, columns);
      const [rows, step] = [group.rows, pieceRowsOf(group.rows, chunks.flat())];
      for (let first = 0; first < rows; first += step) {
        const count = Math.min(step, rows - first);
        const data = columns.map((column, at) => decodePiece(column, chunks[at]!, first, first + count));
        for (let at = 0; at < count; batch = []) {
          for (const stop = Math.min(at + batchRows, count); at < stop; at++) batch.push(makeRow(data, at, makers));
          yield batch;
        }
        // The piece would otherwise live on while the next is decoded.
        data.length = 0;
      }
    }
  } catch (cause) {
    // The rows before a value that cannot be read do not depend on the size of a batch.
    if (batch.length > 0) yield batch;
    throw unreadable(file, cause);
  }
}
