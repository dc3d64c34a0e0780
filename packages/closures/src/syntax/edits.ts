/** Replaces text[start, end) with something no longer, or inserts at start when the two are equal. */
export interface Edit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** An insertion: its line and column in the unedited text, both from 0, and its length. */
export type Shift = readonly [line: number, column: number, length: number];

export function insert(at: number, text: string): Edit {
  return { start: at, end: at, text };
}

export function replace({ start, end }: { start: number; end: number }, text: string): Edit {
  return { start, end, text };
}

/** Lines stay where they are, and replacements are padded, so only the returned shifts disturb a stack trace. */
export function applyEdits(source: string, edits: readonly Edit[]): { text: string; shifts: Shift[] } {
  const shifts: Shift[] = [];
  let text = "";
  let done = 0;
  let line = 0;
  let lineStart = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    text += source.slice(done, edit.start) + edit.text;
    text += source.slice(edit.start + edit.text.length, edit.end).replace(/[^\n]/g, " ");
    done = edit.end;
    if (edit.start < edit.end) continue;
    for (let at = source.indexOf("\n", lineStart); at >= 0 && at < edit.start; at = source.indexOf("\n", lineStart)) {
      line++;
      lineStart = at + 1;
    }
    shifts.push([line, edit.start - lineStart, edit.text.length]);
  }
  return { text: text + source.slice(done), shifts };
}

/** The column that a position in edited text had before. */
export function unshift(shifts: readonly Shift[], line: number, column: number): number {
  let original = column;
  for (const [shiftLine, at, length] of shifts) {
    if (shiftLine === line && original > at) original = Math.max(at, original - length);
  }
  return original;
}
