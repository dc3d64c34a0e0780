import { isUtf8 } from "node:buffer";
import { HeddleError } from "@heddle/base";
import { badRecord, excerptOf, type Fault } from "./bad-record.js";
import type { InputFile } from "./input-file.js";
import { LineCounter } from "./line-counter.js";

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

/** What the places in a file count. */
export type Unit = "byte" | "row";

/** A bad record. */
export interface Flaw {
  readonly place: number;
  /** It may be empty where places are rows. */
  readonly text: Buffer;
  readonly fault: Fault;
}

/** Where a reader puts the bad records of one split. */
export class Rejects {
  #findings: Findings | undefined;
  #heldBytes = 0;
  #lines: LineCounter | undefined;

  constructor(
    private readonly file: InputFile,
    private readonly start: number,
    private readonly tolerance: Tolerance | undefined,
    private readonly unit: Unit = "byte",
  ) {}

  /** Sets a record aside, or fails the task with it. */
  async add(flaw: Flaw): Promise<void> {
    const { file, tolerance } = this;
    if (flaw.fault.isFatal) throw await this.#refusal(flaw, "");
    if (!tolerance) throw await this.#refusal(flaw, " To set such records aside, pass badRecords: { max, saveTo }.");
    if (!this.#findings) {
      this.#findings = { split: `${this.start} ${file.path}`, count: 0, first: this.#described(flaw), lines: [] };
      tolerance.ledger.add([this.#findings]);
    }
    if (++this.#findings.count > tolerance.max) {
      const more = ` That is more bad records than badRecords.max (${tolerance.max}).`;
      throw await this.#refusal(flaw, more, "TOO_MANY_BAD_RECORDS");
    }
    if (!tolerance.saves) return;
    const saved = await this.#saved(flaw);
    this.#findings.lines.push(saved);
    this.#heldBytes += saved.length;
    if (this.#heldBytes > MOST_HELD_BYTES) {
      const more = " One split has over 64 MiB of bad records to save. Lower splitSize, or leave out saveTo.";
      throw await this.#refusal(flaw, more, "TOO_MANY_BAD_RECORDS");
    }
  }

  async close(): Promise<void> {
    await this.#lines?.close();
  }

  #described({ place, text, fault }: Flaw): string {
    return `${this.file.path}, ${this.unit} ${place}: ${fault.problem}${text.length > 0 ? `: ${excerptOf(text)}` : ""}`;
  }

  async #refusal(flaw: Flaw, more: string, code = flaw.fault.code): Promise<HeddleError> {
    const advice = flaw.fault.advice + more;
    if (this.unit === "row") return new HeddleError(code, `${this.#described(flaw)}. ${advice}`);
    return badRecord(this.file, flaw.place, flaw.text, { ...flaw.fault, code, advice });
  }

  async #saved({ place, text, fault: { column, code, problem } }: Flaw): Promise<string> {
    this.#lines ??= new LineCounter(this.file);
    const where = this.unit === "row" ? { row: place } : { offset: place, line: await this.#lines.lineAt(place) };
    const base64 = isUtf8(text) ? undefined : text.toString("base64");
    return JSON.stringify({
      version: 1,
      path: this.file.path,
      ...where,
      column,
      code,
      problem,
      text: String(text),
      base64,
    });
  }
}
