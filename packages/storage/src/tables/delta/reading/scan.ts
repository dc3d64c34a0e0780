// One split of one of a table's files, as the table's rows.
import { HeddleError, oneLine } from "@heddle/base";
import type { FileSplit } from "../../../formats/input/file-splits.js";
import type { InputFile } from "../../../formats/input/input-file.js";
import type { Block } from "../../../formats/input/refining.js";
import type { Scan } from "../../../formats/input/scan.js";
import type { ColumnType } from "../../../formats/parquet/column-type.js";
import { contentsOf, type ReadSettings, unreadable } from "../../../formats/parquet/footer.js";
import { fetchFooter } from "../../../formats/parquet/metadata.js";
import { ownGroups, type Part } from "../../../formats/parquet/part.js";
import { boundsOfConstant, UNKNOWN } from "../../../formats/parquet/scan/bounds.js";
import { groupMayMatter, neededColumns } from "../../../formats/parquet/scan/choice.js";
import { Scanner } from "../../../formats/parquet/scan/scan.js";
import { cellsOf, jsonOf, NO_TEXT, tableOf } from "../../../formats/parquet/typed.js";
import { withUnseen } from "../../../messages.js";
import type { Table } from "../../../schema/cells.js";
import { allRows } from "../../../vectors/records.js";
import { type Columns, type Fields, pickedFields } from "../../../vectors/vector.js";
import type { Add } from "../log/actions.js";
import { partitionValueOf, textOf } from "../log/partition-values.js";
import type { Layout } from "../log/schema.js";
import { deletedRows } from "./deletion-vector.js";
import { type Selection, selectionOf } from "./selection.js";
import { boundsIn, type Statistics, statisticsOf } from "./statistics.js";

export interface DeltaSplit extends FileSplit {
  /** One object, which all the table's splits share. */
  readonly table: { readonly path: string; readonly layout: Layout };
  readonly add: Add;
}

/** The first place at which a file holds what the table's type does not, and what that is. */
function clashOf(own: ColumnType, wanted: ColumnType, place: string): string | undefined {
  if (own.kind === "list" && wanted.kind === "list") return clashOf(own.element, wanted.element, place);
  if (own.kind === "map" && wanted.kind === "map")
    return clashOf(own.key, wanted.key, place) ?? clashOf(own.value, wanted.value, place);
  if (own.kind === "struct" && wanted.kind === "struct") {
    const types = new Map(wanted.fields);
    return own.fields.map(([name, type]) => clashOf(type, types.get(name)!, `${place}.${name}`)).find(Boolean);
  }
  const fits =
    own.kind === "decimal" && wanted.kind === "decimal"
      ? own.scale <= wanted.scale && own.precision - own.scale <= wanted.precision - wanted.scale
      : own.kind === wanted.kind || own.kind === "null" || (own.kind === "int32" && wanted.kind === "int64");
  return fits ? undefined : `${place} as ${own.word ?? own.kind}, and the table as ${wanted.word ?? wanted.kind}`;
}

export class TableScan {
  readonly #selection: Selection;
  readonly #needed: readonly string[];
  /** A schema's types are given later. */
  readonly #values: ReadSettings;

  constructor(
    { path, layout }: DeltaSplit["table"],
    private readonly settings: ReadSettings,
    private readonly scan: Scan,
  ) {
    this.#selection = selectionOf(path, layout, settings);
    this.#needed = neededColumns(this.#selection, scan);
    this.#values = { ...settings, fields: undefined };
  }

  /** Judges by the log, so that the file need not be opened. */
  mayMatter({ add }: DeltaSplit): boolean {
    const { columns, partitions, converted, checked } = this.#selection;
    if (!this.scan.mayMatter || (this.settings.countsBadRows && checked.size > 0)) return true;
    let statistics: Statistics | undefined;
    return this.scan.mayMatter((name) => {
      const column = columns.get(name);
      if (!column || converted.has(name)) return UNKNOWN;
      if (partitions.has(name)) return boundsOfConstant(this.#constantOf(add, name));
      statistics ??= statisticsOf(add);
      return boundsIn(statistics, column, this.settings);
    });
  }

  async *blocksOf(file: InputFile, split: DeltaSplit, showsRows: boolean): AsyncIterable<Block<Columns>> {
    if (!this.mayMatter(split)) return;
    const { part, rows: count } = await this.#open(file, split);
    const { deletionVector: vector } = split.add;
    const deleted = vector && part.groups.length > 0 && (await deletedRows(vector, file, split.table.path, count));
    const scanner = new Scanner(file, part, this.#needed, (group) =>
      groupMayMatter(part, group, this.#values, this.scan),
    );
    for await (const all of scanner) {
      const first = scanner.rowsBefore;
      const kept = deleted ? keptOf(all.length, first, deleted) : undefined;
      const rows = kept ? pickedFields(all.vector as Fields, kept) : all;
      const sourceOf = (row: number) => ({
        place: first + 1 + (kept?.[row] ?? row),
        text: showsRows ? jsonOf(rows, row) : NO_TEXT,
      });
      yield { rows, flaws: [], sourceOf };
    }
  }

  /** For a schema to be given to. */
  tableOf(rows: Columns): Table {
    const { types, converted } = this.#selection;
    return tableOf(this.settings.fields ?? [], rows, (field, values) => {
      // A constant would not be looked at for nulls.
      const isRaw = converted.has(field.name) || (field.type.required && values.vector.kind === "constant");
      return cellsOf(field, values, types.get(field.name)!, isRaw);
    });
  }

  async forecastOf(file: InputFile, split: DeltaSplit) {
    const { part } = this.mayMatter(split) ? await this.#open(file, split) : {};
    const read = part?.groups.filter((group) => groupMayMatter(part, group, this.#values, this.scan)).length ?? 0;
    return { path: file.path, columns: this.#needed, read, all: part?.groups.length ?? 0 };
  }

  #constantOf(add: Add, name: string): unknown {
    const column = this.#selection.partitions.get(name);
    const value = column ? partitionValueOf(add, column) : null;
    if (value === null || column?.type.kind !== "decimal" || this.settings.decimals !== "string") return value;
    return textOf(value, column.type);
  }

  async #open(file: InputFile, split: DeltaSplit): Promise<{ part: Part; rows: number }> {
    const { types, converted, checked, view } = this.#selection;
    try {
      const { groups, stored } = contentsOf(file.path, await fetchFooter(file), this.settings, view);
      for (const [name, { field }] of stored) {
        const clash = clashOf(field.type, types.get(name)!, name);
        if (clash)
          throw new HeddleError(
            "SCHEMA_CONFLICT",
            `${file.path} has the column ${oneLine(clash)}. The table is damaged.`,
          );
      }
      const constantOf = (name: string) => this.#constantOf(split.add, name);
      const part = { groups: ownGroups(groups, split), stored, types, converted, checked, constantOf };
      return { part, rows: groups.reduce((sum, { rows }) => sum + rows, 0) };
    } catch (cause) {
      if (await file.fileSystem.status(file.path).catch(() => true)) throw unreadable(file, cause);
      const message = `Cannot find ${file.path}, which the table's log names. This version may have been vacuumed or damaged.`;
      throw withUnseen(new HeddleError("READ_FAILED", message, { cause: Object(cause).cause ?? cause }), file.path);
    }
  }
}

/** Of so many rows, after `first` others. */
const keptOf = (length: number, first: number, deleted: Uint8Array): Int32Array =>
  allRows(length).filter((row) => !(deleted[Math.floor((first + row) / 8)]! & (1 << ((first + row) % 8))));
