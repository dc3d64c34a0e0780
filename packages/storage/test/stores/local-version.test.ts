import * as fs from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { TextFormat } from "../../dist/formats/text/reader.js";
import { failure, readSplit } from "../memory-files.js";
import { folder, upTo } from "../workspace.js";

const LONG_AGO = new Date("2020-01-01");

/** The larger file has more bytes than are hashed. */
describe.each([3, 30_000])("a listed file of %i lines", (count) => {
  const lines = upTo(count).map((n) => `${n}`.padEnd(99));
  const text = `${lines.join("\n")}\n`;
  const edited = (at) => `${text.slice(0, at)}x${text.slice(at + 1)}`;
  async function listed() {
    const path = join(folder(), "log");
    fs.writeFileSync(path, text);
    fs.utimesSync(path, LONG_AGO, LONG_AGO);
    const format = new TextFormat(path, { splitSize: 2 ** 30 });
    const [split] = await format.splits({ parallelism: 1 });
    return { path, format, split };
  }
  const replace = (path, content, time?) => {
    fs.writeFileSync(`${path}.new`, content);
    if (time) fs.utimesSync(`${path}.new`, time, time);
    fs.renameSync(`${path}.new`, path);
  };

  test.each([
    ["deleted", (path) => fs.rmSync(path)],
    ["replaced by a longer one that starts the same", (path) => replace(path, `${text}more\n`)],
    ["replaced by one of the same size and time", (path) => replace(path, edited(0), LONG_AGO)],
    ["rewritten at the same size", (path) => fs.writeFileSync(path, edited(text.length >> 1))],
    ["rewritten longer, with another start", (path) => fs.writeFileSync(path, `${edited(0)}more\n`)],
    ["rewritten longer, with another end", (path) => fs.writeFileSync(path, `${edited(text.length - 2)}more\n`)],
    ["emptied", (path) => fs.truncateSync(path)],
  ])("is FILE_CHANGED once %s", async (_, change) => {
    const { path, format, split } = await listed();
    change(path);
    await expect(readSplit(format, split)).rejects.toMatchObject(failure("FILE_CHANGED", /log was replaced/));
  });

  test.each([
    ["appended to", (path) => fs.appendFileSync(path, "more\n")],
    ["given other permissions", (path) => fs.chmodSync(path, 0o400)],
    ["copied with its time, as to another machine", (path) => replace(path, text, LONG_AGO)],
  ])("is read as it was once %s", async (_, change) => {
    const { path, format, split } = await listed();
    change(path);
    expect((await readSplit(format, split)).join()).toBe(lines.join());
  });

  if (count < 1000) return;
  test("is FILE_CHANGED if it is rewritten while it is being read", async () => {
    const { path, format, split } = await listed();
    const reading = async () => {
      for await (const batch of format.read(split)) if (batch[0] === lines[0]) fs.writeFileSync(path, edited(2e6));
    };
    await expect(reading()).rejects.toMatchObject({ code: "FILE_CHANGED" });
  });
});

test("among many files, the newest may grow, and one too old to be hashed may not", async () => {
  const root = folder();
  for (const n of upTo(600)) fs.writeFileSync(join(root, `${100 + n}`), "1\n");
  fs.utimesSync(join(root, "100"), LONG_AGO, LONG_AGO);
  const format = new TextFormat(root);
  const splits = await format.splits({ parallelism: 1 });
  for (const name of ["100", "699"]) fs.appendFileSync(join(root, name), "2\n");
  expect(await readSplit(format, splits.at(-1))).toEqual(["1"]);
  await expect(readSplit(format, splits[0])).rejects.toMatchObject({ code: "FILE_CHANGED" });
});
