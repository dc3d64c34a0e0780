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
    expect([AFTER[mode], ...(mode === "append" ? [BEFORE] : ["UNFINISHED_OUTPUT", "INPUT_NOT_FOUND"])]).toContain(
      await contentOf(path).catch(({ code }) => code),
    );
    await expect(write("text", path, [0])).rejects.toMatchObject({ code: "OUTPUT_EXISTS" });
    expect(isAlone(table)).toBe(true);
  }
  expect(await outcomesOf(tables)).toEqual(eitherOf(MODES));
});

test("when appends are killed at any step and no janitor is left, the next ones settle that, and land", async () => {
  const tables = await tablesFor(["append"]);
  const prelude = `import { LocalFileSystem, write } from ${STORAGE};
    class Alone extends LocalFileSystem {}
    const save = (path, rows, options) => write("jsonLines", path, rows, { ...options, fileSystem: new Alone() });`;
  expect(await interrupt(tables, "SIGKILL", prelude)).toContain("SIGKILL");
  for (const { path } of tables) expect([BEFORE, AFTER.append]).toContain(await contentOf(path));
  const append = (path, day) =>
    write("jsonLines", path, [{ day, age: "next" }], { mode: "append", partitionBy: "day" });
  await Promise.all(tables.flatMap(({ path }) => [append(path, "4"), append(path, "5")]));
  expect(tables.every(isAlone)).toBe(true);
  expect(await outcomesOf(tables)).toEqual({ append: [BEFORE, AFTER.append].map((rows) => `${rows},4 next,5 next`) });
});

test("an append whose last step fails has landed, and says so, lest it be run again", async () => {
  const [{ path }] = await tablesFor(["append"]);
  class Flaky extends LocalFileSystem {
    async rename(from, to) {
      await super.rename(from, to);
      if (from.endsWith("ready/_SUCCESS")) throw new Error("The reply was lost.");
    }
  }
  const options = { partitionBy: "day", mode: "append", fileSystem: new Flaky() };
  expect(await write("jsonLines", path, NEW, options)).toMatchObject({ rows: 2 });
  expect(await outcomesOf([{ path, mode: "append" }])).toEqual({ append: [AFTER.append] });
});
