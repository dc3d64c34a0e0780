import { randomBytes } from "node:crypto";
import { counted, HeddleError, hasCode, invalid } from "@heddle/base";
import type { ColumnSurvey, FileType, Knowledge } from "../formats/output/file-type.js";
import type { Arrangement, EngineFormat, EngineJob } from "../formats/output/protocol.js";
import { unwritable } from "../formats/output/unwritable.js";
import { warn } from "../messages.js";
import { UNTYPED } from "../schema/typing.js";
import { mapAtOnce } from "../stores/at-once.js";
import { type Commit, type Committer, overtaken, type Replaced } from "../stores/committer.js";
import type { Recipe, Store } from "../stores/file-system.js";
import { thisOwner } from "../stores/owner.js";
import { partitionFolder } from "../stores/partition-folders.js";
import { isWithin } from "../stores/paths.js";
import { locate } from "../stores/standard.js";
import { newAppendId } from "../stores/turns.js";
import { AppendedFolder, shapesIn } from "./appending.js";
import { committerFor } from "./by-rename.js";
import { requireLasting } from "./container.js";
import { chooseReplaced } from "./guard.js";
import { mergeParts, PartMerger, type Sizing, sizingOf } from "./merging.js";
import { PartWriter, type Staging, type WrittenFile } from "./part-file.js";
import type { Destination } from "./saving.js";
import { writeFailed } from "./write-failed.js";

/** Starts a process that settles the commit if this one dies, and gives the function that dismisses it. */
export type HireJanitor = (recipe: Recipe, commit: Commit) => () => void;

/** What a save has published. */
export interface WriteResult {
  readonly rows: number;
  readonly files: readonly string[];
}

export interface Published {
  readonly files: readonly { readonly path: string; readonly records: number }[];
  readonly guarded: number;
}

export const resultOf = ({ files }: Published): WriteResult => ({
  rows: files.reduce((sum, { records }) => sum + records, 0),
  files: files.map(({ path }) => path),
});

/** One save to files, as the process that commits it sees it. */
export class FileOutput implements EngineFormat<readonly WrittenFile[], Published> {
  readonly name: string;
  readonly arrangement: Arrangement;
  readonly #store: Store;
  #path: string;
  /** The job's input files that are in the destination, relative to it. */
  #inputs: readonly string[] = [];
  #appended: AppendedFolder | undefined;
  /** Set once there may be something to remove. */
  #begun: Committer | undefined;
  #staging: Staging | undefined;
  /** Undefined if each part is to be a file. */
  #sizing: Sizing | undefined;
  /** The step that is changing the store. Cleaning up must not cut it short. */
  #busy: Promise<unknown> = Promise.resolve();
  /** Whether the job's hidden files may be all that is left of the old output, or of the new. */
  #isCommitting = false;
  #dismissJanitor: (() => void) | undefined;

  constructor(
    private readonly destination: Destination,
    private readonly type: FileType,
    private readonly hireJanitor: HireJanitor,
    private readonly id = destination.mode === "append" ? newAppendId() : randomBytes(4).toString("hex"),
  ) {
    ({ store: this.#store, path: this.#path } = locate(destination.path, destination.fileSystem));
    this.name = destination.name;
    this.arrangement = destination;
  }

  /** Refuses a destination that the output may not take, before any work is done. */
  async begin(job: EngineJob): Promise<PartWriter> {
    const { mode, partitionBy, codec } = this.destination;
    const commit = await this.#commitOf(job);
    const committer = committerFor(this.#store, commit);
    if (mode === "append" && !committer.inTurn)
      throw invalid(`The fileSystem given for ${commit.path} cannot be appended to: its committer needs inTurn().`);
    if (mode === "append") this.#appended = new AppendedFolder(this.#store, commit.path, this.destination, this.type);
    await this.#step(async () => {
      const choose = () => this.#choose(committer, commit, undefined);
      if (!this.#appended) await choose();
      this.#begun = committer;
      await committer.begin();
      if (this.#appended) await this.#inTurn(committer, choose);
    });
    const type = this.type.knowing?.(await this.#knowledgeOf(job, committer, commit)) ?? this.type;
    const encoder = type.encoder(type.survey && (await surveyed(type.survey, job)), this.#appended?.shapes);
    // Whether inferred columns fit matters only if there are rows.
    if (!(type.infers ?? type.survey)) this.#appended?.requireFit(encoder);
    this.#staging = { committer, commit, encoder, codec };
    this.#sizing = sizingOf(this.destination, this.#staging, job);
    return new PartWriter(this.#staging, partitionBy.length > 0, this.#sizing?.small ?? 0);
  }

  /** Publishes all the files, or none. */
  async commit(written: readonly (readonly WrittenFile[])[], job: EngineJob): Promise<Published> {
    const staging = this.#staging as Staging;
    let files: readonly WrittenFile[] = written.flat().filter(({ records }) => records > 0 || !this.#appended);
    await requireColumns(files, this.destination.partitionBy, job.hasField);
    requireValues(files, this.type.requiredFolders ?? []);
    if (this.#sizing) files = await mergeParts(files, this.#sizing, new PartMerger(staging, this.#store), job);
    job.signal?.throwIfAborted();
    const paths = await this.#step(() => this.#inTurn(staging.committer, () => this.#publish(staging, files)));
    const published = files.map(({ records }, index) => ({ path: paths[index] ?? this.#path, records }));
    return { files: published, guarded: tellOfGuarded(files, this.#path) };
  }

  async diagnose(error: unknown): Promise<unknown> {
    const isOfStore = this.#staging && hasCode(error, "WRITE_FAILED", "STORE_FAILED", "READ_FAILED");
    return isOfStore && (await this.#begun?.isStopped().catch(() => false)) ? overtaken(this.#path, error) : error;
  }

  /** If it fails, the next save to this path tries again. */
  async cleanUp(): Promise<void> {
    await this.#step(async () => {
      try {
        await this.#begun?.cleanUp();
        this.#isCommitting = false;
      } finally {
        this.#dismissJanitor?.();
      }
    }).catch(() => {});
  }

  cleanUpNow(): void {
    if (!this.#isCommitting) this.#begun?.cleanUpNow?.();
  }

  async #knowledgeOf(job: EngineJob, committer: Committer, { path }: Commit): Promise<Knowledge> {
    const replacesSome = this.destination.mode === "overwritePartitions" && (await committer.isTaken());
    const beside = replacesSome ? await shapesIn(this.#store, path, await committer.contents(), this.type) : [];
    return {
      typing: (await job.typing?.()) ?? UNTYPED,
      beside: this.#appended?.shapes ?? beside,
      isAppend: this.#appended !== undefined,
    };
  }

  async #commitOf(job: EngineJob): Promise<Commit> {
    const { mode, singleFile, partitionBy } = this.destination;
    const real = async (path: string) => (await this.#store.realPath?.(path)) ?? path;
    const path = await real(this.#path);
    this.#path = path;
    requireLasting(this.destination.path, path);
    for (const directory of job.setAside) {
      if (!isWithin(await real(directory), path)) continue;
      const message = `badRecords.saveTo (${directory}) is inside the output, ${path}. Choose a directory beside it.`;
      throw new HeddleError("INVALID_PATH", message);
    }
    const read = mode === "error" || mode === "append" ? [] : await job.inputs();
    this.#inputs = [...read, ...(await mapAtOnce(read, real))]
      .filter((file) => isWithin(file, path))
      .map((file) => file.slice(path.length + 1));
    return {
      path,
      isFile: singleFile && partitionBy.length === 0,
      job: this.id,
      partitions: job.partitions,
      appender: mode === "append" ? thisOwner() : undefined,
      dropBox: job.hasGuests ? randomBytes(16).toString("hex") : undefined,
    };
  }

  async #publish({ committer, commit, encoder }: Staging, files: readonly WrittenFile[]): Promise<string[]> {
    const replaced = await this.#choose(committer, commit, [...new Set(files.map(({ folder }) => folder))]);
    if (await committer.isStopped()) throw overtaken(commit.path);
    if (files.length > 0) this.#appended?.requireFit(encoder);
    else if (this.#appended && replaced !== "nothing") return [];
    // One rename to a free path cannot be cut short.
    this.#isCommitting = replaced !== "nothing" || committer.resume !== undefined;
    const recipe = this.#isCommitting && this.#store.recipe?.();
    if (recipe) this.#dismissJanitor = this.hireJanitor(recipe, commit);
    return committer.publish(
      files.map(({ staged }) => staged),
      replaced,
    );
  }

  async #choose(committer: Committer, commit: Commit, folders: readonly string[] | undefined): Promise<Replaced> {
    await committer.recover();
    if (this.#appended) return this.#appended.look(committer);
    return chooseReplaced(this.#store, committer, commit, { ...this.destination, inputs: this.#inputs }, folders);
  }

  #inTurn<T>(committer: Committer, work: () => Promise<T>): Promise<T> {
    return this.#appended && committer.inTurn ? committer.inTurn(work, this.destination.signal) : work();
  }

  #step<T>(step: () => Promise<T>): Promise<T> {
    const done = this.#busy.then(step).catch((cause) => {
      throw cause === this.destination.signal?.reason ? cause : writeFailed(this.#path, cause);
    });
    this.#busy = done.catch(() => {});
    return done;
  }
}

export async function surveyed<Found>(survey: ColumnSurvey<Found>, job: EngineJob): Promise<Found> {
  const first = survey.suffices && (await job.glance?.());
  const found = first?.reduce<Found>((all, record) => survey.add(all, record), structuredClone(survey.zero));
  return found && survey.suffices?.(found) ? found : job.survey(survey);
}

function requireValues(files: readonly WrittenFile[], columns: readonly string[]): void {
  for (const column of columns) {
    if (!files.some(({ folder }) => folder.split("/").includes(partitionFolder(column, null)))) continue;
    const problem = "which the ! in its type forbids. Filter such records out, or drop the ! from the schema.";
    throw unwritable(`The partitionBy column ${column}`, null, problem);
  }
}

/** A missing field counts as null, so a mistyped name would otherwise put every record in the folder for nulls. */
export async function requireColumns(
  files: readonly WrittenFile[],
  columns: readonly string[],
  hasField: (name: string) => Promise<boolean>,
) {
  for (const column of files.length > 0 ? columns : []) {
    if (files.some(({ folder }) => !folder.split("/").includes(partitionFolder(column, null)))) continue;
    if (await hasField(column)) continue;
    throw new HeddleError("COLUMN_NOT_FOUND", `No record has the field "${column}". Check partitionBy.`);
  }
}

/** Only the files that were published are counted, so no retry counts twice. */
function tellOfGuarded(files: readonly WrittenFile[], path: string): number {
  const count = files.reduce((sum, { guarded }) => sum + guarded, 0);
  if (count > 0) {
    warn(
      `${counted(count, "value")} in ${path} got '' in front, as a guard against being run as a formula. ` +
        "Heddle takes it off again as it reads. For other programs, save with escapeFormulas: false.",
    );
  }
  return count;
}
