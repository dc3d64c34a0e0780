// Users' text stays text, wherever it is written.

/** What could move a terminal's cursor, break the line or reverse the text after it. */
const UNSAFE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;
const NAMED: Readonly<Record<string, string>> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };
const ENTITIES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

const escaped = (unit: string) => NAMED[unit] ?? `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** One line with nothing left in it that a terminal would obey. */
export const oneLine = (text: string): string => text.replace(UNSAFE, escaped);

/** The same for many lines: line feeds and tabs stay. */
export const plainText = (text: string): string =>
  text.replace(UNSAFE, (unit) => (unit === "\n" || unit === "\t" ? unit : escaped(unit)));

/** Text for a message: in quotes, on one line, and cut where it is long. */
export const quote = (text: string): string =>
  oneLine(JSON.stringify(text.length > 80 ? `${text.slice(0, 77)}...` : text));

/** One word for a POSIX shell. */
export const shellWord = (text: string): string =>
  /^[\w./:@%+=-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;

/** Text for an element or a quoted attribute of HTML or XML. */
export const markup = (text: string): string =>
  text.replace(/[&<>"'\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, (unit) => ENTITIES[unit] ?? `&#${unit.charCodeAt(0)};`);
