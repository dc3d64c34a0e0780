// What an append is added to, and what it refuses to be.
import { HeddleError, hasCode } from "@heddle/base";
import { withWindow } from "../formats/input/byte-window.js";
import type { InputFile } from "../formats/input/input-file.js";
import type { Encoder, FileType } from "../formats/output/file-type.js";
import type { WriteOptions } from "../formats/table.js";
import { reasonOf } from "../messages.js";
import { mapAtOnce } from "../stores/at-once.js";
import type { Committer, Replaced } from "../stores/committer.js";
import type { FileSystem } from "../stores/file-system.js";
import { JOURNAL, unfinishedOutput } from "../stores/journal.js";
import { folderColumns } from "../stores/partition-folders.js";
import { entryOf, isData, ownedByLog, requireNoCommitAbove } from "./guard.js";
import type { Destination } from "./saving.js";

/** So many files are opened, from all over the folder, so that an append to a large one takes no longer. */
const SAMPLED_FILES = 32;
const MAX_HEADER_BYTES = 64 * 2 ** 20;

const SUFFIXES: readonly (readonly [keyof WriteOptions, RegExp])[] = [
  ["csv", /\.(?:[ct]sv|tab)(?:\.\w+)?$/i],
  ["jsonLines", /\.(?:jsonl?|ndjson)(?:\.\w+)?$/i],
  ["parquet", /\.parquet$/i],
];
const NAMES = { text: "text", csv: "CSV", jsonLines: "JSON Lines", parquet: "Parquet", sequenceFile: "a SequenceFile" };

const formatByName = (path: string) => SUFFIXES.find(([, suffix]) => suffix.test(path))?.[0];

const formatByContent = (file: InputFile): Promise<keyof WriteOptions | undefined> =>
  withWindow(file, 0, async (window) => {
    await window.need(5);
    const start = window.bytes.toString("latin1", 0, 5);
    if (start === "PAR1\x15") return "parquet";
    return start.startsWith("SEQ\x06") ? "sequenceFile" : start === "" ? undefined : "text";
  });

/** Includes the first and the last. */
function sampleOf<T>(items: readonly T[]): readonly T[] {
  if (items.length <= SAMPLED_FILES) return items;
  const step = (items.length - 1) / (SAMPLED_FILES - 1);
  return Array.from({ length: SAMPLED_FILES }, (_, at) => items[Math.round(at * step)] as T);
}

async function fileAt(fileSystem: FileSystem, path: string): Promise<InputFile | undefined> {
  const { size = 0 } = (await fileSystem.status(path)) ?? {};
  return size > 0 ? { fileSystem, path, size, encoding: undefined, maxRecordSize: MAX_HEADER_BYTES } : undefined;
}

/** Of some of a table's files. One that cannot be read has no say: replacing its partition may be what mends it. */
export async function shapesIn(store: FileSystem, path: string, contents: readonly string[], type: FileType) {
  const names = contents.filter((name) => isData(entryOf(name))).sort();
  const shapes = await mapAtOnce(sampleOf(names), (name) =>
    fileAt(store, `${path}/${name}`)
      .then((file) => file && type.shapeOf?.(file))
      .catch(() => undefined),
  );
  return shapes.filter((shape) => shape !== undefined);
}

/** The directory that a job appends to. It is looked at before the job, and again as it commits, for what others added. */
export class AppendedFolder {
  /** Of the files that have been opened. */
  readonly shapes: unknown[] = [];
  readonly #seen = new Set<string>();

  constructor(
    private readonly store: FileSystem,
    private readonly path: string,
    private readonly destination: Destination,
    private readonly type: FileType,
  ) {}

  /** To be called in the job's turn. */
  async look(committer: Committer): Promise<Replaced> {
    const { store, path } = this;
    await requireNoCommitAbove(store, path);
    const owned = await ownedByLog(store, path);
    if (owned) throw this.#refusal(owned);
    if (!(await committer.isTaken())) return "nothing";
    if ((await store.status(path))?.type === "file")
      throw this.#refusal("it is a file, and an append adds files to a directory. Save to another path.");
    const contents = await committer.contents();
    if (contents.includes(JOURNAL)) throw unfinishedOutput(`${path}/${JOURNAL}`);
    const added = contents.filter((name) => !this.#seen.has(name) && isData(entryOf(name))).sort();
    for (const name of added) this.#requireAlike(name);
    const shapes = await mapAtOnce(sampleOf(added), (name) => this.#shapeOf(`${path}/${name}`));
    this.shapes.push(...shapes.filter((shape) => shape !== undefined));
    for (const name of added) this.#seen.add(name);
    return [];
  }

  requireFit({ settings }: Encoder): void {
    const conflict = this.type.conflict?.(settings as never, this.shapes);
    if (conflict) throw this.#refusal(conflict);
  }

  #requireAlike(relative: string): void {
    const [{ folder, name, type }, { partitionBy }] = [entryOf(relative), this.destination];
    const path = `${this.path}/${folder}${name}`;
    if (type === "directory")
      throw this.#refusal(`it holds the directory ${path}, and so is not one dataset. Append to a path of its own.`);
    const columns = [...folderColumns(folder).keys()];
    if (JSON.stringify(columns) !== JSON.stringify(partitionBy)) {
      const advice = columns.length > 0 ? `Pass partitionBy: ${JSON.stringify(columns)}.` : "Leave out partitionBy.";
      const place = columns.length > 0 ? `folders by ${columns.join(", ")}` : "no folder by value";
      throw this.#refusal(`${path} is in ${place}. ${advice}`);
    }
    this.#requireFormat(path, formatByName(name));
  }

  #requireFormat(path: string, format: keyof WriteOptions | undefined): void {
    const { format: ours = "text" } = this.destination;
    if (format && format !== ours)
      throw this.#refusal(
        `${path} is ${NAMES[format]}, and a new file would be ${NAMES[ours]}. Save in the same format.`,
      );
  }

  async #shapeOf(path: string): Promise<unknown> {
    const file = await fileAt(this.store, path);
    if (!file) return undefined;
    try {
      if (!formatByName(path)) this.#requireFormat(path, await formatByContent(file));
      return await this.type.shapeOf?.(file);
    } catch (cause) {
      if (hasCode(cause, "APPEND_REFUSED", "STORE_FAILED", "ACCESS_DENIED", "HADOOP_UNSUPPORTED")) throw cause;
      throw this.#refusal(`a file in it cannot be read: ${reasonOf(cause)}`, cause);
    }
  }

  #refusal(reason: string, cause?: unknown): HeddleError {
    return new HeddleError("APPEND_REFUSED", `Nothing is appended to ${this.path}, since ${reason}`, { cause });
  }
}
