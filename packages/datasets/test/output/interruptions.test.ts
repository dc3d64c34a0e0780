import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { connect } from "@heddle/datasets";
import { afterAll, describe, expect, test } from "vitest";
import { LocalFileSystem } from "../../../storage/dist/index.js";
import { folder, until } from "../workspace.js";

const ctx = await connect({ cluster: "inline" });
afterAll(() => ctx.close());

const rows = (age, days) => days.map((day) => ({ day, age }));
const NEW = rows("new", ["2", "3"]);
const read = async (path) => (await ctx.jsonLines(path).collect()).map(({ day, age }) => `${day} ${age}`).join();

/** Sends itself a signal, or calls `process.exit()`, once it has made some number of renames outside its own folder. */
const JOB = `import fs from "node:fs/promises";
  import { syncBuiltinESMExports } from "node:module";
  import { connect } from ${JSON.stringify(new URL("../../dist/index.js", import.meta.url))};
  const [path, mode, signal, step] = process.argv.slice(1);
  const { rename } = fs;
  let steps = 0;
  fs.rename = async (from, to) => {
    await rename(from, to);
    if (from.includes("/attempt-") || ++steps !== Number(step)) return;
    if (signal === "exit") process.exit(3);
    await new Promise((resolve) => setTimeout(resolve, 50, process.kill(process.pid, signal)));
  };
  syncBuiltinESMExports();
  const ctx = await connect(signal === "SIGINT" ? { cluster: "local", executors: 1 } : { cluster: "inline" });
  await ctx.parallelize(${JSON.stringify(NEW)}).saveAsJsonLines(path, { partitionBy: "day", mode });`;

describe.each([
  ["overwriteAll", "2 new,3 new", 2],
  ["overwritePartitions", "1 old,2 new,3 new", 7],
])("%s", (mode, after, steps) => {
  const before = "1 old,2 old";
  /** Calls `use` with a fresh table for each step of the commit, and gives what the tables then hold. */
  async function atEachStep(use: (path: string, step: number, isAlone: () => boolean) => Promise<void>) {
    const original = join(folder(), "table");
    await ctx.parallelize(rows("old", ["1", "2"])).saveAsJsonLines(original, { partitionBy: "day" });
    const outcomes = new Set();
    for (let step = 1; step <= steps; step++) {
      const root = folder();
      const path = join(root, "table");
      cpSync(original, path, { recursive: true });
      await use(path, step, () => `${readdirSync(root)}` === "table");
      expect(readdirSync(path).filter((name) => !name.startsWith("day="))).toEqual(["_SUCCESS"]);
      outcomes.add(await read(path));
    }
    return [...outcomes];
  }

  test.each([["SIGINT", [after]], ["SIGKILL", [before, after]], ...(steps > 2 ? [] : [["exit", [before, after]]])])(
    "%s at each step leaves one whole output, and no hidden copy",
    async (signal, expected) => {
      const outcomes = await atEachStep(async (path, step, isAlone) => {
        const args = ["--input-type=module", "-e", JOB, path, mode, signal, `${step}`];
        expect(await once(spawn(process.execPath, args, { stdio: "inherit" }), "exit")).toContain(
          signal === "exit" ? 3 : signal,
        );
        if (signal === "SIGINT") expect(isAlone()).toBe(true);
        else await until(isAlone);
      });
      expect(outcomes).toEqual(expected);
    },
  );

  test("after the machine is lost at any step, no part of an output is read, and the next save restores one", async () => {
    const outcomes = await atEachStep(async (path, step, isAlone) => {
      class Doomed extends LocalFileSystem {
        steps = 0;
        rename(from, to) {
          return from.includes("/attempt-") || ++this.steps <= step ? super.rename(from, to) : this.remove();
        }
        remove() {
          return Promise.reject(new Error("The power is off."));
        }
      }
      const saving = ctx.parallelize(NEW).saveAsJsonLines(path, { partitionBy: "day", mode, fileSystem: new Doomed() });
      await saving.catch((error) => expect(error.code).toBe("UNFINISHED_OUTPUT"));
      expect([after, "UNFINISHED_OUTPUT", "INPUT_NOT_FOUND"]).toContain(await read(path).catch(({ code }) => code));
      await expect(ctx.range(0, 1).saveAsTextFile(path)).rejects.toMatchObject({ code: "OUTPUT_EXISTS" });
      expect(isAlone()).toBe(true);
    });
    expect(outcomes).toEqual([before, after]);
  });
});
