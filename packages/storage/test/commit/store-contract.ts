import { expect, test } from "vitest";
import { read, write } from "../../dist/index.js";
import { fileOutput, fileTypeOf, savingOf } from "../../dist/internal.js";
import { failure } from "../memory-files.js";
import { pathContract } from "../stores/path-contract.js";
import { wholeFileContract } from "../stores/whole-file-contract.js";
import { namesSeenBy, type Witness } from "../stores/witness.js";
import { appendContract } from "./append-contract.js";
import { overwriteContract } from "./overwrite-contract.js";

export const AWKWARD = [
  "a/b",
  "..",
  "50%",
  "%2F",
  "a=b",
  "x y ",
  "é😀",
  "a+b&c#d?",
  "*,{}[",
  "\n",
  "",
  "NULL",
  "a._COPYING_",
];

/** What reading and writing mean in every store. */
export function storeContract(witness: Witness) {
  const { place, tree, put } = witness;
  const namesIn = namesSeenBy(witness);

  pathContract(witness);
  wholeFileContract(witness);
  overwriteContract(witness);
  appendContract(witness);

  test("an overwrite replaces all of the old output, or nothing if it fails", async () => {
    const root = await place();
    const out = `${root}/out`;
    await write("text", out, [1, 2]);
    const old = await tree(root);
    await expect(write("text", out, [3])).rejects.toMatchObject(failure("OUTPUT_EXISTS", /overwrite/));
    await expect(write("jsonLines", out, [3, Number.NaN], { mode: "overwrite" })).rejects.toMatchObject({
      code: "UNWRITABLE_VALUE",
    });
    expect(await tree(root)).toEqual(old);
    const { rows, files } = await write("jsonLines", out, [5, 6], { mode: "overwrite" });
    expect(await namesIn(root)).toEqual(["out/_SUCCESS", "out/part.jsonl"]);
    expect([rows, await read("jsonLines", files).toArray()]).toEqual([2, [5, 6]]);
  });

  test("overwrite spares its own input, and what is not one job's output", async () => {
    const root = await place();
    const numbers = [0, 1];
    await write("text", `${root}/days/day=1`, numbers);
    await put(`${root}/papers/thesis.txt`, "years of work");
    const before = await tree(root);
    for (const [records, path, reason, options] of [
      [read("text", `${root}/days/day=1/part-*`), "days/day=1", /the job reads .*day=1\/part-00000/],
      [numbers, "days", /day=1\/, which would vanish/],
      [numbers, "", /holds .*(days|papers)/, { mode: "overwriteAll" }],
      [numbers, "papers", /holds .*thesis\.txt/],
      [numbers, "papers/thesis.txt", /it is a file/],
      [numbers, "papers", /it is a directory/, { singleFile: true }],
    ]) {
      await expect(write("text", `${root}/${path}`, records, { mode: "overwrite", ...options })).rejects.toMatchObject(
        failure("OVERWRITE_REFUSED", reason),
      );
    }
    expect(await tree(root)).toEqual(before);
  });

  test("partitionBy gives each value a folder and a file, and is read back", async () => {
    const root = await place();
    const rows = [...AWKWARD, ...AWKWARD].map((kind, id) => ({ id, kind }));
    await write("jsonLines", `${root}/out`, rows, { partitionBy: "kind" });
    expect((await read("jsonLines", `${root}/out`).toArray()).toSorted((a, b) => a.id - b.id)).toEqual(rows);
    expect(await namesIn(root)).toHaveLength(1 + AWKWARD.length);
  });

  test("an attempt that begins a file after its job has ended fails, and leaves nothing", async () => {
    const root = await place();
    for (const partitions of [1, 2]) {
      const saving = savingOf("text", `${root}/out`);
      const output = fileOutput(saving, fileTypeOf(saving));
      const writer = await output.begin({ partitions, setAside: [] });
      await output.cleanUp();
      await expect(writer.write([["late"]], { partition: 0, attempt: 1 })).rejects.toThrow();
    }
    expect(await tree(root)).toEqual({});
  });
}
