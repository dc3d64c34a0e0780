import { createHash } from "node:crypto";
import { invalid, requireOneOf, requireSize, type Size } from "@heddle/base";
import { mapAtOnce } from "../../stores/at-once.js";
import type { FileStatus, FileSystem } from "../../stores/file-system.js";
import { splitList } from "../../stores/listing/glob.js";
import { listFiles } from "../../stores/listing/listing.js";
import { withoutHash } from "../../stores/local/version.js";
import { StandardFileSystems } from "../../stores/standard.js";
import { codecFor } from "../codecs/compression.js";
import { canonicalEncoding } from "./encoding.js";
import { type Cutting, cutFile, defaultSplitSize, type FileSplit, withinBlocks } from "./file-splits.js";
import { type InputFile, readStored, readWhole } from "./input-file.js";
import { type Location, type Locator, locateIn, type PlacedBatch } from "./locate.js";
import type { Tolerance } from "./rejects.js";
import type { Scan } from "./scan.js";

export interface FileOptions {
  /** Of one task's input. By default, an even share for each executor, of at most 32 MiB for local files. */
  readonly splitSize?: Size;
  /** Whether to read the directories inside an input directory. By default they are an error. */
  readonly recursive?: boolean;
  /** Where the files are. By default, in the store that each path's scheme names. */
  readonly fileSystem?: FileSystem;
  /** The largest record allowed. The default is `64Mi`. */
  readonly maxRecordSize?: Size;
}

export interface EncodingOptions {
  /** A label that TextDecoder knows, such as "utf-16le" or "windows-1252". Only UTF-8 files, the default, are split. */
  readonly encoding?: string;
}

/** A string holds a little under 512 Mi characters. */
const LARGEST_RECORD_LIMIT = 500 * 2 ** 20;

/** A larger file takes long enough to read that the wait for it matters little. */
const SMALL_FILE = 256 * 2 ** 10;

/** A file, a directory or a glob; several of them in an array, or separated by commas. */
export type Paths = string | readonly string[];

/** What a format is told by the code that runs it, rather than by the user: the place for what a planner knows. */
export interface Reading {
  /** The function that the user called, for messages. */
  readonly caller?: string;
  /** Without it, the first bad record is an error. */
  readonly tolerance?: Tolerance;
}

/** What the formats that read files share: finding the files, and cutting them. Its fields travel to executors. */
export abstract class FileFormat {
  readonly name: string;
  protected readonly tolerance: Tolerance | undefined;
  readonly splitSize: number | undefined;
  protected readonly encoding: string | undefined;
  protected readonly paths: readonly string[];
  protected readonly fileSystem: FileSystem;
  private readonly recursive: boolean;
  private readonly maxRecordSize: number;

  constructor(path: Paths, options: FileOptions & EncodingOptions = {}, { caller = "read", tolerance }: Reading = {}) {
    const { splitSize, recursive = false, fileSystem, maxRecordSize = "64Mi", encoding } = options;
    this.paths = Array.isArray(path) ? [...path] : [path];
    const standard = new StandardFileSystems();
    for (const list of this.paths) {
      if (typeof list !== "string" || list === "") {
        const given = list === "" ? "an empty string" : String(list);
        throw invalid(`${caller} needs a path or an array of paths, not ${given}.`);
      }
      if (!fileSystem) for (const entry of splitList(list)) standard.storeOf(entry);
    }
    requireOneOf("recursive", recursive, [true, false]);
    this.maxRecordSize = requireSize("maxRecordSize", maxRecordSize);
    if (this.maxRecordSize > LARGEST_RECORD_LIMIT) {
      throw invalid(`maxRecordSize can be at most ${LARGEST_RECORD_LIMIT} (500 MiB).`);
    }
    const more = this.paths.length > 1 ? ` and ${this.paths.length - 1} more` : "";
    this.name = `${caller}(${this.paths[0] ?? ""}${more})`;
    this.fileSystem = fileSystem ?? standard;
    this.splitSize = splitSize === undefined ? undefined : requireSize("splitSize", splitSize);
    this.encoding = encoding === undefined ? undefined : canonicalEncoding(encoding);
    this.recursive = recursive;
    this.tolerance = tolerance;
  }

  /** The files that these splits of its own are in. */
  filesOf(splits: readonly unknown[]): string[] {
    return [...new Set((splits.flat() as FileSplit[]).map(({ path }) => path))];
  }

  /** Differs once a split's file has changed. Where the store gives no version, that takes reading the file. */
  async stampOf(split: FileSplit): Promise<string> {
    const { fileSize, version, modifiedAt } = split;
    if (version !== undefined) return `${withoutHash(version)} ${fileSize} ${modifiedAt}`;
    const hash = createHash("sha256");
    for await (const chunk of readStored(this.fileOf(split), 0)) hash.update(chunk);
    return hash.digest("hex");
  }

  /** All that decides a split's records, besides its file and this format's options. */
  essenceOf({ start, length }: FileSplit): unknown[] {
    return [start, length];
  }

  /** Lists the input and cuts each file into splits, or leaves it whole if `isCut` is false or it cannot be cut. */
  protected async fileSplits(cutting: Cutting, isCut = true): Promise<FileSplit[]> {
    return (await this.cut(await listFiles(this.fileSystem, this.paths, this.recursive), cutting, isCut)).flat();
  }

  /** The splits of each file. */
  protected cut(
    files: readonly Omit<FileStatus, "type">[],
    { parallelism, cuts }: Cutting,
    isCut = true,
  ): Promise<FileSplit[][]> {
    const total = files.reduce((sum, file) => sum + file.size, 0);
    return mapAtOnce(files, async ({ path, size, blockSize, version, modifiedAt, blocks: listed }) => {
      const seekable = isCut && codecFor(path) === undefined && (this.encoding ?? "utf-8") === "utf-8";
      const blocks = listed ?? (await this.fileSystem.blockLocations?.(path)) ?? [];
      const splitSize =
        this.splitSize ?? cuts?.get(path) ?? withinBlocks(defaultSplitSize(total, parallelism, blockSize), blocks);
      const ranges = cutFile(path, size, seekable ? splitSize : Number.POSITIVE_INFINITY, blocks);
      const cut = ranges.length > 1 ? splitSize : undefined;
      return ranges.map((range) => Object.assign(range, { version, modifiedAt, cut }));
    });
  }

  protected fileOf({ path, fileSize, version, content }: FileSplit): InputFile {
    const { fileSystem, encoding, maxRecordSize } = this;
    return { fileSystem, path, size: fileSize, version, content, encoding, maxRecordSize };
  }
}

/** A format whose splits are ranges of a file. */
export abstract class FileRangeFormat extends FileFormat implements Locator<FileSplit> {
  abstract read(split: FileSplit): AsyncIterable<readonly unknown[]>;

  splits(cutting: Cutting): Promise<readonly FileSplit[]> {
    return this.fileSplits(cutting);
  }

  /** The split with its file's bytes, if they are few. It never fails: whoever reads the split meets the error. */
  async withContent(split: FileSplit, _scan?: Scan): Promise<FileSplit> {
    if (split.fileSize > SMALL_FILE || split.length < split.fileSize) return split;
    const content = await readWhole(this.fileOf(split)).catch(() => undefined);
    return Object.assign({ content }, split);
  }

  locate(split: FileSplit, ordinal: number, scan?: Scan): Promise<Location | undefined> {
    return locateIn(this.placed(split, scan), ordinal);
  }

  /** What `read` gives, or `scan` with this `scan`, as whole records. */
  async *placed(split: FileSplit, _scan?: Scan): AsyncIterable<PlacedBatch> {
    for await (const batch of this.read(split)) yield { batch, placeOf: () => ({ path: split.path }) };
  }

  preferredHosts(split: FileSplit): readonly string[] {
    return split.hosts;
  }

  describe({ path, start, length }: FileSplit): string {
    return `${path}, bytes ${start} to ${start + length}`;
  }
}

/** Where a split ends. The last has no end, since a file that is decompressed or decoded outgrows its size. */
export function endOf({ start, length, fileSize }: FileSplit): number {
  return start + length < fileSize ? start + length : Number.POSITIVE_INFINITY;
}
