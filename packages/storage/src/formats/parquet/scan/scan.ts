// Rows as columns: only those that are needed, from the row groups that may matter.
import { nanosOf } from "../../../values/timestamp.js";
import { sliceOf } from "../../../vectors/slice.js";
import type { Columns, Vector } from "../../../vectors/vector.js";
import type { InputFile } from "../../input/input-file.js";
import type { Scan } from "../../input/scan.js";
import { type ReadSettings, unreadable } from "../footer.js";
import { makerOf, type ParquetSplit, type Part, partOf } from "../part.js";
import type { RowGroup } from "../row-group.js";
import { fileMayMatter, groupMayMatter, neededColumns } from "./choice.js";
import { GroupReader, Memory, type Piece, type WantedColumn } from "./group-reader.js";

/** A batch may be turned into records, so that of a wide file has few rows. */
const BATCH_VALUES = 2 ** 18;
const MOST_ROWS = 2 ** 16;

/** That of a scan which has ended. Until it is collected, using it again spares the process as much new memory. */
let spare: WeakRef<Memory> | undefined;

/** The rows of a group of which no column is read. */
function counted(group: RowGroup): Piece {
  if ((group.chunk(0)?.count ?? group.rows) < group.rows) throw new Error("a row group has more rows than values");
  return { length: group.rows, vectors: [] };
}

function repeated(make: () => unknown, length: number): Vector {
  const value = make();
  if (typeof value !== "object" || value === null) return { kind: "constant", value };
  if (value instanceof Date && nanosOf(value) === 0)
    return { kind: "date", values: new Float64Array(length).fill(value.getTime()) };
  return { kind: "values", values: Array.from({ length }, make), isPlain: true };
}

/**
 * Gives the batches of some row groups. It is no generator, since V8 takes longer to optimise one of this size than a
 * scan of millions of rows takes.
 */
export class Scanner implements AsyncIterableIterator<Columns> {
  /** How many of the file's rows come before the latest batch. */
  rowsBefore = 0;
  #nextRow = 0;
  readonly #columns: readonly WantedColumn[];
  /** For each name, unless it is stored. */
  readonly #constants: readonly ((() => unknown) | undefined)[];
  readonly #batchRows: number;
  #memory: Memory | undefined;
  #groupsSeen = 0;
  #reader: GroupReader | undefined;
  #piece: Columns = { length: 0, vector: { kind: "constant", value: null } };
  #given = 0;

  constructor(
    private readonly file: InputFile,
    readonly part: Part,
    private readonly names: readonly string[],
    private readonly mayMatter: (group: RowGroup) => boolean,
  ) {
    const { stored, types } = part;
    this.#columns = names.flatMap((name) => (stored.has(name) ? { ...stored.get(name)!, type: types.get(name)! } : []));
    this.#constants = names.map((name) => (stored.has(name) ? undefined : makerOf(part, name)));
    this.#batchRows = Math.min(Math.ceil(BATCH_VALUES / names.length), MOST_ROWS);
  }

  [Symbol.asyncIterator](): this {
    return this;
  }

  async next(): Promise<IteratorResult<Columns>> {
    try {
      while (this.#given === this.#piece.length) {
        const piece = await (this.#reader?.next() ?? this.#nextGroup());
        if (!piece) return { done: true, value: undefined };
        this.#begin(piece);
      }
    } catch (cause) {
      throw unreadable(this.file, cause);
    }
    return { done: false, value: this.#nextBatch() };
  }

  /** The first piece of the next row group that may matter. */
  async #nextGroup(): Promise<Piece | undefined> {
    while (this.#groupsSeen < this.part.groups.length) {
      const group = this.part.groups[this.#groupsSeen++]!;
      if (!this.mayMatter(group)) continue;
      this.#nextRow = group.rowsBefore;
      if (this.#columns.length === 0) return counted(group);
      if (!this.#memory) [this.#memory, spare] = [spare?.deref() ?? new Memory(), undefined];
      this.#reader = await GroupReader.open(this.file, group, this.#columns, this.#memory);
      return this.#reader.next();
    }
    // Whoever stops a scan early may still be looking at its last batch, so only its end gives the memory away.
    if (this.#memory) spare = new WeakRef(this.#memory);
    this.#memory = undefined;
    return undefined;
  }

  #begin({ length, vectors }: Piece): void {
    let next = 0;
    const fields = this.#constants.map((make) => (make ? repeated(make, length) : vectors[next++]!));
    this.#piece = { length, vector: { kind: "object", names: this.names, fields } };
    this.#given = 0;
  }

  #nextBatch(): Columns {
    const [start, { length, vector }] = [this.#given, this.#piece];
    this.#given = Math.min(start + this.#batchRows, length);
    this.rowsBefore = this.#nextRow;
    this.#nextRow += this.#given - start;
    if (length <= this.#batchRows) return this.#piece;
    return { length: this.#given - start, vector: sliceOf(vector, start, this.#given) };
  }
}

/** Undefined if the file makes no difference. */
export async function scanRowGroups(
  file: InputFile,
  split: ParquetSplit,
  settings: ReadSettings,
  scan: Scan,
): Promise<Scanner | undefined> {
  if (!fileMayMatter(split, settings, scan)) return undefined;
  const part = await partOf(file, split, settings);
  return new Scanner(file, part, neededColumns(part, scan), (group) => groupMayMatter(part, group, settings, scan));
}
