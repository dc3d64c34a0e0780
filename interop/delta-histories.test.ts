import { cpSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { randomFrom } from "../chaos/random.js";
import { connect } from "../packages/datasets/dist/index.js";
import { folder, upTo } from "../packages/datasets/test/workspace.js";
import { describeDelta, read, write } from "../packages/storage/dist/index.js";
import { ORDERED, someValue } from "./delta/columns.js";
import { startDeltaRs } from "./delta/delta-rs.js";
import { functionFilter, sqlFilter } from "./delta/filters.js";
import { checkpointsOf, History } from "./delta/history.js";
import { textOf } from "./delta/wire.js";

/** `DELTA_SEEDS=100-299` plays other histories. */
const { DELTA_SEEDS = "1-8" } = process.env;
const [FIRST, LAST = FIRST] = DELTA_SEEDS.split("-").map(Number);
const STEPS = 12;

const deltaRs = startDeltaRs();
const ctx = await connect({ cluster: "inline" });
afterAll(() => Promise.all([ctx.close(), deltaRs.stop()]));

/** delta-rs moves a table's columns about when it adds one. */
const byName = (row) => Object.fromEntries(Object.entries(row).sort(([a], [b]) => a.localeCompare(b)));
const canonical = (rows) => rows.toSorted((a, b) => a.id - b.id).map((row) => textOf(byName(row)));
const idsOf = (rows) => rows.map(({ id }) => id).sort((a, b) => a - b);

async function expectRows(path, version, { rows }, story) {
  expect(canonical(await deltaRs.read(path, { version })), `delta-rs, ${story}`).toEqual(canonical(rows));
  expect(canonical(await ctx.delta(path, { version }).collect()), `Heddle, ${story}`).toEqual(canonical(rows));
}

/** A bound is mostly a value of the table, since those are what the statistics hold. */
async function expectFiltered(random, path, version, { schema, rows }, story) {
  const table = ctx.delta(path, { version });
  expect(await table.count(), story).toBe(rows.length);
  for (const [name, type] of Object.entries(schema).filter(([, each]) => ORDERED.includes(each))) {
    const bound = random.pick([someValue(random, type), ...rows.slice(-4).map((row) => row[name])]);
    const keeps = functionFilter(random, name, bound);
    const about = `${name} of ${type}, with ${textOf(bound)}, ${story}`;
    expect(idsOf(await table.filter(keeps).collect()), `Heddle, ${keeps}, ${about}`).toEqual(idsOf(rows.filter(keeps)));
    const sql = sqlFilter(random, name, type, bound);
    const kept = await deltaRs.read(path, { version, where: sql.where });
    expect(idsOf(kept), `delta-rs, ${sql.where}, ${about}`).toEqual(idsOf(rows.filter(sql.keeps)));
  }
}

/** A copy of the table whose log has nothing to say but in one checkpoint. */
function fromCheckpoint(path, version) {
  const copy = join(folder(), "copy");
  const [log, stem] = [join(copy, "_delta_log"), String(version).padStart(20, "0")];
  cpSync(path, copy, { recursive: true });
  for (const name of readdirSync(log)) if (name !== `${stem}.checkpoint.parquet`) rmSync(join(log, name));
  writeFileSync(join(log, `${stem}.json`), '{"commitInfo":{}}\n');
  return copy;
}

test.each(upTo(LAST - FIRST + 1).map((n) => FIRST + n))("Heddle and delta-rs agree on history %i", async (seed) => {
  const [path, random] = [join(folder(), "table"), randomFrom(seed, "filters")];
  const history = new History(path, randomFrom(seed, "history"), ctx, deltaRs);
  const { versions, partitionBy } = history;
  const story = (version) =>
    `after ${versions
      .slice(0, version + 1)
      .map(({ step }, at) => `${at}: ${step}`)
      .join(", ")}`;

  let checked = 0;
  await history.begin();
  for (let step = 0; step <= STEPS; step++) {
    if (step > 0) await history.step();
    for (; checked < versions.length; checked++) {
      await expectRows(path, step > 0 ? undefined : checked, versions[checked], story(checked));
      await expectFiltered(random, path, checked, versions[checked], story(checked));
    }
  }

  for (let version = history.oldest; version < versions.length; version++) {
    await expectRows(path, version, versions[version], `going back to ${story(version)}`);
    if (!versions.slice(version + 1).every(({ step }) => / (append|txn)$/.test(step))) continue;
    const appended = history.latest.rows.slice(versions[version].rows.length);
    expect(canonical(await read("delta", path, { since: version }).toArray())).toEqual(canonical(appended));
  }

  // Heddle writes no checkpoint for a table that wants its statistics as structs.
  const isCheckpointed = !("delta.checkpoint.writeStatsAsStruct" in (await describeDelta(path)).properties);
  const due = upTo(versions.length).filter(
    (version) => isCheckpointed && version > history.oldest && version % 3 === 0,
  );
  expect(checkpointsOf(path)).toEqual(expect.arrayContaining(due.filter((at) => /^Heddle/.test(versions[at].step))));
  for (const version of checkpointsOf(path).filter((each) => each >= history.oldest)) {
    const [copy, expected] = [fromCheckpoint(path, version), versions[version]];
    await expectRows(copy, undefined, expected, `from the checkpoint ${story(version)}`);
    await expectFiltered(random, copy, undefined, expected, `from the checkpoint ${story(version)}`);
    for (const [appId, batch] of Object.entries(expected.txns)) {
      expect(await deltaRs.ask("txn", copy, { appId })).toBe(batch);
      const again = { mode: "append", partitionBy, txn: { appId, version: batch } };
      expect(await write("delta", copy, expected.rows, again)).toMatchObject({ rows: 0, version });
    }
  }
});

// delta-rs spells a path anew to remove it, and then takes two spellings for two files.
test.each(["Heddle", "delta-rs"])(
  "what %s has written is replaced by the other, whatever its folders' names",
  async (first) => {
    const [path, schema] = [join(folder(), "table"), { id: "int32", name: "string" }];
    const characters = [...upTo(127).map((code) => String.fromCharCode(code + 1)), "é", "😀"];
    const [old, fresh] = [characters.map((each, id) => ({ id, name: `a${each}b` })), [{ id: -1, name: "new" }]];
    const saves = [
      (rows) => write("delta", path, rows, { schema, partitionBy: ["name"], mode: "overwriteAll" }),
      (rows) => deltaRs.ask("write", path, { schema, rows, partition_by: ["name"], mode: "overwrite" }),
    ];
    if (first !== "Heddle") saves.reverse();
    for (const [version, rows] of [old, fresh].entries()) {
      await saves[version](rows);
      await expectRows(path, version, { rows }, `at version ${version}`);
    }
  },
);
