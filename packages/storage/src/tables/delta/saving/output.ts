import { randomBytes } from "node:crypto";
import { HeddleError, hasCode, invalid } from "@heddle/base";
import { committerFor } from "../../../commit/by-rename.js";
import { requireLasting } from "../../../commit/container.js";
import { requireColumns } from "../../../commit/file-output.js";
import { mergeParts, PartMerger, type Sizing, sizingOf } from "../../../commit/merging.js";
import { PartWriter, type Staging, type WrittenFile } from "../../../commit/part-file.js";
import { writeFailed } from "../../../commit/write-failed.js";
import type { Arrangement, EngineFormat, EngineJob } from "../../../formats/output/protocol.js";
import { mapAtOnce } from "../../../stores/at-once.js";
import type { Commit, Committer } from "../../../stores/committer.js";
import { thisOwner } from "../../../stores/owner.js";
import { locate } from "../../../stores/standard.js";
import { newAppendId } from "../../../stores/turns.js";
import { LogFolder } from "../log/folder.js";
import { type Snapshot, snapshotOf } from "../log/snapshot.js";
import { type CreatingStore, commit } from "./commit.js";
import { addOf, partitionValuesOf, requireOnlyOwnFiles } from "./data-files.js";
import { type Design, designOf } from "./design.js";
import { encoderOf } from "./encoder.js";
import type { DeltaSaveResult, DeltaSaving } from "./options.js";
import { isRepeat, requireOpen, Transaction } from "./transaction.js";

type Delivering = Committer & Required<Pick<Committer, "deliver" | "sweep">>;

const canDeliver = (committer: Committer): committer is Delivering => !!committer.deliver && !!committer.sweep;

/** The table's own, unless the save gives it new ones. */
function partitionsOf({ partitionBy, overwriteSchema }: DeltaSaving, table: Snapshot): readonly string[] {
  if (table.version < 0 || overwriteSchema) return partitionBy;
  const own = table.layout.partitionBy.map(({ name }) => name);
  if (partitionBy.length === 0 || JSON.stringify(own) === JSON.stringify(partitionBy)) return own;
  throw new HeddleError(
    "SCHEMA_CONFLICT",
    `${table.log.table} has the partitionBy ${JSON.stringify(own)}, not ${JSON.stringify(partitionBy)}. ` +
      'To change that, pass mode: "overwriteAll" and overwriteSchema: true.',
  );
}

/** One save to a table. Tasks stage files as for any save. They are then moved into the table, and a commit names them. */
export class DeltaOutput implements EngineFormat<readonly WrittenFile[], DeltaSaveResult> {
  static async open(saving: DeltaSaving): Promise<DeltaOutput> {
    const { store, path: given } = locate(saving.path, saving.fileSystem);
    const path = (await store.realPath?.(given)) ?? given;
    requireLasting(saving.path, path);
    const job = { path, isFile: false, job: newAppendId(), partitions: 0, appender: thisOwner() };
    // Only a store that renames has two places to stage in.
    const committers = ("committer" in store ? [false] : [true, false]).map((stagesInside) =>
      committerFor(store, { ...job, stagesInside }),
    );
    if (!store.create || !committers.every(canDeliver))
      throw invalid(
        `The fileSystem given for ${path} cannot hold a Delta Lake table: it needs create(), and a committer of its own needs deliver() and sweep().`,
      );
    const log = new LogFolder(store as CreatingStore, path);
    const [table] = await Promise.all([snapshotOf(log), ...committers.map((each) => each.sweep().catch(() => {}))]);
    if (isRepeat(table, saving.txn))
      return new DeltaOutput(saving, log, table, job, { rows: 0, files: [], version: table.version, skipped: true });
    requireOpen(table, saving);
    if (table.version < 0) await requireOnlyOwnFiles(log);
    return new DeltaOutput({ ...saving, partitionBy: partitionsOf(saving, table) }, log, table, job);
  }

  readonly name: string;
  arrangement: Arrangement;
  #begun:
    | {
        design: Design;
        staging: Staging & { committer: Delivering };
        sizing: Sizing | undefined;
        seen: Snapshot | undefined;
      }
    | undefined;
  /** Cleaning up must not cut it short. */
  #committing: Promise<unknown> | undefined;

  private constructor(
    private readonly saving: DeltaSaving,
    private readonly log: LogFolder<CreatingStore>,
    private readonly table: Snapshot,
    private readonly job: Commit,
    readonly earlierResult?: DeltaSaveResult,
  ) {
    this.name = saving.name;
    this.arrangement = { partitionBy: saving.partitionBy, singleFile: false };
  }

  async begin(job: EngineJob): Promise<PartWriter> {
    const seen = await this.#seenBy(job);
    const design = await designOf(this.saving, this.table, job);
    this.arrangement = { ...this.arrangement, types: design.layout.partitionBy.map(({ type }) => type) };
    const dropBox = job.hasGuests ? randomBytes(16).toString("hex") : undefined;
    // Those who may write to a table often may not write beside it. But a first save that fails is to leave no folder.
    const commit = { ...this.job, partitions: job.partitions, dropBox, stagesInside: this.table.version >= 0 };
    const committer = committerFor(this.log.fileSystem, commit) as Delivering;
    const staging = { committer, commit, encoder: encoderOf(design.files), codec: undefined };
    const sizing = sizingOf(this.saving, staging, job);
    this.#begun = { design, staging, sizing, seen };
    await committer.begin().catch((cause) => Promise.reject(writeFailed(commit.path, cause)));
    return new PartWriter(staging, this.saving.partitionBy.length > 0, sizing?.small ?? 0);
  }

  async commit(written: readonly (readonly WrittenFile[])[], job: EngineJob): Promise<DeltaSaveResult> {
    const { staging, sizing } = this.#begun!;
    let files: readonly WrittenFile[] = written.flat().filter(({ records }) => records > 0);
    await requireColumns(files, this.saving.partitionBy, job.hasField);
    if (sizing) files = await mergeParts(files, sizing, new PartMerger(staging, this.log.fileSystem), job);
    job.signal?.throwIfAborted();
    const result = this.#publish(files, job.signal).catch((cause) =>
      Promise.reject(cause === job.signal?.reason ? cause : writeFailed(this.log.table, cause)),
    );
    this.#committing = result.catch(() => {});
    return result;
  }

  /** If it fails, a later save to the table tries again. */
  async cleanUp(): Promise<void> {
    await this.#committing;
    await this.#begun?.staging.committer.cleanUp().catch(() => {});
  }

  cleanUpNow(): void {
    this.#begun?.staging.committer.cleanUpNow?.();
  }

  async #publish(files: readonly WrittenFile[], signal: AbortSignal | undefined): Promise<DeltaSaveResult> {
    const [{ log }, { design, staging, seen }, time] = [this, this.#begun!, Date.now()];
    const values = files.map(({ folder }) => partitionValuesOf(folder, design.layout));
    const paths = await staging.committer.deliver(files.map(({ staged }) => staged));
    const adds = files.map((file, at) => addOf(file, paths[at]!.slice(log.table.length + 1), values[at]!, time));
    const withdraw = () => mapAtOnce(paths, (path) => log.fileSystem.remove(path)).catch(() => {});
    const transaction = new Transaction(this.saving, design, adds, this.table, seen);
    const outcome = await commit(log, transaction, signal).catch(async (error) => {
      if (!hasCode(error, "COMMIT_UNKNOWN")) await withdraw();
      throw error;
    });
    if (!outcome.skipped)
      return { rows: files.reduce((sum, { records }) => sum + records, 0), files: paths, ...outcome };
    await withdraw();
    return { rows: 0, files: [], ...outcome };
  }

  /** The version that the job reads of this same table, if it reads what was then the latest. */
  async #seenBy(job: EngineJob): Promise<Snapshot | undefined> {
    const { log, table } = this;
    const commits = (await job.inputs()).filter((path) => path.endsWith(".json") && path.includes("/_delta_log/"));
    const real = await mapAtOnce(commits, async (path) => (await log.fileSystem.realPath?.(path)) ?? path);
    const version = Math.min(...real.flatMap((path) => log.versionAt(path) ?? []));
    if (!Number.isFinite(version)) return undefined;
    return version === table.version || this.saving.mode === "append" ? table : snapshotOf(log, version);
  }
}
