import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { describeDelta, read, write } from "../../../dist/index.js";
import { folder } from "../../workspace.js";
import { dropCommitsBelow, refuses, rowsOf, sorted } from "./tables.js";

const GOLDEN = fileURLToPath(new URL("../../../../../../shared/conformance/delta/", import.meta.url));
const isPresent = existsSync(GOLDEN);

/** The README's table gives each one's count of rows at every version. */
function countsIn(text) {
  const [, from, to] = /^(\d+), one fewer each, to (\d+)$/.exec(text) ?? [];
  return from ? Array.from({ length: from - to + 1 }, (_, at) => from - at) : text.split(" ").map(Number);
}
const TABLES = isPresent
  ? Array.from(
      readFileSync(join(GOLDEN, "README.md"), "utf8").matchAll(/^\| `(.+?)` \| (.+?) \|/gm),
      ([, name, counts]) => ({
        name,
        counts: countsIn(counts),
      }),
    )
  : [{}];

function copyOf(name) {
  const table = join(folder(), "table");
  cpSync(join(GOLDEN, name, "delta"), table, { recursive: true });
  return table;
}

async function expectedOf(name) {
  const files = readdirSync(join(GOLDEN, name, "expected")).filter((file) => file.endsWith(".parquet"));
  const paths = files.map((file) => join(GOLDEN, name, "expected", file));
  return sorted(await read("parquet", paths).toArray());
}

describe.skipIf(!isPresent).each(TABLES)("Spark's table $name", ({ name, counts }) => {
  test("has its rows, and the right number at each version", async () => {
    const table = join(GOLDEN, name, "delta");
    expect(sorted(await rowsOf(table))).toEqual(await expectedOf(name));
    expect((await describeDelta(table)).version).toBe(counts.length - 1);
    for (const [version, count] of counts.entries()) {
      if (Number.isNaN(count)) await refuses(rowsOf(table, { version }), "READ_FAILED", /vacuumed or damaged/);
      else expect(await rowsOf(table, { version }), `version ${version}`).toHaveLength(count);
    }
  });

  test("has them from its checkpoint alone, with or without the hint", async () => {
    const table = copyOf(name);
    const names = readdirSync(join(table, "_delta_log")).filter((each) => each.includes(".checkpoint."));
    dropCommitsBelow(table, Math.max(-1, ...names.map((each) => Number.parseInt(each, 10))) + 1);
    expect(sorted(await rowsOf(table))).toEqual(await expectedOf(name));
    rmSync(join(table, "_delta_log/_last_checkpoint"), { force: true });
    expect(sorted(await rowsOf(table))).toEqual(await expectedOf(name));
  });

  test("takes its own rows again, and keeps them all in a checkpoint of Heddle's", async () => {
    const [table, once] = [copyOf(name), await expectedOf(name)];
    let { version } = await write("delta", table, read("delta", table), { mode: "append" });
    do ({ version } = await write("delta", table, [], { mode: "append", txn: { appId: "filler", version } }));
    while (version % 10 !== 0);
    dropCommitsBelow(table, version + 1);
    expect(sorted(await rowsOf(table))).toEqual([...once, ...once].sort());
  });
});
