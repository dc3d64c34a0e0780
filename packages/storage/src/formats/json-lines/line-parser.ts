import { isAscii, isUtf8 } from "node:buffer";
import { reasonOf } from "../../messages.js";
import { type LargeIntegers, parseJson } from "../../values/json.js";
import { type Fault, NOT_UTF8 } from "../input/bad-record.js";
import { lineEnds } from "../input/terminators.js";
import { type AddLines, compileLines } from "./line-compiler.js";
import { ShapeLearner } from "./shape.js";

/** New code starts slow, so it is made only when this share of a block's lines has missed the old, and not often. */
const TOLERATED_MISSES = 1 / 32;
const MOST_COMPILATIONS = 6;
/** While most lines miss, trying only wastes time. It is tried again after this many blocks. */
const RESTING_BLOCKS = 32;

/** The lines of a block that are not blank. A bad line's value is undefined, and its index is in `faults`. */
export interface ParsedLines {
  readonly values: unknown[];
  readonly starts: number[];
  readonly faults: Map<number, Fault>;
}

/** Parses blocks of lines exactly as `parseJson` would, and gets faster as it learns their shape. */
export class LineParser {
  readonly #learner = new ShapeLearner();
  #addLines: AddLines | undefined;
  #compilations = 0;
  #resting = 0;

  constructor(private readonly largeIntegers: LargeIntegers = "bigint") {}

  parse(bytes: Buffer): ParsedLines {
    const lines: ParsedLines = { values: [], starts: [], faults: new Map() };
    const { values, starts, faults } = lines;
    const text = bytes.toString("latin1");
    const ascii = isAscii(bytes);
    const wellEncoded = ascii || isUtf8(bytes);
    const addLines = wellEncoded && --this.#resting < 0 ? this.#addLines : undefined;
    const stop = lineEnds.lastEnd(bytes, bytes.length);
    const next = (character: string, from: number) => Math.min(text.indexOf(character, from) >>> 0, text.length);
    const missed: unknown[] = [];
    for (let at = 0, cr = -1, lf = -1; at < bytes.length; ) {
      at = addLines?.(bytes, text, at, stop, values, starts) ?? at;
      if (cr < at) cr = next("\r", at);
      if (lf < at) lf = next("\n", at);
      const end = Math.min(cr, lf);
      // Trimming also drops the byte order marks that joining files leaves in mid-file.
      const line = (ascii ? text.slice(at, end) : bytes.toString(undefined, at, end)).trim();
      if (line !== "") {
        let value: unknown;
        try {
          if (wellEncoded || isUtf8(bytes.subarray(at, end))) value = parseJson(line, this.largeIntegers);
          else faults.set(values.length, NOT_UTF8);
        } catch (error) {
          faults.set(values.length, notJson(error));
        }
        missed.push(value);
        values.push(value);
        starts.push(at);
      }
      at = end + 1;
    }
    if (wellEncoded && this.#resting < 0) this.#adapt(missed, values.length);
    return lines;
  }

  #adapt(missed: readonly unknown[], lines: number): void {
    if (missed.length <= lines * TOLERATED_MISSES) return;
    const known = this.#learner.size;
    if (this.#compilations < MOST_COMPILATIONS) for (const value of missed) this.#learner.learn(value);
    if (this.#learner.size > known) {
      this.#addLines = compileLines(this.#learner.root, this.largeIntegers);
      this.#compilations++;
    } else if (missed.length > lines / 2) {
      this.#resting = RESTING_BLOCKS;
    }
  }
}

export const notJson = (error: unknown): Fault => ({
  code: "MALFORMED_JSON",
  problem: `this line is not JSON (${reasonOf(error)})`,
  advice: 'Each line must hold one whole value; `jq -c ".[]"` turns a JSON array into such lines.',
});
