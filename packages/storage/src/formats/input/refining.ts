// The steps from a format's rows to its records: the schema, and then `parse`. Each may find some rows bad.
import { excerpt, isThenable, oneLine } from "@heddle/base";
import { reasonOf } from "../../messages.js";
import type { Table } from "../../schema/cells.js";
import type { Misfit } from "../../schema/misfit.js";
import type { Typer } from "../../schema/typer.js";
import { allRows, recordsOf } from "../../vectors/records.js";
import { type Batch, pickedFields } from "../../vectors/vector.js";
import type { Fault } from "./bad-record.js";
import { Issues } from "./parse.js";
import type { Flaw } from "./rejects.js";

/** Some rows of a file, valid until the next are asked for. */
export interface Block<Rows = Batch> {
  readonly rows: Rows;
  /** Those that could not be made rows, in order. */
  readonly flaws: readonly Flaw[];
  /** Where a row is, and what is written there. */
  sourceOf(row: number): Omit<Flaw, "fault">;
}

/** A block with only the `kept` rows of another, which `rows` has. */
function sifted(block: Block<unknown>, rows: Batch, kept: ArrayLike<number>, faults: Map<number, Fault>): Block {
  const flaws = [...block.flaws, ...Array.from(faults, ([row, fault]) => ({ ...block.sourceOf(row), fault }))];
  return { rows, flaws: flaws.sort((a, b) => a.place - b.place), sourceOf: (row) => block.sourceOf(kept[row]!) };
}

function shown(value: unknown): string {
  if (value === undefined || value === null || value === "") return "no value";
  if (typeof value === "string") return oneLine(JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value));
  return oneLine(typeof value === "bigint" ? String(value) : excerpt(value));
}

const faultOf = ({ place, reason, advice, isDoubt }: Misfit): Fault => ({
  code: isDoubt ? "AMBIGUOUS_VALUE" : "INVALID_VALUE",
  problem: `the column ${oneLine(place!.column)} has ${shown(place!.value)}, which ${reason}`,
  advice,
  column: place!.column,
  isFatal: isDoubt,
});

export async function typed(block: Block<Table>, typer: Typer): Promise<Block> {
  const { length } = block.rows;
  const { vector, misfits } = await typer.convert(block.rows);
  if (misfits.size === 0) return { ...block, rows: { length, vector } };
  const kept = allRows(length).filter((row) => !misfits.has(row));
  const faults = new Map(Array.from(misfits, ([row, misfit]) => [row, faultOf(misfit)]));
  return sifted(block, pickedFields(vector, kept), kept, faults);
}

const refused = (error: unknown): Fault => ({
  code: "INVALID_RECORD",
  problem: `parse refused this record (${reasonOf(error instanceof Issues ? error.message : error)})`,
  advice: "Mend the record, or what was given as parse.",
});

/** It goes no further than the first `most` that are refused. */
export async function parsed(block: Block, parse: (value: unknown) => unknown, most: number): Promise<Block> {
  const [records, kept, faults] = [[] as unknown[], [] as number[], new Map<number, Fault>()];
  const values = recordsOf(block.rows);
  for (let row = 0; row < values.length && faults.size < most; row++) {
    try {
      const record = parse(values[row]);
      records.push(isThenable(record) ? await record : record);
      kept.push(row);
    } catch (error) {
      faults.set(row, refused(error));
    }
  }
  return sifted(block, records, kept, faults);
}
