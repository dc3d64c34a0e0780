import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { write } from "@heddle/storage";
import fc from "fast-check";
import { expect, test } from "vitest";
import { failure, filesUnder, folder, shared, upTo } from "./workspace.js";

const optimized = shared({ cluster: "inline" });
const asWritten = shared({ cluster: "inline", optimize: false });

const lineOf = (text) =>
  readFileSync(import.meta.filename, "utf8")
    .split("\n")
    .findIndex((line) => line.includes(text)) + 1;

/** A folder for each of three years, with a file for each of its two halves. */
async function sales() {
  const root = folder();
  for (const year of [2022, 2023, 2024]) {
    for (const half of [0, 1]) {
      const rows = upTo(60).map((n) => ({
        id: 100 * half + n,
        day: new Date(Date.UTC(year, 6 * half, 1 + n)),
        shop: `shop ${n % 3}`,
        amount: n / 4,
        note: `note ${n}`,
      }));
      await write("parquet", join(root, `year=${year}`, `half=${half}`), rows);
    }
  }
  return root;
}

const open = (ctx, root) => ctx.parquet(root, { recursive: true });
const firstLine = async (dataset) => (await dataset.explain()).split("\n")[1].replace(/^.*\): /, "");

test("only the fields that can be observed are read, through helpers, pairs, joins and shuffles", async () => {
  const rows = open(await optimized(), await sales());
  const net = ({ amount }) => amount * 0.8;
  const byShop = rows.keyBy((row) => row.shop);
  expect(await firstLine(rows)).toBe("read whole records");
  expect(await firstLine(rows.map(net))).toBe("read only amount");
  expect(await firstLine(rows.map((row) => ({ ...row, one: 1 })).map(({ id, one }) => id + one))).toBe("read only id");
  expect(await firstLine(byShop.groupByKey().map(([, all]) => all.map(net)))).toBe("read only shop, amount");
  expect(
    await byShop
      .join(byShop)
      .map(([, [a]]) => a.id)
      .explain(),
  ).toMatch(/read only shop\n.*read only id, shop\n/s);
  expect(await firstLine(rows.map((row) => JSON.stringify(row)))).toBe("read whole records");
});

test("folders, files and row groups that cannot match are not read", async () => {
  const root = await sales();
  const rows = open(await optimized(), root);
  const july = new Date("2024-07-01");
  const recent = rows.filter((row) => row.year === "2024").map((row) => row.id);
  const latest = rows.filter((row) => row.day >= july).map((row) => row.id);
  expect(await firstLine(recent)).toMatch(/skip 4 of 6 files/);
  expect(await firstLine(latest)).toMatch(/skip .*5 of 6 row groups/);
  expect(await firstLine(rows.filter((row) => row.id > 59 || row.amount === 1).map((row) => row.id))).not.toMatch(
    /skip/,
  );

  // Its footer stays whole.
  const early = join(root, "year=2022", "half=0");
  const path = join(
    early,
    filesUnder(early).find((name) => name.endsWith(".parquet")),
  );
  writeFileSync(path, readFileSync(path).fill(0xff, 4, 200));
  const again = open(await optimized(), root);
  expect(await again.count()).toBe(360);
  expect(
    await again
      .filter((row) => row.day >= july)
      .map((row) => row.id)
      .collect(),
  ).toEqual(upTo(60).map((n) => 100 + n));
  expect((await failure(again.collect())).code).toBe("CORRUPT_FILE");
});

test("nothing is skipped that an earlier step would have acted on", async () => {
  const ctx = await optimized();
  const seen = ctx.accumulator();
  const counted = open(ctx, await sales())
    .map((row) => seen.add(1) ?? row)
    .filter((row) => row.year === "2024");
  expect([await counted.count(), seen.value]).toEqual([120, 360]);
});

test("explain() gives the line and the reason of each step that is not compiled", async () => {
  const rows = open(await optimized(), await sales());
  const plan = await rows
    .filter((row) => row.amount > 1)
    .map((row) => encodeURIComponent(row.note))
    .map((text) => text.length)
    .explain();
  const at = (text) => `at ${import.meta.filename}:${lineOf(text)}:`;
  expect(plan.split("\n").slice(1)).toEqual([
    expect.stringMatching(/: read only amount, note$/),
    "  filter",
    expect.stringContaining(
      `  map: not compiled, since it calls encodeURIComponent(), ${at("encodeURIComponent(row")}`,
    ),
    expect.stringContaining(
      `  map: not compiled, since it takes its records from a step that is not, ${at("text.length")}`,
    ),
  ]);
});

test("a row that compiled code cannot take fails as it would have, on its own line", async () => {
  const root = folder();
  const lines = upTo(3000).map((n) => JSON.stringify({ user: n === 2500 ? null : { name: `u${n}` } }));
  writeFileSync(join(root, "users.jsonl"), lines.join("\n"));
  const fail = (ctx) =>
    failure(
      ctx
        .jsonLines(root)
        .map((row) => row.user.name.length)
        .collect(),
    );
  const [ours, judge] = [await fail(await optimized()), await fail(await asWritten())];
  expect(ours.message).toBe(judge.message);
  expect(ours.message).toContain(`${import.meta.filename}:${lineOf("row.user.name.length")}:`);
});

test.each(["ab ,1", "aB ,é", "a \u00a0😀😁"])("patterns cut lines of %j as JavaScript does", async (alphabet) => {
  const lines = fc.sample(fc.string({ unit: fc.constantFrom(...alphabet) }), { seed: 1, numRuns: 500 });
  const file = join(folder(), "lines.txt");
  writeFileSync(file, `${lines.join("\n")}\n`);
  const text = (await optimized()).textFile(file);
  for (const cut of [
    (line) => line.match(/\w+/g),
    (line) => line.match(/\S+/g)?.length,
    (line) => line.toLowerCase().match(/[a-zé]+/g) ?? [],
    (line) => line.match(/[a😀]+/gu)?.[0],
    (line) => line.match(/[a\ud83d]+/g)?.[0],
    (line) => line.split(/\s+/g),
    (line) => line.split(/\W/),
  ])
    expect(await text.map(cut).collect(), String(cut)).toEqual(lines.map(cut));
});

test("a second action repeats the same effects, compiled or not", async () => {
  for (const ctx of [await optimized(), await asWritten()]) {
    const seen = ctx.accumulator();
    const groups = ctx
      .range(0, 10)
      .keyBy((n) => n)
      .partitionBy(2)
      .filter(() => seen.add(1) ?? true)
      .groupByKey();
    expect([await groups.count(), await groups.count(), seen.value]).toEqual([10, 10, 20]);
  }
});

test("a field that is named twice has the place that Node gives it", async () => {
  const rename = new Function("row", "return { ...row, a: 1, b: 2, a: 3 }");
  const rows = open(await optimized(), await sales());
  const [row, renamed] = [await rows.first(), await rows.map(rename).first()];
  expect(Object.entries(renamed)).toEqual(Object.entries(rename(row)));
});

test("a function may make an object that holds itself", async () => {
  const rows = open(await optimized(), await sales());
  const linked = rows.map(({ id, note }) => {
    const node = { id, next: null, peers: null };
    node.next = node;
    node.peers = note.split(" ").map(() => node);
    return node;
  });
  const node = await linked.first();
  expect([node.next === node, node.peers[1] === node]).toEqual([true, true]);
  expect(await linked.filter(({ next }) => next.next.id < 100).count()).toBe(180);
  const last = await rows
    .map(({ id }) => ({ id, next: null }))
    .reduce((a, b) => {
      const total = { id: a.id + b.id, next: null };
      total.next = total;
      return total;
    });
  expect([last.id, last.next === last]).toEqual([28620, true]);
});

test("a field that only a later file lacks is undefined there", async () => {
  const root = folder();
  writeFileSync(join(root, "1.jsonl"), '{"id":1,"name":"north"}\n{"id":2,"name":"south"}\n');
  writeFileSync(join(root, "2.jsonl"), '{"id":3,"name":"east"}\n{"id":4}\n{"id":5,"name":"west"}\n');
  const ctx = await optimized();
  const [first, second] = ["1.jsonl", "2.jsonl"].map((file) =>
    ctx
      .jsonLines(join(root, file))
      .filter(({ id }) => id > 1)
      .map(({ name }) => name),
  );
  const labels = first.union(second).map((name) => name ?? "unnamed");
  expect(await labels.coalesce(1).collect()).toEqual(["south", "east", "unnamed", "west"]);
});

test("minified and instrumented functions give the same answers", async () => {
  const rows = open(await optimized(), await sales());
  const minified = new Function("return e=>{var t,n;return(t=e.amount)>1&&!((n=e.id)%2)?(n+=t,n):void 0}")();
  // As a coverage tool leaves a function.
  const coverage = () => (globalThis.__covered ??= { calls: 0 });
  const instrumented = (row) => {
    coverage().calls++;
    return row.amount > 1 && row.id % 2 === 0 ? row.id + row.amount : undefined;
  };
  const expected = (await rows.collect()).map(instrumented);
  expect(await rows.map(minified).collect()).toEqual(expected);
  expect(await rows.map(instrumented).collect()).toEqual(expected);
});

test("a later action gets the fields of a shuffle that an earlier one left out", async () => {
  const root = await sales();
  const [ours, judge] = [await optimized(), await asWritten()].map((ctx) => open(ctx, root).groupBy((row) => row.shop));
  expect(await ours.map(([, all]) => all.length).collect()).toEqual([120, 120, 120]);
  expect(await ours.collect()).toEqual(await judge.collect());
});
