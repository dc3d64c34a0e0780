import type { Fields, Vector } from "../vectors/vector.js";
import type { Table } from "./cells.js";
import { Column, type Misfits } from "./column.js";
import { conventionOf, firstCurrencyOf } from "./evidence.js";
import type { SpeltField } from "./options.js";
import { type Habits, Unsettled } from "./text-reader.js";

/** The file that some rows are from. */
export interface Origin {
  /** Whether all its rows are given, from the first on. */
  readonly fromTop: boolean;
  /** All its rows, with every column. */
  whole(): AsyncIterable<Table>;
  /** What has been found out about its columns, by their places. More is added. */
  readonly habits: Map<string, Habits>;
}

/** Gives the rows of one file a schema's types. */
export class Typer {
  readonly #columns: readonly Column[];

  constructor(
    private readonly fields: readonly SpeltField[],
    private readonly origin: Origin,
    isNeeded: (name: string) => boolean,
  ) {
    this.#columns = fields.map((field) => new Column(field, origin.fromTop, isNeeded(field.name)));
  }

  /** Every column is checked, so that the same rows are bad whichever are needed. */
  async convert(table: Table): Promise<{ readonly vector: Fields; readonly misfits: Misfits }> {
    const misfits: Misfits = new Map();
    const [names, fields]: [string[], Vector[]] = [[], []];
    for (const [at, column] of this.#columns.entries()) {
      const cells = table.columns[at];
      let vector: Vector | undefined;
      while (cells && !vector) {
        try {
          vector = column.vectorOf(cells, table.length, misfits);
        } catch (thrown) {
          if (!(thrown instanceof Unsettled)) throw thrown;
          await this.#settle(at, thrown);
        }
      }
      if (!vector || !column.isNeeded) continue;
      names.push(column.field.name);
      fields.push(vector);
    }
    return { vector: { kind: "object", names, fields }, misfits };
  }

  async #settle(at: number, { reader, habit }: Unsettled): Promise<void> {
    const { habits, whole } = this.origin;
    const place = `${at} ${this.#columns[at]!.readers.get(reader)}`;
    const known = habits.get(place) ?? {};
    habits.set(place, known);
    if (habit === "currency") known.currency ??= await firstCurrencyOf(reader, this.fields, at, whole());
    else known.convention ??= await conventionOf(reader, this.fields, at, whole());
    Object.assign(reader, known);
  }
}
