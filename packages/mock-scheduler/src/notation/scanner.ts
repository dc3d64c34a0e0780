import { quote } from "@heddle/base";
import type { Resource } from "@heddle/resources";
import type { MockSchedulerError } from "../error.js";
import { loneAmount } from "../scenario/builders.js";
import { LIMITS } from "../scenario/limits.js";
import type { Reading } from "../scenario/reading.js";
import { errorAt, type Spot } from "../scenario/source.js";

const SPACES = /[^\S\r\n]*/y;
const WHITESPACE = /\s*/y;
const WORD = /[^\s;=,:()[\]{}]*/y;
const NAME = /[^\s;=,()[\]{}]*/y;

/** Reads one of a scenario's four strings from left to right. Spaces may stand around any token. */
export class Scanner {
  #offset = 0;

  constructor(
    private readonly part: string,
    private readonly text: string,
    readonly reading: Reading,
  ) {
    if (text.length > LIMITS.characters) reading.tooMany(`characters in ${part}`, LIMITS.characters);
  }

  /** Where the next token on this line starts. */
  spot(): Spot {
    this.match(SPACES);
    return { part: this.part, text: this.text, offset: this.#offset };
  }

  /** Consumes what the sticky `pattern` matches here. */
  match(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.#offset;
    const found = pattern.exec(this.text)?.[0];
    this.#offset += found?.length ?? 0;
    return found;
  }

  /** Where a line break cannot end an entry, it is a space like any other. */
  skipLines(): void {
    this.match(WHITESPACE);
  }

  /** Consumes `token` if it comes next, on this line or a later one. */
  take(token: string): boolean {
    const start = this.#offset;
    this.skipLines();
    const found = this.text.startsWith(token, this.#offset);
    this.#offset = found ? this.#offset + token.length : start;
    return found;
  }

  expect(token: string, purpose: string): void {
    if (!this.take(token)) throw this.unexpected(`"${token}" ${purpose}`);
  }

  error(spot: Spot, message: string): MockSchedulerError {
    return errorAt(spot, "INVALID_NOTATION", message);
  }

  unexpected(wanted: string): MockSchedulerError {
    const spot = this.spot();
    const next = this.match(WORD) || this.text[spot.offset];
    const found = next === undefined ? "the end" : /[\r\n]/.test(next) ? "the end of the line" : quote(next);
    return this.error(spot, `Expected ${wanted}, but found ${found}.`);
  }

  /** Empty if there is none, as for the default partition. */
  optionalName(): string {
    this.match(SPACES);
    return this.match(NAME) ?? "";
  }

  name(what: string): string {
    const name = this.optionalName();
    if (name === "") throw this.unexpected(what);
    return name;
  }

  integer(what: string, least = 0, most: number = LIMITS.amount): number {
    const spot = this.spot();
    const word = this.match(WORD);
    if (!word) throw this.unexpected(what);
    const value = /^[+-]?\d+$/.test(word) ? Number(word) + 0 : Number.NaN;
    if (value >= least && value <= most) return value;
    throw this.error(spot, `Expected ${what}, a whole number from ${least} to ${most}, but found ${quote(word)}.`);
  }

  boolean(what: string): boolean {
    const spot = this.spot();
    const word = this.name(`true or false for ${what}`);
    if (!/^(true|false)$/i.test(word)) this.reading.note(`${quote(word)} is read as false, as Hadoop does.`, spot);
    return word.toLowerCase() === "true";
  }

  resource(what: string): Resource {
    const { kinds } = this.reading;
    const memory = this.integer(what);
    const others: [string, number][] = [];
    while (this.match(/[^\S\r\n]*:/y)) {
      const kind = kinds[others.length + 1];
      if (kind === undefined) {
        const message = `There are only ${kinds.length} kinds of resource. Name the others in resourceTypes.`;
        throw this.error(this.spot(), message);
      }
      others.push([kind, this.integer(`an amount of ${kind}`)]);
    }
    if (others.length === 0) return loneAmount(memory);
    return { "memory-mb": memory, vcores: 0, ...Object.fromEntries(others) };
  }

  expectEnd(): void {
    this.skipLines();
    if (this.#offset < this.text.length) throw this.unexpected("nothing more");
  }

  /** Reads every entry. Each ends at a semicolon or the end of its line, and empty ones are passed over. */
  entries<Entry>(noun: string, most: number, entry: () => Entry): Entry[] {
    const entries: Entry[] = [];
    for (this.match(/[\s;]*/y); this.#offset < this.text.length; this.match(/[\s;]*/y)) {
      if (entries.length === most) this.reading.tooMany(`${noun}s`, most, this.spot());
      entries.push(entry());
      if (this.match(/[^\S\r\n]*(?:[;\r\n]|$)/y) === undefined) throw this.unexpected(`";" after the ${noun}`);
    }
    return entries;
  }
}
