import { isUtf8 } from "node:buffer";
import { badRecord, excerptOf, type Fault } from "./bad-record.js";
import type { InputFile } from "./input-file.js";

/** A task holds the bad records that it is to save until it has succeeded. */
export const MOST_HELD_BYTES = 64 * 2 ** 20;

/** The bad records that one reading of a split has met. */
export interface Findings {
  readonly split: string;
  count: number;
  /** The first of them, for messages. */
  first: string;
  /** Each as a line of JSON, if they are to be saved. */
  readonly lines: string[];
  /** A hash of each, where readings may differ in which records are bad. Otherwise all meet them in the same order. */
  readonly ids?: number[];
}

/** What a format needs on an executor to set records aside. */
export interface Tolerance {
  readonly max: number;
  readonly saves: boolean;
  /** Hears of a split's findings at the first. They grow until the split has been read, and count only then. */
  readonly ledger: { add(findings: readonly Findings[]): void };
}

/** Where a reader puts the bad records of one split. */
export class Rejects {
  #findings: Findings | undefined;
  #heldBytes = 0;

  constructor(
    private readonly file: InputFile,
    private readonly start: number,
    private readonly tolerance: Tolerance | undefined,
  ) {}

  /** Sets aside the record at `offset`, or fails the task with it. */
  async add(offset: number, record: Buffer, fault: Fault): Promise<void> {
    const { file, tolerance } = this;
    const refusal = (more: string, code = fault.code) =>
      badRecord(file, offset, record, { ...fault, code, advice: `${fault.advice} ${more}` });
    if (!tolerance) throw await refusal("To set such records aside, pass badRecords: { max, saveTo }.");
    if (!this.#findings) {
      const first = `${file.path}, byte ${offset}: ${fault.problem}: ${excerptOf(record)}`;
      this.#findings = { split: `${this.start} ${file.path}`, count: 0, first, lines: [] };
      tolerance.ledger.add([this.#findings]);
    }
    if (++this.#findings.count > tolerance.max) {
      throw await refusal(`That is more bad records than badRecords.max (${tolerance.max}).`, "TOO_MANY_BAD_RECORDS");
    }
    if (!tolerance.saves) return;
    const { code, problem } = fault;
    const base64 = isUtf8(record) ? undefined : record.toString("base64");
    const line = JSON.stringify({ version: 1, path: file.path, offset, code, problem, text: String(record), base64 });
    this.#findings.lines.push(line);
    this.#heldBytes += line.length;
    if (this.#heldBytes > MOST_HELD_BYTES) {
      const more = "One split has over 64 MiB of bad records to save. Lower splitSize, or leave out saveTo.";
      throw await refusal(more, "TOO_MANY_BAD_RECORDS");
    }
  }
}
