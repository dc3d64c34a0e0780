// Runs generated code. For a profile, the name of its script says which of the user's lines each of its own stands for.
import { compileFunction } from "node:vm";

const SCHEME = "heddle:generated?";

/** What the code for one of the user's functions consists of. */
export interface Stretch {
  readonly position: string;
  /** Counted from 1. */
  readonly lines: number[];
  /** The functions that those lines call. A method's name starts with a dot. */
  readonly calls: string[];
}

function stretchesIn(source: string, positions: readonly (string | undefined)[]): Stretch[] {
  const stretches = new Map<string, Stretch>();
  for (const [at, line] of source.split("\n").entries()) {
    const position = positions[at];
    if (position === undefined) continue;
    const stretch = stretches.get(position) ?? { position, lines: [], calls: [] };
    stretches.set(position, stretch);
    stretch.lines.push(at + 1);
    for (const [name] of line.matchAll(/\.?[\w$]+(?=\()/g)) if (!stretch.calls.includes(name)) stretch.calls.push(name);
  }
  return [...stretches.values()];
}

/** What `source` returns, when it runs with these variables. `positions` has the user's FILE:LINE:COLUMN for each line. */
export function generate<T>(source: string, variables: object, positions: readonly (string | undefined)[]): T {
  const stretches = positions.some(Boolean) ? stretchesIn(source, positions) : [];
  const filename = SCHEME + Buffer.from(JSON.stringify(stretches)).toString("base64url");
  return compileFunction(source, Object.keys(variables), { filename })(...Object.values(variables));
}

/** Undefined for a script that was not generated. */
export const stretchesOf = (url: string): Stretch[] | undefined =>
  url.startsWith(SCHEME) ? JSON.parse(Buffer.from(url.slice(SCHEME.length), "base64url").toString()) : undefined;
