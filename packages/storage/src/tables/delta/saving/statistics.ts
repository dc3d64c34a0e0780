// A file's statistics for the log, from those of its row groups. A bound that is written is a true one.
import { toExactJson } from "../../../formats/json-lines/writer.js";
import { contentsOf } from "../../../formats/parquet/footer.js";
import type { ChunkMetadata } from "../../../formats/parquet/row-group.js";
import { isScalar, type Scalar } from "../../../schema/types.js";
import { DAY_MS } from "../../../values/calendar.js";
import { Decimal, digitsOf } from "../../../values/decimal.js";
import { dateOf, nanosOf } from "../../../values/timestamp.js";
import type { FileSettings } from "./options.js";

type Stored = number | bigint | Buffer;

/** Of a string's bound. A longer one would only swell the log. */
const LONGEST_BYTES = 64;
/** The columns that other writers give no bounds either. */
const UNBOUNDED = ["boolean", "bytes", "json"];

function storedIn(plain: Uint8Array, type: ChunkMetadata["type"]): Stored {
  const bytes = Buffer.from(plain);
  if (type === "INT32") return bytes.readInt32LE();
  if (type === "INT64") return bytes.readBigInt64LE();
  if (type === "FLOAT") return bytes.readFloatLE();
  if (type === "DOUBLE") return bytes.readDoubleLE();
  return type === "BYTE_ARRAY" ? bytes : BigInt.asIntN(8 * bytes.length, BigInt(`0x${bytes.toString("hex")}`));
}

const compare = (a: Stored, b: Stored) => (a instanceof Buffer ? a.compare(b as Buffer) : a < b ? -1 : Number(a > b));

/** As the log spells it. Undefined for one that other readers might not understand. */
function logged(stored: Stored, type: Scalar, isMax: boolean): unknown {
  if (stored instanceof Buffer) return stored.length <= LONGEST_BYTES ? stored.toString() : undefined;
  if (type.kind === "decimal") return new Decimal(digitsOf(stored as bigint, type.scale));
  if (type.kind !== "date" && type.kind !== "timestamp") return Number.isFinite(Number(stored)) ? stored : undefined;
  const exact = type.kind === "date" ? new Date(Number(stored) * DAY_MS) : dateOf(stored as bigint, 1000n);
  const text = new Date(exact.getTime() + Number(isMax && nanosOf(exact) > 0)).toJSON();
  if (!/^(?!0000)\d{4}-/.test(text)) return undefined;
  return type.kind === "timestamp" ? text.slice(0, type.isZoneless ? -1 : undefined) : text.slice(0, 10);
}

/** Both, or neither. A chunk that holds NaN has none. */
function boundsOf(chunks: readonly ChunkMetadata[], type: Scalar): unknown[] {
  const filled = chunks.filter(({ nulls, count }) => nulls !== count);
  if (UNBOUNDED.includes(type.kind) || filled.length === 0 || filled.some(({ min, max }) => !min || !max)) return [];
  const stored = filled
    .flatMap((chunk) => [storedIn(chunk.min!, chunk.type), storedIn(chunk.max!, chunk.type)])
    .sort(compare);
  const bounds = [logged(stored[0]!, type, false), logged(stored.at(-1)!, type, true)];
  return bounds.includes(undefined) ? [] : bounds;
}

/** `last` is the end of the file, with all of its footer. */
export function statisticsIn(last: Uint8Array, { columns, indexed }: FileSettings): string {
  const bytes = Buffer.from(last.buffer, last.byteOffset, last.length);
  const footer = bytes.subarray(-(bytes.readUInt32LE(bytes.length - 8) + 8));
  const fields = (elements: readonly { name: string }[]) =>
    elements.map(({ name }) => (indexed.includes(name) ? { name } : undefined));
  const { groups, stored } = contentsOf("A new file", footer, {}, { fields });
  const [minValues, maxValues, nullCount] = [
    new Map<string, unknown>(),
    new Map<string, unknown>(),
    new Map<string, number>(),
  ];
  for (const { stored: name, type } of columns) {
    const index = stored.get(name)?.leaves[0]?.index;
    if (index === undefined || !isScalar(type)) continue;
    const chunks = groups.map((group) => group.chunk(index)!);
    const [min, max] = boundsOf(chunks, type);
    minValues.set(name, min);
    maxValues.set(name, max);
    nullCount.set(
      name,
      chunks.reduce((sum, { nulls }) => sum + nulls!, 0),
    );
  }
  return toExactJson({ numRecords: groups.reduce((sum, { rows }) => sum + rows, 0), minValues, maxValues, nullCount });
}
