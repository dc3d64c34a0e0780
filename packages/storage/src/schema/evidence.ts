// Finds out how a column of a file is written. It always reads from the top, so every split comes to the same answer.
import type { RawCells, Table } from "./cells.js";
import { type Convention, DECIMAL_MARK, testimonyOf, type Way } from "./conventions.js";
import type { SpeltField } from "./options.js";
import { isNumeric, isTemporal } from "./scalars.js";
import { numeralsOf } from "./spelling/numbers.js";
import type { TextReader } from "./text-reader.js";
import { isScalar } from "./types.js";
import { valueReader } from "./value-reader.js";

/** What a file leans to is judged from so many rows. A column that shows nothing in them, and agrees, is not searched further. */
const JUDGED_ROWS = 100_000;
const DOTTED_DATE = /^\s*\d\d?\. ?\d\d?\./;
const WHOLE = /^-?\d*$/;

/** The decimal mark that a file's columns suggest. */
class Leaning {
  #usual: Way | undefined;
  readonly #ofNumbers = new Set<Way>();
  /** A column that is not read as numbers can only speak against the point: by its own commas, or by dates such as 4.3.2024. */
  #isPointInDoubt = false;
  readonly #heard = new Set<number>();

  constructor(private readonly fields: readonly SpeltField[]) {}

  get mark(): Way | undefined {
    const [mark = this.#usual, rival] = this.#ofNumbers;
    return rival || (mark === "." && this.#isPointInDoubt) ? undefined : mark;
  }

  hear({ columns, others = [], usualMark }: Table, rows: number): void {
    this.#usual = usualMark;
    for (const [at, cells] of [...columns, ...others].entries()) {
      if (cells?.kind === "raw") this.#hearColumn(at, cells, rows);
    }
  }

  #hearColumn(at: number, cells: RawCells, rows: number): void {
    const type = this.fields[at]?.type;
    const scalar = type && isScalar(type) ? type : undefined;
    const [isOfNumbers, isOfDates] = [scalar && isNumeric(scalar), scalar && isTemporal(scalar)];
    for (let row = 0; row < rows && !this.#heard.has(at); row++) {
      const text = cells.valueAt(row);
      if (typeof text !== "string" || WHOLE.test(text)) continue;
      const numerals = numeralsOf(text.trim());
      const shown = testimonyOf(DECIMAL_MARK, numerals);
      // A short word may stand for null in a column of numbers.
      if (shown === "both" || (!shown && (isOfNumbers || numerals["."] !== undefined || text.length <= 4))) continue;
      this.#heard.add(at);
      if (shown && isOfNumbers) this.#ofNumbers.add(shown);
      else this.#isPointInDoubt ||= isOfDates ? DOTTED_DATE.test(text) : shown === ",";
    }
  }
}

/** For a reader that is somewhere inside the type of `fields[at]`. `tables` is its whole file. */
export async function conventionOf(
  reader: TextReader,
  fields: readonly SpeltField[],
  at: number,
  tables: AsyncIterable<Table>,
): Promise<Convention> {
  const { name, type, spelling } = fields[at]!;
  const texts: string[] = [];
  const collect = valueReader(type, name, spelling, (scalar) => ({
    read(text) {
      if (scalar === reader.type) texts.push(text);
      return text;
    },
  }));
  const leaning = reader.question === DECIMAL_MARK ? new Leaning(fields) : undefined;
  /** What the type suggests for the values that fit both ways. */
  const likely = new Set<Way | undefined>();
  let seen = 0;
  for await (const table of tables) {
    const cells = table.columns[at];
    if (cells?.kind !== "raw") continue;
    leaning?.hear(table, Math.min(table.length, JUDGED_ROWS - seen));
    for (let row = 0; row < table.length; row++, seen++) {
      collect(cells.valueAt(row), cells.isText);
      for (const witness of texts.splice(0)) {
        const way = reader.testimonyOf(witness);
        if (way === "both") likely.add(reader.likelyWayOf(witness));
        else if (way) return { by: "evidence", way, witness: witness.trim() };
      }
      if (seen >= JUDGED_ROWS && likely.size === 1 && leaning?.mark && likely.has(leaning.mark))
        return { by: "presumption", way: leaning.mark };
    }
  }
  return leaning?.mark ? { by: "presumption", way: leaning.mark } : { by: "nothing" };
}
