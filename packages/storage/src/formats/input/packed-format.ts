import { type Typed, type Typing, tupleOf, typed, UNTYPED } from "../../schema/typing.js";
import { mapAtOnce } from "../../stores/at-once.js";
import type { Batch } from "../../vectors/vector.js";
import { FileRangeFormat } from "./file-format.js";
import { type Cutting, type FileSplit, hostsWithMost } from "./file-splits.js";
import type { InputFormat } from "./input-format.js";
import { type Location, type Locator, locateIn, type PlacedBatch } from "./locate.js";
import { type Pack, pack } from "./packs.js";
import type { Forecast, Scan, Scannable } from "./scan.js";
import { batchesWithPath, scanWithin, totalOf } from "./with-path.js";

/** So many small files are fetched while an earlier one is read, which hides the wait for each. */
const FILES_AHEAD = 16;

type RangeFormat<T> = FileRangeFormat & InputFormat<T, FileSplit> & Partial<Scannable<FileSplit> & Typed<FileSplit>>;

/** The file that this process has got to in each pack. */
const reached = new WeakMap<Pack, FileSplit>();

/** Gives one task many of a format's small files, since a task costs far more than reading such a file does. */
export class PackedFormat<T> implements InputFormat<T, Pack>, Locator<Pack> {
  readonly name: string;

  constructor(
    readonly format: RangeFormat<T>,
    private readonly withPath = false,
  ) {
    this.name = format.name;
  }

  async splits(options: Cutting): Promise<readonly Pack[]> {
    return pack(await this.format.splits(options), options.parallelism, this.format.splitSize);
  }

  read(files: Pack): AsyncIterable<readonly T[]> {
    return this.inTurn(files, undefined, (file) => this.format.read(file)) as AsyncIterable<readonly T[]>;
  }

  /** Like `forecast`, it is there only if the format has one. */
  get scan(): ((files: Pack, scan: Scan) => AsyncIterable<Batch>) | undefined {
    const { format } = this;
    return (
      format.scan && ((files, scan) => this.inTurn(files, scan, (file) => format.scan!(file, this.within(file, scan)!)))
    );
  }

  get forecast(): ((packs: readonly Pack[], scan: Scan) => Promise<Forecast>) | undefined {
    const { format } = this;
    if (!format.forecast) return undefined;
    if (!this.withPath) return (packs, scan) => format.forecast!(packs.flat(), scan);
    return async (packs, scan) => {
      const files = new Map<string, FileSplit[]>();
      for (const split of packs.flat()) files.set(split.path, [...(files.get(split.path) ?? []), split]);
      return totalOf(await mapAtOnce([...files], ([path, splits]) => format.forecast!(splits, scanWithin(path, scan))));
    };
  }

  async locate(files: Pack, ordinal: number, scan?: Scan): Promise<Location | undefined> {
    const found = await locateIn(this.placed(files, scan), ordinal);
    return found && this.withPath ? { ...found, record: [found.path, found.record] } : found;
  }

  async typingOf(packs: readonly Pack[]): Promise<Typing> {
    const typing = (await this.format.typingOf?.(packs.flat())) ?? UNTYPED;
    return this.withPath ? tupleOf(typed("string"), typing) : typing;
  }

  filesOf(packs: readonly unknown[]): string[] {
    return this.format.filesOf(packs);
  }

  preferredHosts(files: Pack): readonly string[] {
    return files.length === 1 ? this.format.preferredHosts(files[0]!) : hostsWithMost(files);
  }

  /** Once the pack has been read from, this names the file that the latest batch or error came from. */
  describe(files: Pack): string {
    const file = files.length === 1 ? files[0] : reached.get(files);
    return file ? this.format.describe(file) : `${files.length} files, ${files[0]!.path} to ${files.at(-1)!.path}`;
  }

  private async *placed(files: Pack, scan: Scan | undefined): AsyncIterable<PlacedBatch> {
    for (const file of files) yield* this.format.placed(file, this.within(file, scan));
  }

  private within({ path }: FileSplit, scan: Scan | undefined): Scan | undefined {
    return scan && this.withPath ? scanWithin(path, scan) : scan;
  }

  private async *inTurn(
    files: Pack,
    scan: Scan | undefined,
    batchesOf: (file: FileSplit) => AsyncIterable<Batch> | Iterable<Batch>,
  ): AsyncIterable<Batch> {
    const fetch = (file: FileSplit) => this.format.withContent(file, this.within(file, scan));
    const ahead = files.slice(0, FILES_AHEAD).map(fetch);
    for (const [at, file] of files.entries()) {
      if (at + FILES_AHEAD < files.length) ahead.push(fetch(files[at + FILES_AHEAD]!));
      reached.set(files, file);
      const batches = batchesOf(await ahead.shift()!);
      yield* this.withPath ? batchesWithPath(file.path, batches) : batches;
    }
  }
}

/** The format for a job's tasks. One that reads whole files packs them itself. */
export const packed = <T>(
  format: InputFormat<T>,
  { withPath }: { readonly withPath?: boolean } = {},
): InputFormat<T> =>
  format instanceof FileRangeFormat ? new PackedFormat(format as RangeFormat<T>, withPath) : format;
