// Finds out how a column of a file is written. It always reads from the top, so every split comes to the same answer.
import type { RawCells, Table } from "./cells.js";
import { type Convention, DECIMAL_MARK, testimonyOf, type Way } from "./conventions.js";
import type { SpeltField } from "./options.js";
import { isNumeric, isTemporal } from "./scalars.js";
import { currencyOf, numeralsOf } from "./spelling/numbers.js";
import { isNothing, type TextReader } from "./text-reader.js";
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

/** Gives the texts that a reader, somewhere inside a field's type, gets for a cell. */
function collector(reader: TextReader, { name, type, spelling }: SpeltField) {
  const texts: string[] = [];
  const collect = valueReader(type, name, spelling, (scalar) => ({
    read(text) {
      if (scalar === reader.type) texts.push(text);
      return text;
    },
  }));
  return (cells: RawCells, row: number) => {
    collect(cells.valueAt(row), cells.isText);
    return texts.splice(0);
  };
}

/** For a reader that is somewhere inside the type of `fields[at]`. `tables` is its whole file. */
export async function conventionOf(
  reader: TextReader,
  fields: readonly SpeltField[],
  at: number,
  tables: AsyncIterable<Table>,
): Promise<Convention> {
  const textsAt = collector(reader, fields[at]!);
  const leaning = reader.question === DECIMAL_MARK ? new Leaning(fields) : undefined;
  /** What the type suggests for the values that fit both ways. */
  const likely = new Set<Way | undefined>();
  let seen = 0;
  for await (const table of tables) {
    const cells = table.columns[at];
    if (cells?.kind !== "raw") continue;
    leaning?.hear(table, Math.min(table.length, JUDGED_ROWS - seen));
    for (let row = 0; row < table.length; row++, seen++) {
      for (const witness of textsAt(cells, row)) {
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

/** The first currency in a reader's column, or "" if there is none. */
export async function firstCurrencyOf(
  reader: TextReader,
  fields: readonly SpeltField[],
  at: number,
  tables: AsyncIterable<Table>,
): Promise<string> {
  const textsAt = collector(reader, fields[at]!);
  const isAmount = (text: string) =>
    currencyOf(text) && !isNothing(text, reader.spelling) && Object.values(numeralsOf(text)).some(Boolean);
  for await (const { columns, length } of tables) {
    const cells = columns[at];
    for (let row = 0; cells?.kind === "raw" && row < length; row++) {
      const amount = textsAt(cells, row).find((text) => isAmount(text.trim()));
      if (amount) return currencyOf(amount)!;
    }
  }
  return "";
}
