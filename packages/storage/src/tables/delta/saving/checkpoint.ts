// Writes a classic checkpoint, which every reader of Delta Lake understands.
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { parquetBytes } from "../../../formats/parquet/writer.js";
import type { ColumnType } from "../../../schema/schema.js";
import type { Store } from "../../../stores/file-system.js";
import { replaceFile } from "../../../stores/whole-files.js";
import { isStruct } from "../../../values/struct.js";
import type { Action } from "../log/actions.js";
import { CHECKPOINT } from "../log/checkpoint.js";
import type { LogFolder } from "../log/folder.js";
import type { Snapshot } from "../log/snapshot.js";
import { retentionOf } from "./retention.js";

const INTERVAL = 10;

/** A value without the fields that its type lacks. */
function within(type: ColumnType, value: unknown): unknown {
  if (!isStruct(type) || !isStruct(value)) return value;
  return Object.fromEntries(
    Object.entries(type).map(([name, inner]) => [name, within(inner as ColumnType, value[name])]),
  );
}

function* actionsOf(table: Snapshot): Iterable<Action> {
  const [{ protocol, metadata }, { keepsTombstone, keepsTxn }] = [table, retentionOf(table)];
  const format = { ...metadata.format, options: metadata.format.options ?? {} };
  yield { protocol };
  yield {
    metaData: {
      ...metadata,
      format,
      partitionColumns: metadata.partitionColumns ?? [],
      configuration: metadata.configuration ?? {},
    },
  };
  for (const txn of table.txns.values()) if (keepsTxn(txn)) yield { txn };
  for (const domainMetadata of table.domains.values()) if (!domainMetadata.removed) yield { domainMetadata };
  for (const add of table.files.values())
    yield { add: { ...add, partitionValues: add.partitionValues ?? {}, dataChange: false } };
  for (const remove of table.tombstones.values())
    if (keepsTombstone(remove)) yield { remove: { ...remove, dataChange: false } };
}

export async function checkpointIfDue(log: LogFolder<Store>, table: Snapshot): Promise<void> {
  const { version } = table;
  const wantsOtherStatistics =
    table.isSet("delta.checkpoint.writeStatsAsStruct") ||
    table.property("delta.checkpoint.writeStatsAsJson")?.toLowerCase() === "false";
  if (
    version === 0 ||
    version % (Number(table.property("delta.checkpointInterval")) || INTERVAL) !== 0 ||
    wantsOtherStatistics
  )
    return;
  let size = 0;
  function* batches() {
    const batch: unknown[] = [];
    for (const action of actionsOf(table)) {
      size++;
      if (batch.push(within(CHECKPOINT, action)) === 1024) yield batch.splice(0);
    }
    yield batch;
  }
  const bytes = await buffer(parquetBytes(Readable.from(batches()), { schema: CHECKPOINT, compression: "snappy" }));
  if (await log.fileSystem.create?.(log.checkpointPath(version), bytes))
    await replaceFile(log.fileSystem, log.hint, Buffer.from(`${JSON.stringify({ version, size })}\n`));
}
