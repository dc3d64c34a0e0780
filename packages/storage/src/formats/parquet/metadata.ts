// Fetches a file's footer, and finds the schema and the row groups in it.
import type { KeyValue, SchemaTree } from "hyparquet";
import { parquetMetadata, parquetSchema } from "hyparquet/src/metadata.js";
import { readVarInt, readZigZag, readZigZagBigInt } from "hyparquet/src/thrift.js";
import { wasm } from "../../../gen/parquet-footer.js";
import { Workbench } from "../../vectors/workbench.js";
import type { InputFile } from "../input/input-file.js";
import { readRanges } from "./ranges.js";
import { RowGroup } from "./row-group.js";

const FIRST_FETCH = 2 ** 16;
/** A footer's length and the letters PAR1 end a file. */
const TRAILER_BYTES = 8;

/** The footer and what follows it. */
export async function fetchFooter(file: InputFile): Promise<Buffer> {
  if (file.size < 12) throw new Error(`it has only ${file.size} bytes`);
  const last = async (length: number) => {
    const [bytes] = await readRanges(file, [[Math.max(file.size - length, 0), file.size]]);
    return Buffer.from(bytes!.buffer);
  };
  const tail = await last(FIRST_FETCH);
  const length = tail.readUInt32LE(tail.length - TRAILER_BYTES) + TRAILER_BYTES;
  if (tail.toString("latin1", tail.length - 4) !== "PAR1") throw new Error("it does not end in PAR1");
  if (length > file.size) throw new Error("its footer is longer than the file");
  return length <= tail.length ? tail.subarray(-length) : last(length);
}

/** Thrift's compact protocol gives a list its type and, up to this, its length in one byte. */
const LONG_LIST = 15;
const STRUCT = 12;
/** The numbers of some fields of FileMetaData and of RowGroup, in parquet.thrift. */
const [ROW_GROUPS, COLUMNS, NUM_ROWS] = [4, 1, 3];

const bench = new Workbench(wasm);

/** Steps through a footer, and passes over what is not asked for without making anything of it. */
class Walk {
  readonly view: DataView;
  offset = 0;
  readonly #copy: number;

  constructor(bytes: Uint8Array) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.#copy = bench.clear().put(bytes);
  }

  pass(type: number): void {
    this.offset = bench.run.pass(this.#copy + this.offset, this.#copy + this.view.byteLength, type, 0) - this.#copy;
    if (this.offset > this.view.byteLength) throw new Error("its footer is damaged");
  }

  /** Goes through a struct, whose fields are passed over unless they have a reader. */
  struct(readers: Record<number, () => unknown>): void {
    for (let id = 0, header = this.#byte(); (header & 15) !== 0; header = this.#byte()) {
      id = header >> 4 ? id + (header >> 4) : readZigZag(this);
      if (readers[id]) readers[id]!();
      else this.pass(header & 15);
    }
  }

  list(readItem: () => void): void {
    const short = this.#byte() >> 4;
    for (let left = short === LONG_LIST ? readVarInt(this) : short; left > 0; left--) readItem();
  }

  #byte(): number {
    return this.view.getUint8(this.offset++);
  }
}

function groupAt(walk: Walk, previous: RowGroup | undefined): RowGroup {
  const offsets: number[] = [];
  let rows = 0;
  const readChunk = () => {
    offsets.push(walk.offset);
    walk.pass(STRUCT);
  };
  walk.struct({ [COLUMNS]: () => walk.list(readChunk), [NUM_ROWS]: () => (rows = Number(readZigZagBigInt(walk))) });
  return new RowGroup(rows, previous ? previous.rowsBefore + previous.rows : 0, walk.view, offsets);
}

export function parseFooter(bytes: Buffer): { root: SchemaTree; groups: RowGroup[]; notes?: KeyValue[] } {
  const walk = new Walk(bytes);
  const groups: RowGroup[] = [];
  let rest = bytes;
  walk.struct({
    [ROW_GROUPS]() {
      const before = bytes.subarray(0, walk.offset);
      walk.list(() => groups.push(groupAt(walk, groups.at(-1))));
      // The library gets the same footer with an empty list here.
      rest = Buffer.concat([before, Uint8Array.of(STRUCT), bytes.subarray(walk.offset)]);
      rest.writeUInt32LE(rest.length - TRAILER_BYTES, rest.length - TRAILER_BYTES);
    },
  });
  const metadata = parquetMetadata(rest, { geoparquet: false });
  return { root: parquetSchema(metadata), groups, notes: metadata.key_value_metadata };
}
