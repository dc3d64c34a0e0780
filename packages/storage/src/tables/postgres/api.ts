// What users may ask of a read and of a save. It imports nothing that names the driver, whose types they need not have.
import type { ValueOptions } from "../../formats/parquet/leaves.js";
import type { Schema } from "../../schema/schema.js";

export interface Connecting {
  /** The most connections that it has at once, one of which is the driver's. The default is 8, and the least is 2. */
  readonly maxConnections?: number;
}

interface Reading extends Connecting, ValueOptions {
  /** The only columns to read. Without it, a job still fetches only those that it looks at. */
  readonly columns?: readonly string[];
  /** The column whose ranges divide a query or a view among tasks. Rows then come in its order. */
  readonly partitionColumn?: string;
  /** How many tasks are to share the rows, where they can be divided. By default, it follows from their size. */
  readonly partitions?: number;
}

export type PostgresOptions = Reading &
  (
    | {
        /** A table or a view, such as `"orders"` or `"sales.orders"`. Letters keep their case. */
        readonly table: string;
        readonly query?: undefined;
        readonly values?: undefined;
      }
    | {
        /** One statement that only reads. */
        readonly query: string;
        /** What its `$1`, `$2` and so on stand for. */
        readonly values?: readonly unknown[];
        readonly table?: undefined;
      }
  );

export interface PostgresSaveOptions extends Connecting {
  /** Such as `"orders"` or `"sales.orders"`. Letters keep their case. */
  readonly table: string;
  /** What to do if the table exists. By default, fail; or with `upsertOn`, append. Both modes that overwrite replace its rows. */
  readonly mode?: "error" | "append" | "overwrite" | "overwriteAll";
  /** The columns of a key. A record whose key the table has updates that row. */
  readonly upsertOn?: string | readonly string[];
  /** The types of some columns, or of all, for a table that is created. */
  readonly schema?: Schema;
  /** Stops the save, unless its transaction is already committing. */
  readonly signal?: AbortSignal;
}

export interface PostgresSaveResult {
  /** How many records were saved, whether as new rows or as updates. */
  readonly rows: number;
}
