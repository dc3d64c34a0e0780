import { oneLine } from "@heddle/base";
import type { InputFormat } from "../../formats/input/input-format.js";
import type { Forecast, Need, Scan, Scannable } from "../../formats/input/scan.js";
import type { Quota, Rationed } from "../../formats/quota.js";
import type { Typed, Typing } from "../../schema/typing.js";
import { recordsOf } from "../../vectors/records.js";
import type { Columns } from "../../vectors/vector.js";
import { narrowed } from "./client/allowance.js";
import type { WireColumn } from "./client/column-type.js";
import type { Errand } from "./client/failure.js";
import type { Server } from "./client/server.js";
import type { PostgresSplit } from "./read/listing.js";
import type { Lease } from "./read/snapshots.js";
import type { Source } from "./read/source.js";

type Task = { readonly signal?: AbortSignal };

/** What a format holds on the driver, and so cannot have among the fields that travel. */
interface Holding {
  readonly closing: AbortController;
  lease?: Lease;
}

const holdings = new WeakMap<PostgresInput, Holding>();

function isNeeded({ name, type }: WireColumn, need: Need): boolean {
  const own = typeof need === "string" ? "all" : need.get(name);
  // Making a number or a string of JSON might throw.
  return own === "converted" ? type.kind.startsWith("json") : own !== undefined;
}

/** The rows of a table or a query, as they were at the first listing. */
export class PostgresInput
  implements InputFormat<unknown, PostgresSplit>, Scannable<PostgresSplit>, Typed<PostgresSplit>, Rationed
{
  readonly name: string;
  private readonly purpose: string;

  constructor(
    private readonly server: Server,
    private readonly source: Source,
    public taskQuota: Quota,
  ) {
    const { schema, name } = "table" in source.from ? source.from.table : {};
    const table = name && oneLine(schema === undefined ? name : `${schema}.${name}`);
    this.name = `postgres(${table ?? "query"})`;
    this.purpose = table ? `read the table ${table}` : "run the query";
  }

  async splits({ parallelism, signal }: Task & { readonly parallelism: number }): Promise<PostgresSplit[]> {
    const holding = holdings.get(this) ?? { closing: new AbortController() };
    holdings.set(this, holding);
    const ending = AbortSignal.any([holding.closing.signal, signal ?? []].flat());
    const { list } = await import("./read/listing.js");
    return list(this.errandOf(ending), this.source, Math.min(parallelism, this.taskQuota.tasks), async (take) => {
      const lease = holding.lease ?? (await take());
      holding.lease = lease;
      this.taskQuota = narrowed(this.taskQuota, lease.allowance);
      if (holding.closing.signal.aborted) await this.close();
      return lease;
    });
  }

  async *read(split: PostgresSplit, task?: Task): AsyncIterable<readonly unknown[]> {
    for await (const batch of this.scan(split, { need: "all" }, task)) yield recordsOf(batch);
  }

  async *scan(split: PostgresSplit, { need }: Scan, task?: Task): AsyncIterable<Columns> {
    const columns = split.columns.filter((column) => isNeeded(column, need));
    yield* (await import("./read/rows.js")).rowsOf(this.errandOf(task?.signal), this.source, split, columns);
  }

  async forecast([split]: readonly PostgresSplit[], { need }: Scan): Promise<Forecast> {
    const columns = split?.columns.filter((column) => isNeeded(column, need)).map(({ name }) => name) ?? [];
    return { columns, files: [0, 0], rowGroups: [0, 0] };
  }

  async typingOf([split]: readonly PostgresSplit[]): Promise<Typing> {
    return (await import("./read/typing.js")).typingOfColumns(split?.columns ?? [], this.source);
  }

  /** The server cannot say whether rows have changed, so every listing counts as a new version. */
  versionOf({ listing }: PostgresSplit): string {
    return listing;
  }

  describe({ by, from, before }: PostgresSplit): string {
    const range = [from === undefined ? [] : `from ${from}`, before === undefined ? [] : `before ${before}`].flat();
    return range.length > 0 ? oneLine(`${this.name}, ${by} ${range.join(" and ")}`) : this.name;
  }

  async close(): Promise<void> {
    const holding = holdings.get(this);
    if (!holding) return;
    const { lease, closing } = holding;
    holding.lease = undefined;
    closing.abort();
    await lease?.release();
  }

  private errandOf(signal: AbortSignal | undefined): Errand {
    return { server: this.server, purpose: this.purpose, signal };
  }
}
