import { setTimeout } from "node:timers/promises";
import { locate } from "@heddle/storage/internal";
import { expect, test } from "vitest";
import type { Witness } from "../../../storage/test/stores/witness.js";
import { site } from "./runs.js";

/** What memoize means in every store, for its input and for what it keeps. */
export function memoContract(ctx, { place, put, tree }: Witness) {
  test("memoize reuses what has not changed, and mends what is damaged", async () => {
    const [root, { note, calls }] = [await place(), site()];
    const directory = `${root}/kept`;
    const run = () =>
      ctx
        .textFile(`${root}/in`)
        .mapAsync(note, { memoize: { directory } })
        .map((line) => note(`${line}!`))
        .distinct({ partitions: 1 })
        .memoize({ directory })
        .collect();
    for (const name of "ab") await put(`${root}/in/${name}`, name);
    expect([await run(), await run(), calls()]).toEqual([
      ["a!", "b!"],
      ["a!", "b!"],
      ["a", "a!", "b", "b!"],
    ]);
    await put(`${root}/in/b`, "c");
    await put(`${root}/in/d`, "b");
    expect([await run(), calls()]).toEqual([
      ["a!", "b!", "c!"],
      ["b!", "c", "c!"],
    ]);
    for (const name of Object.keys(await tree(root)))
      if (name.startsWith("kept/")) await put(`${root}/${name}`, "damaged");
    expect([await run(), await run(), calls().length]).toEqual([["a!", "b!", "c!"], ["a!", "b!", "c!"], 6]);
  });

  test("the store tells when a file was last written or touched, by which unused entries are found", async () => {
    const file = `${await place()}/entry`;
    const { store, path } = locate(file, undefined);
    await put(file, "content");
    const { modifiedAt } = await store.status(path);
    expect(Math.abs(modifiedAt - Date.now())).toBeLessThan(60_000);
    // S3 counts in seconds.
    await setTimeout(1100);
    await store.touch(path);
    const [listed] = await store.list(path.replace(/\/entry$/, ""));
    expect(listed).toMatchObject({ size: 7, modifiedAt: expect.toSatisfy((time) => time > modifiedAt + 900) });
  });
}
