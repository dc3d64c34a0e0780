import { oneLine } from "@heddle/base";
import { MockSchedulerError, type Position } from "../error.js";

/** A place in a text. Its line and column are worked out only for a message. */
export interface Spot {
  readonly part: string;
  readonly text: string;
  readonly offset: number;
}

const CONTEXT = 40;

function positionOf({ part, text, offset }: Spot): Position {
  const lines = text.slice(0, offset).split(/\r\n|\r|\n/);
  return { part, line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
}

export function describe(spot: Spot): string {
  const { part, line, column } = positionOf(spot);
  return `${part}, ${/[\r\n]/.test(spot.text) ? `line ${line}, ` : ""}column ${column}`;
}

/** An error that shows the text around `spot`, with a caret under it. Typed input has no spot. */
export function errorAt(spot: Spot | undefined, code: MockSchedulerError["code"], message: string): MockSchedulerError {
  if (!spot) return new MockSchedulerError(code, message);
  const position = positionOf(spot);
  const before = spot.text.slice(spot.offset - Math.min(position.column - 1, CONTEXT), spot.offset);
  const [after = ""] = spot.text.slice(spot.offset, spot.offset + CONTEXT).split(/[\r\n]/);
  const shown = (text: string) => oneLine(text.replaceAll("\t", " "));
  const excerpt = `  ${shown(before + after)}\n  ${" ".repeat(shown(before).length)}^`;
  return new MockSchedulerError(code, `${describe(spot)}: ${message}\n${excerpt}`, position);
}
