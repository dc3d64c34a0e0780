import { expect, test } from "vitest";
import { locate } from "../../dist/stores/standard.js";
import { replaceFile } from "../../dist/stores/whole-files.js";
import type { Witness } from "./witness.js";

/** What a log of commits needs of every store. */
export function wholeFileContract({ place, put, tree, listsAll }: Witness) {
  async function log() {
    const root = await place();
    await put(`${root}/log/0`, "first");
    const texts = async () =>
      Object.fromEntries(Object.entries(await tree(root)).map(([name, bytes]) => [name, String(bytes)]));
    return { ...locate(`${root}/log`, undefined), texts };
  }

  test("of callers that race to create a file, one does, and nothing else is left", async () => {
    const { store, path, texts } = await log();
    const expected: Record<string, string> = { "log/0": "first" };
    const contents = [..."abcdefgh"].map((letter) => letter.repeat(10_000));
    for (const name of ["1", "2", "é +%20"]) {
      const made = await Promise.all(contents.map((text) => store.create?.(`${path}/${name}`, Buffer.from(text))));
      expect(made.toSorted()).toEqual([...Array(7).fill(false), true]);
      expected[`log/${name}`] = contents[made.indexOf(true)] as string;
    }
    expect(await store.create?.(`${path}/0`, Buffer.from("first"))).toBe(false);
    expect(await texts()).toEqual(expected);
  });

  test("a small file is made or replaced, and nothing else is left", async () => {
    const { store, path, texts } = await log();
    for (const name of ["0", "1"]) await replaceFile(store, `${path}/${name}`, Buffer.from("new"));
    expect(await texts()).toEqual({ "log/0": "new", "log/1": "new" });
  });

  test("a listing starts after a name, which need not exist", async () => {
    const { store, path } = await log();
    for (const name of ["10.a", "10.b", "11.a", "2", "_last"]) await put(`${path}/${name}`, name);
    const names = async (prefix: string, after: string) =>
      (await store.list(path, prefix, after))
        .map((child) => child.path.slice(path.length + 1))
        .filter((name) => name.startsWith(prefix) && !(listsAll && name <= after))
        .sort();
    expect(await names("", "10")).toEqual(["10.a", "10.b", "11.a", "2", "_last"]);
    expect(await names("1", "10.a")).toEqual(["10.b", "11.a"]);
    expect(await names("11", "0")).toEqual(["11.a"]);
    expect(await names("", "z")).toEqual([]);
  });
}
