import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test, vi } from "vitest";
import { LocalFileSystem, write } from "../../dist/index.js";
import { folder } from "../workspace.js";
import { AFTER, BEFORE, contentOf, interrupt, isAlone, MODES, NEW, outcomesOf, tablesFor } from "./interruptions.js";

const STORAGE = JSON.stringify(new URL("../../dist/index.js", import.meta.url));
const eitherOf = (modes) => Object.fromEntries(modes.map((mode) => [mode, [BEFORE, AFTER[mode]]]));
const settled = (tables) => vi.waitUntil(() => tables.every(isAlone), { timeout: 45_000, interval: 20 });

test("SIGKILL at each step leaves one whole output, and no hidden copy", async () => {
  const tables = await tablesFor(MODES);
  const prelude = `import { write } from ${STORAGE};
    const save = (...call) => write("jsonLines", ...call);`;
  expect(await interrupt(tables, "SIGKILL", prelude)).toContain("SIGKILL");
  await settled(tables);
  expect(await outcomesOf(tables)).toEqual(eitherOf(MODES));
});

test("so does exiting, in a store of the user's own that has a recipe", async () => {
  const [tables, module] = [await tablesFor(["overwriteAll"]), join(folder(), "store.mjs")];
  writeFileSync(
    module,
    `import { LocalFileSystem } from ${STORAGE};
    export class Own extends LocalFileSystem {
      constructor({ password }) { if (password !== "sesame") throw new Error("Shut"); super(); }
      recipe() { return { module: import.meta.url, name: "Own", options: { password: "sesame" } }; }
    }`,
  );
  const prelude = `import { write } from ${STORAGE};
    import { Own } from "${pathToFileURL(module)}";
    const save = (path, rows, options) => write("jsonLines", path, rows, { ...options, fileSystem: new Own({ password: "sesame" }) });`;
  expect(await interrupt(tables, "exit", prelude)).toContain(3);
  await settled(tables);
  expect(await outcomesOf(tables)).toEqual(eitherOf(["overwriteAll"]));
});

test("after the machine is lost at any step, no part of an output is read, and the next save restores one", async () => {
  const tables = await tablesFor(MODES);
  for (const table of tables) {
    const { path, mode, step } = table;
    class Doomed extends LocalFileSystem {
      steps = 0;
      rename(from, to) {
        return from.includes("/attempt-") || ++this.steps <= step ? super.rename(from, to) : this.remove();
      }
      remove() {
        return Promise.reject(new Error("The power is off."));
      }
    }
    const saving = write("jsonLines", path, NEW, { partitionBy: "day", mode, fileSystem: new Doomed() });
    await saving.catch((error) => expect(error.code).toBe("UNFINISHED_OUTPUT"));
    expect([AFTER[mode], "UNFINISHED_OUTPUT", "INPUT_NOT_FOUND"]).toContain(
      await contentOf(path).catch(({ code }) => code),
    );
    await expect(write("text", path, [0])).rejects.toMatchObject({ code: "OUTPUT_EXISTS" });
    expect(isAlone(table)).toBe(true);
  }
  expect(await outcomesOf(tables)).toEqual(eitherOf(MODES));
});
