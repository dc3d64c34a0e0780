// What a table's log says about the table, and about its commits.
import type { Schema } from "../../schema/schema.js";
import { writtenSchema } from "../../schema/types.js";
import { mapAtOnce } from "../../stores/at-once.js";
import type { Action, Add } from "./log/actions.js";
import type { LogFolder } from "./log/folder.js";
import { Timeline } from "./log/times.js";
import { snapshotWhen, type When } from "./reading/files.js";
import { statisticsOf } from "./reading/statistics.js";

export interface DeltaTable {
  readonly version: number;
  readonly schema: Schema;
  readonly partitionBy: readonly string[];
  readonly properties: Readonly<Record<string, string | null>>;
  /** The protocol's versions for readers and writers, and the features that it lists. */
  readonly protocol: { readonly reader: number; readonly writer: number; readonly features: readonly string[] };
  readonly files: number;
  readonly bytes: number;
  /** Undefined unless the log has statistics for every file. */
  readonly rows: number | undefined;
  /** The `txn` version that each `appId` has last committed. */
  readonly txns: ReadonlyMap<string, number | bigint>;
}

export interface DeltaCommit {
  readonly version: number;
  /** The time that the `timestamp` option goes by. */
  readonly timestamp: Date;
  /** As its writer has named them, such as `WRITE` with `{ mode: "Append" }`. */
  readonly operation: string | undefined;
  readonly parameters: Readonly<Record<string, unknown>>;
  readonly filesAdded: number;
  readonly filesRemoved: number;
  /** In the new files, whose rows an update or a compaction may only have copied. Undefined unless each has statistics. */
  readonly rowsAdded: number | undefined;
}

function rowsIn(adds: readonly Add[]): number | undefined {
  const countOf = (add: Add) =>
    Number(statisticsOf(add).numRecords ?? Number.NaN) - (add.deletionVector?.cardinality ?? 0);
  const rows = adds.reduce((sum, add) => sum + countOf(add), 0);
  return Number.isNaN(rows) ? undefined : rows;
}

export async function describe(log: LogFolder, when: When): Promise<DeltaTable> {
  const { version, layout, metadata, protocol, files, txns } = await snapshotWhen(log, when);
  const { minReaderVersion: reader, minWriterVersion: writer, readerFeatures, writerFeatures } = protocol;
  const adds = [...files.values()];
  return {
    version,
    schema: writtenSchema(layout.columns),
    partitionBy: layout.partitionBy.map(({ name }) => name),
    properties: metadata.configuration ?? {},
    protocol: { reader, writer, features: [...new Set([...(readerFeatures ?? []), ...(writerFeatures ?? [])])] },
    files: adds.length,
    bytes: adds.reduce((sum, { size }) => sum + size, 0),
    rows: rowsIn(adds),
    txns: new Map(Array.from(txns, ([appId, txn]) => [appId, txn.version])),
  };
}

function commitOf(version: number, time: number, actions: readonly Action[]): DeltaCommit {
  const { operation, operationParameters } = actions.find(({ commitInfo }) => commitInfo)?.commitInfo ?? {};
  const adds = actions.flatMap(({ add }) => add ?? []);
  // A file that is removed and added again has only had rows deleted.
  const removed = new Set(actions.flatMap(({ remove }) => remove?.path ?? []));
  return {
    version,
    timestamp: new Date(time),
    operation: typeof operation === "string" ? operation : undefined,
    parameters: Object(operationParameters),
    filesAdded: adds.length,
    filesRemoved: removed.size,
    rowsAdded: rowsIn(adds.filter(({ path }) => !removed.has(path))),
  };
}

export async function history(log: LogFolder, limit: number): Promise<DeltaCommit[]> {
  const latest = await snapshotWhen(log, {});
  const timeline = new Timeline(await log.list(), latest);
  const commits = await mapAtOnce(timeline.versions.toReversed().slice(0, limit), async (version) => {
    const actions = await log.commit(version);
    return actions ? commitOf(version, await timeline.timeOf(version), actions) : [];
  });
  return commits.flat();
}
