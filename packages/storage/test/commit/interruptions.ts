import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { read, write } from "../../dist/index.js";
import { folder, upTo } from "../workspace.js";

const rows = (age, days) => days.map((day) => ({ day, age }));
export const NEW = rows("new", ["2", "3"]);
export const BEFORE = "1 old,2 old";
export const AFTER = {
  overwriteAll: "2 new,3 new",
  overwritePartitions: "1 old,2 new,3 new",
  append: "1 old,2 old,2 new,3 new",
};
/** How many renames a commit makes outside its own folder. */
const STEPS = { overwriteAll: 2, overwritePartitions: 7, append: 6 };
export const MODES = Object.keys(STEPS);

export const contentOf = async (path) =>
  (await read("jsonLines", path).toArray()).map(({ day, age }) => `${day} ${age}`).join();

/** A table for each step of the commit of each mode. */
export const tablesFor = (modes) =>
  Promise.all(
    modes.flatMap((mode) =>
      upTo(STEPS[mode]).map(async (before) => {
        const root = folder();
        const path = join(root, "table");
        await write("jsonLines", path, rows("old", ["1", "2"]), { partitionBy: "day" });
        return { root, path, mode, step: before + 1 };
      }),
    ),
  );

export const isAlone = ({ root }) => `${readdirSync(root)}` === "table";

/** The different things that each mode's tables hold, which must be whole. */
export async function outcomesOf(tables) {
  const outcomes = {};
  for (const { path, mode } of tables) {
    expect(readdirSync(path).filter((name) => !name.startsWith("day="))).toEqual(["_SUCCESS"]);
    outcomes[mode] = [...new Set([...(outcomes[mode] ?? []), await contentOf(path)])];
  }
  return outcomes;
}

/**
 * Saves to all the tables in one process, with the `save(path, records, options)` that `prelude` defines. Each commit is
 * held after its table's step. Once all are, the process sends itself a signal or calls `process.exit(3)`, and they go on.
 */
export function interrupt(tables, signal, prelude) {
  const script = `import fs from "node:fs/promises";
    import { syncBuiltinESMExports } from "node:module";
    const tables = ${JSON.stringify(tables)};
    const { rename } = fs;
    let [left, allHeld] = [tables.length];
    const released = new Promise((resolve) => (allHeld = resolve)).then(() => {
      if (${signal === "exit"}) process.exit(3);
      return new Promise((resolve) => setTimeout(resolve, 50, process.kill(process.pid, "${signal}")));
    });
    fs.rename = async (from, to) => {
      const table = tables.find(({ root }) => from.includes(root));
      const ahead = !table || from.includes("/attempt-") ? Infinity : --table.step;
      if (ahead < 0) await released;
      await rename(from, to);
      if (ahead !== 0) return;
      if (--left === 0) allHeld();
      await released;
    };
    syncBuiltinESMExports();
    ${prelude}
    await Promise.all(tables.map(({ path, mode }) => save(path, ${JSON.stringify(NEW)}, { partitionBy: "day", mode })));`;
  return once(spawn(process.execPath, ["--input-type=module", "-e", script], { stdio: "inherit" }), "exit");
}
