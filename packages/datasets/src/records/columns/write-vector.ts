import { type Numbers, type Vector, valuesAt } from "@heddle/storage/internal";
import type { ByteWriter } from "./bytes.js";
import { gatherDoubles, gatherPicks, textCopier } from "./gathering.js";
import { ABSENTS, Kind } from "./kinds.js";
import { writeColumn } from "./write-column.js";

const KINDS = { number: Kind.numbers, bigint: Kind.bigints, date: Kind.times, boolean: Kind.booleans } as const;

/** Writes some rows of a vector, as the column that `writeColumn` might have made of their values. */
export function writeVector(out: ByteWriter, vector: Vector, rows: Int32Array): void {
  const count = rows.length;
  switch (vector.kind) {
    case "values":
    case "lists":
      writeColumn(out, valuesAt(vector, rows));
      return;
    case "constant":
      out.header(Kind.repeated, count);
      writeColumn(out, [vector.value]);
      return;
    case "picked":
      if (vector.absent) out.header(Kind.optional, count);
      if (vector.absent) out.header(ABSENTS.indexOf(vector.absent), 0);
      writeVector(out, vector.source, gatherPicks(vector.rows, rows, vector.absent && out.int32s(count)));
      return;
    case "array":
    case "object":
      out.header(vector.kind === "array" ? Kind.tuples : Kind.objects, count);
      if (vector.kind === "array") out.header(vector.fields.length, 0);
      else out.text(JSON.stringify(vector.names));
      for (const field of vector.fields) writeVector(out, field, rows);
      return;
    case "text": {
      out.header(Kind.utf8, count);
      const size = textCopier.measure(vector, rows);
      out.int32s(count + 1).set(textCopier.offsets.subarray(0, count + 1));
      textCopier.copy(vector.bytes, out.textSpace(size, false));
      return;
    }
    default:
      out.header(KINDS[vector.kind], count);
      gatherDoubles((vector as Numbers).values, rows, out.float64s(count), 0);
  }
}
