import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { idleExecutorsWarning } from "../dist/driver/idle-executors.js";
import { context, failure, folder, shared } from "./workspace.js";

const inline = shared({ cluster: "inline" });

test("a record above maxRecordSize cannot be shuffled, cached or returned, but many smaller ones can", async () => {
  const ctx = await context({ cluster: "inline", maxRecordSize: 2 ** 20 });
  const actions = [
    (records) => records.collect(),
    (records) => records.repartition(2).count(),
    (records) =>
      records
        .keyBy(() => 1)
        .reduceByKey((a, b) => (JSON.stringify(a).length > JSON.stringify(b).length ? a : b))
        .count(),
    (records) => records.cache().count(),
  ];
  for (const action of actions) {
    for (const wrap of [(text) => text, (text) => ({ text })]) {
      const sized = (size) => ctx.range(0, 40).map((n) => wrap("x".repeat(n > 30 ? size : 1)));
      await action(sized(900_000));
      expect(await failure(action(sized(1_200_000)))).toMatchObject({
        code: "RECORD_TOO_LARGE",
        message: expect.stringMatching(/1\.2 MiB, and at most 1 MiB.*maxRecordSize option of connect/),
      });
    }
  }
});

test("the default limit is 64 MiB, and a record that stays inside its task has none", async () => {
  const huge = (await inline()).range(0, 1).map(() => new Uint8Array(65 * 2 ** 20));
  expect((await failure(huge.collect())).message).toMatch(/at most 64 MiB/);
  expect(await huge.map((bytes) => bytes.length).collect()).toEqual([65 * 2 ** 20]);
});

test("an error of Heddle's that would be the same again costs one attempt", async () => {
  const [ctx, root] = [await inline(), folder()];
  const log = join(root, "attempts");
  const badKey = ctx.range(0, 1).map((n) => appendFileSync(log, "x") ?? [undefined, n]);
  expect((await failure(badKey.groupByKey().count())).code).toBe("INVALID_KEY");
  expect(readFileSync(log, "utf8")).toBe("x");
  writeFileSync(join(root, "rows.jsonl"), "{\n");
  const malformed = await failure(ctx.jsonLines(join(root, "rows.jsonl")).count());
  expect([malformed.code, malformed.message.includes("times")]).toEqual(["MALFORMED_JSON", false]);
});

test("an accumulator whose merge throws on the driver fails the job, and does not just miss a partition", async () => {
  const ctx = await inline();
  const total = ctx.accumulator(0, (a, b) => {
    if (a + b > 1) throw new Error("overflow");
    return a + b;
  });
  expect((await failure(ctx.range(0, 2).foreach(() => total.add(1)))).message).toMatch(/overflow/);
});

test("only a large compressed file that outweighs the other executors' shares is warned of", () => {
  const warning = (executors, files) =>
    idleExecutorsWarning(
      Object.entries(files).map(([path, mib]) => ({ path, length: mib * 2 ** 20 })),
      executors,
    );
  expect(warning(2, { "a.gz": 500, "b.gz": 1 })).toMatch(/^a\.gz \(500 MiB\).*one of the 2 executors/);
  expect(warning(1, { "a.gz": 500 })).toBeUndefined();
  for (const files of [{ "a.gz": 5 }, { "a.txt": 500 }, { "a.gz": 500, "b.gz": 400 }, {}])
    expect(warning(2, files)).toBeUndefined();
});
