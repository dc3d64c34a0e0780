import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { folder } from "../workspace.js";

export const filesIn = (path) =>
  readdirSync(path, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

/** A folder with `input/` and `kept/`, a log of calls, and what has been said on standard error. */
export function site(files = {}) {
  const home = folder();
  const [directory, log] = [join(home, "kept"), join(home, "calls")];
  const write = (name, content) => writeFileSync(join(home, name), content);
  for (const [name, content] of Object.entries(files)) write(name, content);
  const lines: string[] = [];
  const spy = vi.spyOn(process.stderr, "write").mockImplementation((text) => Boolean(lines.push(String(text))));
  onTestFinished(() => spy.mockRestore());
  return {
    home,
    directory,
    write,
    /** Returns its argument. */
    note: (value) => {
      appendFileSync(log, `${value}\n`);
      return value;
    },
    /** Those since it was last asked, sorted. */
    calls() {
      const calls = existsSync(log) ? readFileSync(log, "utf8").split("\n").slice(0, -1) : [];
      rmSync(log, { force: true });
      return calls.sort();
    },
    said: () => lines.splice(0).join("").replaceAll(`${home}/`, "").replaceAll("heddle: ", "").trim(),
    entries: () => filesIn(directory).filter((path) => !path.includes("memo-runs")),
  };
}

export const linesOf = (prefix, count) => Array.from({ length: count }, (_, at) => `${prefix}${at}\n`).join("");
