// Makes one file of several with the same schema. Their row groups are copied as they are, and only their offsets change.
import { buffer } from "node:stream/consumers";
import { deserializeTCompactProtocol } from "hyparquet/src/thrift.js";
import { ByteWriter } from "hyparquet-writer/src/bytewriter.js";
import { serializeTCompactProtocol } from "hyparquet-writer/src/thrift.js";
import type { Piece } from "../../output/file-type.js";

const MAGIC = Buffer.from("PAR1");
/** A footer's length, and the magic again. */
const TRAILER_BYTES = 8;
/** In Thrift's compact protocol: the next field is a list, and it is one of structs whose length follows. */
const LIST_OF_STRUCTS = Uint8Array.of(0x19, 0xfc);
/** The numbers of the fields that hold offsets, in parquet.thrift. */
const OFFSETS = { rowGroup: [5], columnChunk: [2, 4, 6], columnMetaData: [9, 10, 11, 14] };

type Struct = ReturnType<typeof deserializeTCompactProtocol>;

function shift(struct: Struct, fields: readonly number[], by: bigint): void {
  for (const field of fields) if (struct[`field_${field}`]) struct[`field_${field}`] += by;
}

export async function* join(pieces: AsyncIterable<Piece>): AsyncGenerator<Uint8Array> {
  // Kept as bytes, which take far less memory than the objects of many wide row groups would.
  const groups = new ByteWriter();
  let [footer, offset, count, rows] = [{} as Struct, MAGIC.length, 0, 0n];
  yield MAGIC;
  for await (const { size, read } of pieces) {
    const end = size - TRAILER_BYTES - (await buffer(read(size - TRAILER_BYTES, size))).readUInt32LE();
    const bytes = await buffer(read(end, size));
    footer = deserializeTCompactProtocol({
      view: new DataView(bytes.buffer, bytes.byteOffset, bytes.length),
      offset: 0,
    });
    const by = BigInt(offset - MAGIC.length);
    for (const group of footer.field_4) {
      shift(group, OFFSETS.rowGroup, by);
      for (const chunk of group.field_1) {
        shift(chunk, OFFSETS.columnChunk, by);
        shift(chunk.field_3, OFFSETS.columnMetaData, by);
      }
      serializeTCompactProtocol(groups, group);
      count++;
    }
    rows += footer.field_3;
    yield* read(MAGIC.length, end);
    offset += end - MAGIC.length;
  }
  // The row groups are field 4. A field is numbered from the one before, so those after it are written as if it were 0.
  const [before, out] = [new ByteWriter(), new ByteWriter()];
  serializeTCompactProtocol(before, { field_1: footer.field_1, field_2: footer.field_2, field_3: rows });
  out.appendBytes(new Uint8Array(before.getBuffer()).subarray(0, -1));
  out.appendBytes(LIST_OF_STRUCTS);
  out.appendVarInt(count);
  out.appendBytes(new Uint8Array(groups.getBuffer()));
  serializeTCompactProtocol(out, { field_1: footer.field_5, field_2: footer.field_6, field_3: footer.field_7 });
  out.appendUint32(out.offset);
  out.appendBytes(MAGIC);
  yield new Uint8Array(out.getBuffer());
}
