// The files that hold the rows which a reader has asked for.
import { HeddleError, invalid } from "@heddle/base";
import type { ReadSettings } from "../../../formats/parquet/footer.js";
import type { Add } from "../log/actions.js";
import { type LogFolder, pathOf } from "../log/folder.js";
import { extendsLayout, type Layout } from "../log/schema.js";
import { requireVersion, Snapshot, snapshotIn, snapshotOf } from "../log/snapshot.js";
import { Timeline } from "../log/times.js";
import { selectionOf } from "./selection.js";

/** Which rows. With none of them, those of the latest version. */
export interface When {
  readonly version?: number;
  /** In milliseconds since 1970. */
  readonly time?: number;
  readonly since?: number;
}

export interface Contents {
  readonly version: number;
  readonly layout: Layout;
  /** In the order in which they were written. */
  readonly files: readonly { readonly path: string; readonly add: Add }[];
}

export async function snapshotWhen(log: LogFolder, { version, time }: When): Promise<Snapshot> {
  const snapshot = await snapshotOf(log, version);
  requireVersion(log, snapshot.version);
  if (time === undefined) return snapshot;
  const listing = await log.list();
  const then = await new Timeline(listing, snapshot).versionAt(time);
  return then === snapshot.version ? snapshot : snapshotIn(log, listing, then);
}

/** Commits that only rewrite files, as compaction does, change no row. So their files are neither new nor lost. */
async function appendedSince(since: number, last: Snapshot): Promise<Add[]> {
  const { log, version } = last;
  if (since > version) throw invalid(`since is ${since}, but the version of ${log.table} that is read is ${version}.`);
  if (since === version) return [];
  const snapshot = since < 0 ? new Snapshot(log) : await snapshotOf(log, since);
  const appended: Add[][] = [];
  const refusal = (commit: number, what: string) =>
    new HeddleError(
      "NOT_APPEND_ONLY",
      `Version ${commit} of ${log.table} ${what}, so more has happened since version ${since} than appends. Read the whole table.`,
    );
  let earlier = since < 0 ? undefined : { id: snapshot.metadata.id, layout: snapshot.layout };
  const requireSameColumns = () => {
    if (snapshot.version < 0) return;
    const { metadata, layout } = snapshot;
    if (earlier && layout !== earlier.layout && !(metadata.id === earlier.id && extendsLayout(layout, earlier.layout)))
      throw refusal(snapshot.version, "changed its columns or partitions");
    earlier = { id: metadata.id, layout };
  };
  await snapshot.advance(version, (actions) => {
    requireSameColumns();
    if (actions.some(({ remove }) => remove && remove.dataChange !== false))
      throw refusal(snapshot.version + 1, "deleted or replaced rows");
    const isNew = (add: Add) => add.dataChange !== false && !snapshot.files.has(snapshot.keyOf(add));
    appended.push(actions.flatMap(({ add }) => (add && isNew(add) ? add : [])));
  });
  requireSameColumns();
  return appended.flat();
}

export async function contentsWhen(log: LogFolder, when: When, settings: ReadSettings): Promise<Contents> {
  const snapshot = await snapshotWhen(log, when);
  const { version, layout } = snapshot;
  // It fails here, rather than in each task, for a column that the table lacks.
  selectionOf(log.table, layout, settings);
  const adds = when.since === undefined ? [...snapshot.files.values()] : await appendedSince(when.since, snapshot);
  const files = adds.map((add) => ({ path: pathOf(add.path, log.table), add }));
  // A checkpoint has its files in any order.
  if (when.since === undefined)
    files.sort((a, b) => a.add.modificationTime - b.add.modificationTime || (a.path < b.path ? -1 : 1));
  return { version, layout, files };
}
