import type { Batches } from "../../../formats/input/input-format.js";
import type { TaskAttempt } from "../../../formats/output/output-format.js";
import type { EngineWriter } from "../../../formats/output/protocol.js";
import type { Errand } from "../client/failure.js";
import type { Layout } from "./layout.js";
import type { Loaded } from "./staging.js";

/** What travels to executors. `table` is the SQL for the staging table. */
export class PostgresWriter implements EngineWriter<Loaded> {
  readonly takesColumns = true;

  constructor(
    private readonly errand: Omit<Errand, "signal">,
    private readonly table: string,
    private readonly layout: Layout,
  ) {}

  async write(batches: Batches, { signal }: TaskAttempt): Promise<Loaded> {
    return (await import("./load.js")).load({ ...this.errand, signal }, this.table, this.layout, batches);
  }

  async check(records: readonly unknown[]): Promise<void> {
    new (await import("./encode.js")).RowEncoder(this.layout).add(records);
  }
}
