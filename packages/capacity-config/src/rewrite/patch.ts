/** From `start` up to `end`, as offsets in a text. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A member of a list or a map, and what becomes of it. */
export interface Item extends Span {
  removed?: boolean;
  /** New members that follow it. */
  added?: string[];
}

const COMMA = /(?:\s|\/\*(?:[^*]|\*(?!\/))*\*\/|(?:#|\/\/).*[\r\n])*,/y;
const REST_OF_LINE = /[ \t]*(?:(?:#|\/\/).*|<!--(?:(?!-->).)*-->[ \t]*)?(?=[\r\n]|$)/y;

/** Changes to parts of a text, which leave all the rest as it is. */
export class Patch {
  readonly eol: string;
  readonly #splices: (Span & { readonly text: string })[] = [];

  constructor(readonly text: string) {
    this.eol = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  }

  replace({ start, end }: Span, text: string): void {
    this.#splices.push({ start, end, text });
  }

  insert(at: number, text: string): void {
    this.replace({ start: at, end: at }, text);
  }

  /** Where a sticky pattern ends, if it matches at `at`. */
  past(pattern: RegExp, at: number): number | undefined {
    pattern.lastIndex = at;
    return pattern.test(this.text) ? pattern.lastIndex : undefined;
  }

  /** The white space that ends at `at`. */
  spaceBefore(at: number): string {
    let start = at;
    while (/\s/.test(this.text.charAt(start - 1))) start--;
    return this.text.slice(start, at);
  }

  /** That of the line which starts with `at`, if one does. */
  indentOf(at: number): string | undefined {
    const space = this.spaceBefore(at);
    const lines = space.split(/[\r\n]/);
    return lines.length > 1 || space.length === at ? lines.at(-1) : undefined;
  }

  /** Removes and adds members, laid out as their neighbours are. `commas` is for all the members of one bracket. */
  editItems(items: readonly Item[], { commas = false } = {}): void {
    const commaOf = (item?: Item) => (commas && item ? this.past(COMMA, item.end) : undefined);
    const last = commaOf(items.at(-1)) ? undefined : items.findLast(({ removed, added }) => !removed || added?.length);
    for (const item of items) {
      const added = [...(item.added ?? [])];
      const comma = commaOf(item);
      const end = comma ?? item.end;
      if (item.removed) {
        const successor = added.shift();
        if (successor === undefined) {
          this.#cut({ start: item.start, end });
          continue;
        }
        this.replace(item, successor);
      }
      const followed = commas && item !== last;
      if (comma && !followed && added.length === 0) this.replace({ start: comma - 1, end: comma }, "");
      if (added.length === 0) continue;
      if (commas && !comma) this.insert(item.end, ",");
      const indent = this.indentOf(item.start);
      const space = this.spaceBefore(item.start);
      const blank = space.split(this.eol).length > 2 ? this.eol : "";
      const gap = indent === undefined ? space : blank + this.eol + indent;
      const members = added.map((member) => gap + member).join(commas ? "," : "");
      this.insert((indent !== undefined && this.past(REST_OF_LINE, end)) || end, members + (followed ? "," : ""));
    }
  }

  /** A line that would be left blank goes too. */
  #cut({ start, end }: Span): void {
    const indent = this.indentOf(start);
    const next = this.past(/[ \t]*(?:\r\n?|\n|$)/y, end);
    if (indent !== undefined && next !== undefined) this.replace({ start: start - indent.length, end: next }, "");
    else this.replace({ start, end: this.past(/[ \t]*/y, end) ?? end }, "");
  }

  toString(): string {
    let [result, at] = ["", 0];
    for (const { start, end, text } of this.#splices.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
      result += this.text.slice(at, start) + text;
      at = Math.max(at, end);
    }
    return result + this.text.slice(at);
  }
}
