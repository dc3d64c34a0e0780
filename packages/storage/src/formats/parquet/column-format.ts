import { choices, excerpt, invalid, quote, requireOneOf } from "@heddle/base";
import { fieldsOf, type SpeltField } from "../../schema/options.js";
import type { FileOptions, Paths, Reading } from "../input/file-format.js";
import type { FileSplit } from "../input/file-splits.js";
import type { Scan } from "../input/scan.js";
import { type Loose, type RecordOptions, TableFormat } from "../input/table-format.js";
import type { ReadSettings } from "./footer.js";
import type { ValueOptions } from "./leaves.js";

export interface ParquetOptions<Column extends string = string, T = unknown, Row = Record<string, unknown>>
  extends Omit<FileOptions, "maxRecordSize">,
    ValueOptions,
    RecordOptions<T, Row> {
  /** The only columns to read. By default, all. */
  readonly columns?: readonly Column[];
  /** With one, the options are `WithSchema`. */
  readonly schema?: undefined;
}

export const WHOLE: Scan = { need: "all" };

export function requireValueOptions({ decimals, dateOverflow }: ValueOptions): void {
  requireOneOf("decimals", decimals, ["number", "string"]);
  requireOneOf("dateOverflow", dateOverflow, ["error", "nearest", "null"]);
}

function checkedColumns(columns: readonly string[] | undefined): string[] | undefined {
  if (columns === undefined) return undefined;
  if (Array.isArray(columns) && columns.every((name) => typeof name === "string")) return [...new Set(columns)];
  throw invalid(`columns must be an array of names, not ${excerpt(columns)}.`);
}

function fieldNamed(name: string, fields: readonly SpeltField[]): SpeltField {
  const field = fields.find((each) => each.name === name);
  if (field) return field;
  const names = fields.map((each) => each.name);
  throw invalid(`columns names ${quote(name)}, which the schema lacks. ${choices(name, names)}`);
}

/** A format whose rows are in Parquet files. A split owns the row groups whose middle is in it. */
export abstract class ColumnFormat<Split extends FileSplit> extends TableFormat<Split> {
  override readonly fields: readonly SpeltField[] | undefined;
  protected override readonly unit = "row";
  protected readonly settings: ReadSettings;

  constructor(path: Paths, options: Loose<ParquetOptions> = {}, reading?: Reading) {
    super(path, options, reading);
    const { decimals, dateOverflow } = options;
    const columns = checkedColumns(options.columns);
    requireValueOptions(options);
    const all = fieldsOf(options);
    if (all && decimals) throw invalid('With a schema, leave out decimals, and give such a column the type "string".');
    this.fields = all && (columns?.map((name) => fieldNamed(name, all)) ?? all);
    this.settings = {
      columns,
      decimals,
      dateOverflow,
      fields: this.fields,
      countsBadRows: this.tolerance !== undefined,
    };
  }

  /** Whether a row that is bad needs its text. */
  protected get showsRows(): boolean {
    return this.parse !== undefined || this.tolerance?.saves === true;
  }

  /** `parse` sees every row whole, and a bad one is saved whole. */
  protected widened(scan: Scan): Scan {
    return this.parse ? WHOLE : this.fields && this.tolerance?.saves ? { ...scan, need: "all" } : scan;
  }
}
