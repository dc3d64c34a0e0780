import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { randomFrom } from "../../chaos/random.js";
import { folder, upTo } from "../../packages/datasets/test/workspace.js";
import { deltaHistory, read, write } from "../../packages/storage/dist/index.js";
import { startDeltaRs } from "./delta-rs.js";

const WRITER = fileURLToPath(new URL("writer.mjs", import.meta.url));
const { DELTA_BATCHES = "3" } = process.env;
const [WRITERS, BATCHES, ROWS] = [8, Number(DELTA_BATCHES), 3];
const SCHEMA = { writer: "string", batch: "int32", row: "int32" };

const rowsOf = (writer, batch) => upTo(ROWS).map((row) => ({ writer, batch, row }));
const canonical = (rows) => rows.map(({ writer, batch, row }) => `${writer} ${batch} ${row}`).sort();

/** Runs a writer until it has done all its batches, and gives how often it was killed on the way. */
async function runWriter(path, name, isKilled) {
  const random = randomFrom(1, name);
  for (let kills = 0; ; kills++) {
    const child = spawn(process.execPath, [WRITER, path, name, `${BATCHES}`, `${ROWS}`]);
    onTestFinished(() => void child.kill("SIGKILL"));
    let errors = "";
    child.stderr.on("data", (chunk) => (errors += chunk));
    // Once it has committed a batch, so that each run gains ground, and at any point of the next.
    if (isKilled) child.stdout.once("data", () => setTimeout(() => child.kill("SIGKILL"), random.between(0, 60)));
    const [code, signal] = await once(child, "close");
    if (signal === "SIGKILL") continue;
    expect({ code, errors }).toEqual({ code: 0, errors: "" });
    return kills;
  }
}

/** delta-rs cannot reach every store. Where it can, it is a rival writer too, and elsewhere it reads a copy. */
export function writersContract({ place, tree }, { hasDeltaRs = true } = {}) {
  test("eight writers append to a Delta table, and though half are killed again and again, nothing is lost or repeated", async () => {
    const root = await place();
    const path = `${root}/table`;
    const deltaRs = startDeltaRs();
    onTestFinished(deltaRs.stop);
    const names = upTo(WRITERS).map((n) => `writer-${n}`);

    async function rival() {
      // The writers race to create the table. delta-rs would not join one that another had just created.
      await vi.waitFor(() => deltaRs.ask("version", path), { timeout: 60_000, interval: 20 });
      for (const batch of upTo(BATCHES))
        await deltaRs.ask("write", path, { schema: SCHEMA, rows: rowsOf("delta-rs", batch), mode: "append" });
    }
    const [kills] = await Promise.all([
      Promise.all(names.map((name, at) => runWriter(path, name, at % 2 === 0))),
      hasDeltaRs && rival(),
    ]);
    expect(Math.max(...kills)).toBeGreaterThan(0);

    const writers = hasDeltaRs ? [...names, "delta-rs"] : names;
    const expected = canonical(writers.flatMap((name) => upTo(BATCHES).flatMap((batch) => rowsOf(name, batch))));
    expect(canonical(await read("delta", path).toArray())).toEqual(expected);
    expect(await deltaHistory(path)).toHaveLength(writers.length * BATCHES);

    // Even a save with nothing to do clears away what the killed ones had staged.
    await write("delta", path, [], { mode: "append", txn: { appId: names[0], version: 0 } });
    const files = await tree(root);
    expect(Object.keys(files).filter((name) => !/^table\/(_delta_log\/|part-[^/]*\.parquet$)/.test(name))).toEqual([]);

    const reachable = hasDeltaRs ? path : join(copyOf(files), "table");
    expect(canonical(await deltaRs.read(reachable))).toEqual(expected);
    for (const appId of names) expect(await deltaRs.ask("txn", reachable, { appId })).toBe(BATCHES - 1);
  });
}

function copyOf(files) {
  const root = folder();
  for (const [name, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), bytes);
  }
  return root;
}
