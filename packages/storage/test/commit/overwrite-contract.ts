import { expect, test } from "vitest";
import * as storage from "../../dist/index.js";
import { failure } from "../memory-files.js";
import type { Witness } from "../stores/witness.js";

/** What the modes of overwriting mean in every store. */
export function overwriteContract({ place, tree, put }: Witness) {
  /** A record is written as "DAY SHOP VALUE". */
  async function table() {
    const root = await place();
    const path = `${root}/sales`;
    const rows = (texts: string[]) =>
      texts.map((text) => text.split(" ")).map(([day, shop, value]) => ({ day, shop, value }));
    const save = (texts: string[], mode: string, partitionBy = ["day", "shop"], below = "") =>
      storage.write("jsonLines", path + below, rows(texts), { mode, partitionBy });
    return {
      root,
      path,
      save,
      read: async () =>
        (await storage.read("jsonLines", path).toArray())
          .map(({ day, shop, value }) => `${day} ${shop} ${value}`)
          .sort(),
      async refuses(reason: RegExp, ...call: Parameters<typeof save>) {
        const before = await tree(root);
        await expect(save(...call)).rejects.toMatchObject(failure("OVERWRITE_REFUSED", reason));
        expect(await tree(root)).toEqual(before);
      },
    };
  }

  test("overwrite refuses where a folder would vanish, and names the modes that say what is meant", async () => {
    const { save, read, refuses } = await table();
    await save(["1 a old", "1 b old"], "overwrite");
    await refuses(
      /day=1\/shop=b\/, which would vanish.*"overwritePartitions".*"overwriteAll"/,
      ["1 a new"],
      "overwrite",
    );
    await refuses(/would vanish/, [], "overwrite");
    await refuses(/would vanish/, ["1 a new"], "overwrite", []);
    await refuses(/would vanish/, ["1 a new"], "overwrite", ["day"]);
    await save(["1 a new", "1 b new", "2 a new"], "overwrite");
    expect(await read()).toEqual(["1 a new", "1 b new", "2 a new"]);
    await save(["3 a all"], "overwriteAll");
    expect(await read()).toEqual(["3 a all"]);
    await save([], "overwriteAll");
    expect(await read()).toEqual([]);
  });

  test("overwritePartitions replaces the folders that are written, and leaves the others as they are", async () => {
    const { root, save, read, refuses } = await table();
    await save(["1 a old", "1 ab old", "2 a old"], "overwritePartitions");
    await save(["1 a new", "3 a new"], "overwritePartitions");
    expect(await read()).toEqual(["1 a new", "1 ab old", "2 a old", "3 a new"]);
    const before = await tree(root);
    expect(Object.keys(before).filter((name) => !name.startsWith("sales/day="))).toEqual(["sales/_SUCCESS"]);
    await save([], "overwritePartitions");
    expect(await tree(root)).toEqual(before);
    await refuses(/is not in folders by day\./, ["1 a new"], "overwritePartitions", ["day"]);
    await save(["1 a flat"], "overwriteAll", []);
    await refuses(/part-00000.* is not in folders by day, shop/, ["1 a new"], "overwritePartitions");
  });

  test("folders that were saved one by one, or spelt by another program, are such a table", async () => {
    const { path, save, read, refuses } = await table();
    await save(["1 a old"], "error", [], "/day=1");
    await put(`${path}/%64ay=x,y/data.jsonl`, '{"shop":"a","value":"old"}');
    await refuses(/would vanish/, ["1 a new"], "overwrite", ["day"]);
    await save(["x,y a new"], "overwritePartitions", ["day"]);
    expect(await read()).toEqual(["1 a old", "x,y a new"]);
  });

  test("overwritePartitions may read the folders that it keeps, and only those", async () => {
    const { path, save, read } = await table();
    await save(["1 a old"], "error");
    const copy = (day) =>
      storage.write("jsonLines", path, storage.read("jsonLines", path, { parse: (row) => ({ ...row, day }) }), {
        mode: "overwritePartitions",
        partitionBy: ["day", "shop"],
      });
    await expect(copy("1")).rejects.toMatchObject(failure("OVERWRITE_REFUSED", /the job reads .*day=1/));
    await copy("2");
    expect(await read()).toEqual(["1 a old", "2 a old"]);
  });

  test("a journal that cannot be read stops a save to its table, or to a folder of it", async () => {
    const { path, save } = await table();
    await put(`${path}/_COMMITTING`, '{"version":2}');
    await expect(save([], "overwriteAll")).rejects.toMatchObject({ code: "UNFINISHED_OUTPUT" });
    await expect(save([], "overwrite", [], "/day=1")).rejects.toMatchObject({ code: "UNFINISHED_OUTPUT" });
  });
}
