import { expect, test } from "vitest";
import { JsonLinesFormat } from "../../dist/formats/json-lines/reader.js";
import { TextFormat } from "../../dist/formats/text/reader.js";
import { failure, readAll, readSplit } from "../memory-files.js";
import type { Witness } from "./witness.js";

/** What a path means in every store. */
export function pathContract({ place, put }: Pick<Witness, "place" | "put">) {
  /** Makes files that hold their own names, and gives a function that reads a list. `~` is their folder. */
  async function among(names: string[]) {
    const root = await place();
    await Promise.all(names.map((name) => put(`${root}/${name}`, name)));
    return (list: string) => readAll(new TextFormat(list.replaceAll("~", root)));
  }

  test("** crosses folders, but not hidden ones, and reads each file once", async () => {
    const all = ["t/a/b/deep.csv", "t/a/mid.csv", "t/a/out.csv/part-0.csv", "t/a/x.txt", "t/top.csv"];
    const read = await among([...all, "t/_temporary/0/no.csv", "t/a/.old/no.csv", "t/a/no.csv._COPYING_"]);
    const csv = all.filter((name) => name.endsWith(".csv"));
    for (const [glob, files] of [
      ["~/t/**/*.csv", csv],
      ["~/t/**.csv", csv],
      ["~/**/a/**/*.csv", csv.slice(0, 3)],
      ["~/t/**", all],
      ["~/t/**/*", all],
      ["~/t/**/b", ["t/a/b/deep.csv"]],
      ["~/t/**/{top,deep}.csv", ["t/a/b/deep.csv", "t/top.csv"]],
      ["~/t/a**p.csv", ["t/a/b/deep.csv"]],
      ["~/t/*/*/[dn]*", ["t/a/b/deep.csv"]],
    ])
      expect(await read(glob), glob).toEqual(files);
  });

  test("what exists as written is neither a glob nor a list, in any part of the path", async () => {
    const written = ["r[1].csv", "d[1]/f", "{a,b}", "{c}/f", "e?", "s/*", "x,y", "x, z/f"];
    const read = await among([...written, "r1.csv", "d1/f", "a", "b", "c/f", "e1", "s/1", "x"]);
    for (const name of written) expect(await read(`~/${name}`)).toEqual([name]);
    expect(await read("~/d[1]/*,~/{c}/*,~/x, z/*,~/x,y,~/x")).toEqual(["d[1]/f", "{c}/f", "x, z/f", "x,y", "x"]);
    expect(await read("~/{r[1].csv,a},~/r\\[1\\].csv")).toEqual(["a", "r[1].csv", "r[1].csv"]);
    expect(await read("~/r[12].csv,~/{b,a},~/s*/*")).toEqual(["r1.csv", "a", "b", "s/*", "s/1"]);
  });

  test("_day=01 is a partition folder, but a file of such a name is hidden", async () => {
    const root = await place();
    for (const name of ["_day=01/a", "%5Fday=02/a", "_day=03._COPYING_/a", "_a=b", ".day=04/a"])
      await put(`${root}/${name}`, "{}");
    const read = (path) => readAll(new JsonLinesFormat(`${root}${path}`));
    for (const path of ["", "/*", "/**/a"]) expect(await read(path)).toEqual([{ _day: "02" }, { _day: "01" }]);
    expect(await read("/_day=01")).toEqual([{ _day: "01" }]);
  });

  test("a directory that a commit is changing is refused, however its files are chosen", async () => {
    const read = await among(["t/_COMMITTING", "t/k=1/j=2/part-0"]);
    for (const path of ["t", "t/k=*", "t/k=9*", "t/k=1", "t/k=1/j=2/part-*", "**/part-0"])
      await expect(read(`~/${path}`), path).rejects.toMatchObject(failure("UNFINISHED_OUTPUT", /\/t is incomplete/));
  });

  test.each(["new", "n", "new and longer"])("a file that is replaced by %j after listing is noticed", async (text) => {
    const path = `${await place()}/lines`;
    await put(path, "old");
    const format = new TextFormat(path);
    const [split] = await format.splits({ parallelism: 1 });
    await put(path, text);
    await expect(readSplit(format, split)).rejects.toMatchObject(failure("FILE_CHANGED", /lines was replaced/));
  });
}
