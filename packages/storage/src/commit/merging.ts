// Small parts are merged after they have been written, as bytes. So their sizes are known, and no record is made again.
import { compress, decompress } from "../formats/codecs/compression.js";
import { type InputFile, readStored, readWhole, skip } from "../formats/input/input-file.js";
import type { Batches } from "../formats/input/input-format.js";
import type { Piece } from "../formats/output/file-type.js";
import type { TaskAttempt, TaskWriter } from "../formats/output/output-format.js";
import type { EngineJob } from "../formats/output/protocol.js";
import { mapAtOnce } from "../stores/at-once.js";
import type { FileSystem } from "../stores/file-system.js";
import { type Staging, stageFile, type WrittenFile } from "./part-file.js";
import type { Destination } from "./saving.js";

const MIB = 2 ** 20;
/** Unless a size is asked for, only parts that are quick to copy are merged, so that a large save takes no longer. */
const BY_DEFAULT = { small: 4 * MIB, fileSize: 64 * MIB };
/** A store may have to hold a part in memory until it is known not to be small. */
const LARGEST_MERGED = 64 * MIB;
/** Parts up to this size are fetched several at a time, as the wait for each would be most of the work. */
const FETCHED_AHEAD = { size: MIB / 4, count: 16 };
/** Files that are all fetched ahead are also written several at a time. */
const isTiny = (group: Group) => sum(group, "size") <= FETCHED_AHEAD.size;

export interface Sizing {
  /** The largest part that is merged. */
  readonly small: number;
  readonly fileSize: number;
  readonly measure: "size" | "plainSize";
}

type Wish = Pick<Destination, "fileSize" | "singleFile" | "partitionBy">;
type Group = readonly WrittenFile[];

const sum = (files: Group, key: "size" | "records" | "guarded") => files.reduce((all, file) => all + file[key], 0);

/** Members of a gzip file can follow each other. Some readers stop after a zstd file's first frame. */
const isCompressedAgain = ({ codec, encoder }: Staging) => codec === "zstd" || (codec && !!encoder.headerBytes);

/** Undefined if each part is to be a file. */
export function sizingOf(
  { fileSize, singleFile, partitionBy }: Wish,
  staging: Staging,
  job: EngineJob,
): Sizing | undefined {
  const isWanted = fileSize === undefined ? !job.setsPartitions : fileSize > 0;
  if (!isWanted || singleFile || (job.partitions <= 1 && partitionBy.length === 0)) return undefined;
  if (fileSize !== undefined) return { small: Math.min(fileSize, LARGEST_MERGED), fileSize, measure: "size" };
  return { ...BY_DEFAULT, measure: isCompressedAgain(staging) ? "plainSize" : "size" };
}

/** The parts of each file: neighbours in one folder. Of parts without records, one is kept only if it is all there is. */
export function groupParts(files: Group, { small, fileSize, measure }: Sizing): Group[] {
  const groups: WrittenFile[][] = [];
  const open = new Map<string, { readonly parts: WrittenFile[]; room: number }>();
  const filled = files.filter(({ records }) => records > 0);
  for (const file of filled.length > 0 ? filled : files.slice(0, 1)) {
    const size = file.path !== undefined && file[measure] <= small ? file[measure] : Number.POSITIVE_INFINITY;
    let group = open.get(file.folder);
    if (!group || size > group.room) {
      group = { parts: [], room: fileSize };
      groups.push(group.parts);
      open.set(file.folder, group);
    }
    group.parts.push(file);
    group.room -= size;
  }
  return groups;
}

/** Gives the files to publish, in order. */
export async function mergeParts(files: Group, sizing: Sizing, merger: PartMerger, job: EngineJob): Promise<Group> {
  const groups = groupParts(files, sizing);
  const isReady = (group: Group) => group.length === 1 && group[0]?.staged !== undefined;
  const waiting = groups.filter((group) => !isReady(group));
  const merged = waiting.length > 0 ? (await job.run(waiting, merger)).flat() : [];
  let next = 0;
  return groups.map((group) => (isReady(group) ? group[0] : merged[next++]) as WrittenFile);
}

/** Stages one file for each group of parts. */
export class PartMerger implements TaskWriter<Group, WrittenFile[]> {
  constructor(
    private readonly staging: Staging,
    private readonly fileSystem: FileSystem,
  ) {}

  async write(batches: Batches<Group>, { attempt }: TaskAttempt): Promise<WrittenFile[]> {
    const groups: Group[] = [];
    for await (const batch of batches) for (const group of batch) groups.push(group);
    const merged: WrittenFile[] = [];
    const merge = async ([sequence, group]: readonly [number, Group]) => {
      const first = group[0] as WrittenFile;
      const place = { partition: first.partition, attempt, sequence, folder: first.folder };
      const file = await stageFile(this.staging, place, this.bytesOf(group));
      merged[sequence] = { ...first, records: sum(group, "records"), guarded: sum(group, "guarded"), ...file };
    };
    await mapAtOnce(
      [...groups.entries()].filter(([, group]) => isTiny(group)),
      merge,
    );
    for (const entry of groups.entries()) if (!isTiny(entry[1])) await merge(entry);
    return merged;
  }

  private bytesOf(group: Group): AsyncIterable<Uint8Array> {
    const { encoder, codec } = this.staging;
    const pieces = this.piecesOf(group);
    if (encoder.join) return encoder.join(pieces);
    const recoded = group.length > 1 && isCompressedAgain(this.staging) && codec;
    async function* endToEnd() {
      let header = 0;
      for await (const { path, size, read } of pieces) {
        yield* recoded
          ? skip(
              decompress(path, recoded, (start) => read(start, size)),
              header,
            )
          : read(header, size);
        header = encoder.headerBytes ?? 0;
      }
    }
    return recoded ? compress(recoded, endToEnd()) : endToEnd();
  }

  private async *piecesOf(group: Group) {
    const open = async ({ path = "", size }: WrittenFile) => {
      const file: InputFile = { fileSystem: this.fileSystem, path, size, encoding: undefined, maxRecordSize: size };
      const content = size <= FETCHED_AHEAD.size ? await readWhole(file) : undefined;
      const read = (start: number, end: number) => readStored({ ...file, content, size: end }, start);
      return { path, size, read } satisfies Piece & { path: string };
    };
    for (let at = 0; at < group.length; at += FETCHED_AHEAD.count)
      yield* await mapAtOnce(group.slice(at, at + FETCHED_AHEAD.count), open);
  }
}
