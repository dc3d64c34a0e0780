import { GUARD, isDirective, isFormula, isGuarded } from "./guard.js";

/** Every common separator is quoted, since the reader may have to guess which one the file has. */
const NEEDS_QUOTES = /[",;\t|\r\n]|^\s|\s$/;
/** What could make a file's first line pass for UTF-16, or for the start of another format. */
const LOOKS_BINARY = /\p{Cc}|^BZh\d/u;

/**
 * Spells the lines of one file, so that the reader's tolerance drops and changes nothing. The reader uses it too: a file
 * that starts just as this would have written it is taken at its word.
 */
export class LineWriter {
  #isAtTop = true;
  #names: readonly string[] | undefined;

  constructor(
    private readonly separator: string,
    private readonly escapeFormulas: boolean,
    private readonly tally = { guarded: 0 },
  ) {}

  header(names: readonly string[]): string {
    this.#isAtTop = false;
    this.#names = names;
    return this.#topCells(names, true).join(this.separator);
  }

  row(values: readonly string[]): string {
    const names = this.#names;
    if (names && values[0] === names[0] && names.every((name, at) => name === values[at])) return this.#asData(names);
    const cells = this.#isAtTop ? this.#topCells(values, false) : values.map((value) => this.#cell(value, false));
    this.#isAtTop = false;
    const line = cells.join(this.separator);
    // Readers skip a row of nothing but separators.
    return line.length < Math.max(cells.length, 1) ? `""${line}` : line;
  }

  /**
   * A row that equals the header must differ from a repeat of it, in a way that changes no value for other programs:
   * by one more pair of quotes, or, if every cell has them already, by its line end.
   */
  #asData(names: readonly string[]): string {
    const cells = this.#topCells(names, true);
    const bare = cells.findIndex((cell) => !cell.startsWith('"'));
    if (bare >= 0) cells[bare] = this.#cell(names[bare]!, true);
    return cells.join(this.separator) + (bare < 0 ? "\r" : "");
  }

  #topCells(texts: readonly string[], areNames: boolean): string[] {
    return texts.map((text, at) =>
      at === 0 && isDirective(text)
        ? this.#guarded(text)
        : this.#cell(text, LOOKS_BINARY.test(text) || (areNames && text === "")),
    );
  }

  #cell(text: string, mustQuote: boolean): string {
    if (this.escapeFormulas && isFormula(text)) return this.#guarded(text);
    if (!mustQuote && !NEEDS_QUOTES.test(text) && !text.includes(this.separator)) return text;
    return isGuarded(text) ? this.#guarded(text) : quoted(text);
  }

  #guarded(text: string): string {
    this.tally.guarded++;
    return quoted(GUARD + text);
  }
}

const quoted = (text: string) => `"${text.replaceAll('"', '""')}"`;
