import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { contentsOf, folder, upTo } from "../workspace.js";

export function workspace(name, content) {
  const home = folder();
  writeFileSync(join(home, name), content);
  return { home, path: join(home, name), saveTo: join(home, "bad") };
}

export const savedIn = (directory) =>
  Object.values(contentsOf(directory))
    .flatMap((text) => text.trimEnd().split("\n"))
    .map((line) => JSON.parse(line))
    .sort((a, b) => a.offset - b.offset);

/** A hundred lines, of which every tenth is bad. */
export const LINES = upTo(100).map((n) => (n % 10 === 5 ? `{oops ${n}` : String(n)));
export const BAD = LINES.filter((line) => line.startsWith("{"));
