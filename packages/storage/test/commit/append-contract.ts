import { expect, test } from "vitest";
import { read, write } from "../../dist/index.js";
import { failure } from "../memory-files.js";
import type { Witness } from "../stores/witness.js";
import { upTo } from "../workspace.js";

const APPEND = { mode: "append" } as const;

/** What appending means in every store. */
export function appendContract({ place, tree, put }: Witness) {
  test("appends create the folder, follow what is there, change none of it, and may read it", async () => {
    const root = await place();
    const out = `${root}/a/out`;
    const first = await write("text", out, [1, 2], APPEND);
    expect([first.rows, await read("text", first.files).toArray()]).toEqual([2, ["1", "2"]]);
    await write("text", out, [3], { mode: "overwrite" });
    const before = await tree(root);
    await expect(
      write(
        "text",
        out,
        (function* () {
          yield 9;
          throw new Error("Late");
        })(),
        APPEND,
      ),
    ).rejects.toThrow("Late");
    expect(await write("text", out, [], APPEND)).toEqual({ rows: 0, files: [] });
    expect(await tree(root)).toEqual(before);
    await write("text", out, [4], { ...APPEND, compression: "gzip" });
    expect(await write("text", out, read("text", out), APPEND)).toMatchObject({ rows: 2 });
    expect(await read("text", out).toArray()).toEqual(["3", "4", "3", "4"]);
    const after = await tree(root);
    expect(after).toMatchObject(before);
    expect(Object.keys(after)).toHaveLength(4);
  });

  test("appends at once all land, in old folders and in new", async () => {
    const root = await place();
    const rowsOf = (job) => ["all", `own-${job}`].map((day) => ({ job, day }));
    const results = await Promise.all(
      upTo(5).map((job) => write("jsonLines", `${root}/out`, rowsOf(job), { ...APPEND, partitionBy: "day" })),
    );
    const rows = await read("jsonLines", `${root}/out`).toArray();
    expect(rows.toSorted((a, b) => a.job - b.job)).toEqual(upTo(5).flatMap(rowsOf));
    expect(
      Object.keys(await tree(root))
        .map((name) => `${root}/${name}`)
        .sort(),
    ).toEqual([`${root}/out/_SUCCESS`, ...results.flatMap(({ files }) => files)].sort());
  });

  test("of two first appends that do not go together, one lands", async () => {
    const root = await place();
    const outcomes = await Promise.allSettled(
      [{ a: 1 }, { b: 1 }].map((row) => write("csv", `${root}/out`, [row], APPEND)),
    );
    expect(outcomes.map(({ reason }) => reason?.code).sort()).toEqual(["APPEND_REFUSED", undefined]);
    expect(Object.keys(await tree(root))).toHaveLength(2);
  });

  test("an append is refused where it would not be read with the rest", async () => {
    const root = await place();
    const rows = [{ id: 1, day: "a" }];
    await write("parquet", `${root}/all/days`, rows, { partitionBy: "day" });
    await put(`${root}/delta/_delta_log/0.json`, "{}");
    await put(`${root}/notes`, "a\n");
    const before = await tree(root);
    for (const [format, path, records, partitionBy, reason] of [
      ["parquet", "all/days", rows, undefined, /Pass partitionBy: \["day"\]/],
      ["jsonLines", "all/days", rows, "day", /is Parquet, and a new file would be JSON Lines/],
      ["parquet", "all/days", [{ id: "1", day: "b" }], "day", /id is double there, and string in/],
      ["parquet", "all", rows, undefined, /holds the directory .*days/],
      ["parquet", "delta/day=a", rows, undefined, /Delta Lake table/],
      ["csv", "notes", rows, undefined, /it is a file/],
    ]) {
      await expect(write(format, `${root}/${path}`, records, { ...APPEND, partitionBy })).rejects.toMatchObject(
        failure("APPEND_REFUSED", reason),
      );
    }
    expect(await tree(root)).toEqual(before);
  });
}
