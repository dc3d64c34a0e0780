import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { Readable } from "node:stream";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { TextFormat } from "../../dist/formats/text/reader.js";
import { LocalFileSystem } from "../../dist/index.js";
import { failure, readAll } from "../memory-files.js";

// Every test runs in a working directory whose name would be a hidden file, a list and a glob if it were read as one.
const root = realpathSync(mkdtempSync(join(tmpdir(), "_heddle [a],{b,c}*% #")));
const home = process.cwd();
const names = [
  ...["in/b.txt", "in/a.txt", "in/c.log", "in/_SUCCESS", "in/.a.crc", "in/_temporary/x", "_u/k.txt", "none/_SUCCESS"],
  ...["tree/z", "tree/sub/y", "odd/x1.txt", "odd/x[1].txt", "odd/r [2].txt", "odd/a, b.txt", "odd/{c}.txt", "odd/😀"],
  ...["q, [1]/d.txt", "linked/real/a.txt", `long/${"a".repeat(200)}`],
];

beforeAll(() => {
  for (const name of names) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), name);
  }
  symlinkSync("real", join(root, "linked/latest"));
  symlinkSync("..", join(root, "linked/real/up"));
  process.chdir(root);
});

afterAll(() => {
  process.chdir(home);
  rmSync(root, { recursive: true });
});

describe("paths", () => {
  test.each([
    ["in", ["in/a.txt", "in/b.txt", "in/c.log"]],
    ["./in/*", ["in/a.txt", "in/b.txt", "in/c.log"]],
    ["in/b.txt,in/a.txt,in/b.txt", ["in/b.txt", "in/a.txt", "in/b.txt"]],
    [
      ["in/c.log", "tree/z"],
      ["in/c.log", "tree/z"],
    ],
    ["in/{b,a,{a,nothing}}.txt", ["in/a.txt", "in/b.txt"]],
    ["{tree/sub/y,in/a.txt}", ["in/a.txt", "tree/sub/y"]],
    ["in/[a-b].???", ["in/a.txt", "in/b.txt"]],
    ["in/[!a].txt,in/[^ab].*", ["in/b.txt", "in/c.log"]],
    ["_u/k.txt,_*/k.txt", ["_u/k.txt", "_u/k.txt"]],
    ["tree/*/", ["tree/sub/y"]],
    ["none", []],
    ["odd/?", ["odd/😀"]],
    ["odd/x[1].txt", ["odd/x[1].txt"]],
    ["odd/x[0-1].txt", ["odd/x1.txt"]],
    ["o*/x[1].txt", ["odd/x[1].txt"]],
    ["o*/a, b.txt", ["odd/a, b.txt"]],
    ["odd/{c}*", ["odd/{c}.txt"]],
    ["linked/**/*.txt", ["linked/real/a.txt"]],
    ["linked/**", ["linked/real/a.txt"]],
    ["odd/x\\[1\\].txt", ["odd/x[1].txt"]],
    ["odd/r [2].txt", ["odd/r [2].txt"]],
    ["odd/a, b.txt", ["odd/a, b.txt"]],
    ["odd/{c}.txt", ["odd/{c}.txt"]],
    ["q, [1]/*.txt", ["q, [1]/d.txt"]],
    [join(root, "in/*.log"), ["in/c.log"]],
    [`${pathToFileURL(join(root, "odd"))}/x1.t?t`, ["odd/x1.txt"]],
  ])("case %#", async (path, files) => {
    expect(await readAll(new TextFormat(path))).toEqual(files);
  });

  test.each([
    ["in/a.txt,in/*.csv", "INPUT_NOT_FOUND", /No file matches "in\/\*\.csv"/],
    ["in/_SUCCESS", "INPUT_NOT_FOUND", /hidden/],
    ["*/k.txt,**/k.txt", "INPUT_NOT_FOUND", /No file/],
    ["in/a.txt, in/b.txt", "INPUT_NOT_FOUND", /Spaces/],
    ["in/a.txt/b", "INPUT_NOT_FOUND", /No file/],
    [`long/${"*a".repeat(40)}b`, "INPUT_NOT_FOUND", /No file/],
    ["in/a.txt,", "INVALID_PATH", /empty entry/],
    ["{a,b}".repeat(40), "INVALID_PATH", /alternatives/],
    ["tree", "NOT_A_FILE", /tree\/sub .*recursive/],
  ])("refusal %#", async (path, code, message) => {
    await expect(readAll(new TextFormat(path))).rejects.toMatchObject(failure(code, message));
  });

  test("recursive reads the directories inside", async () => {
    expect(await readAll(new TextFormat("tree", { recursive: true }))).toEqual(["tree/sub/y", "tree/z"]);
  });

  test("a relative path keeps the meaning that it had when it was given", async () => {
    process.chdir("in");
    const format = new TextFormat("*.log");
    process.chdir(root);
    expect(await readAll(format)).toEqual(["in/c.log"]);
  });

  test("an unknown scheme is refused at once, by name", () => {
    expect(() => new TextFormat("in,gs://bucket/key")).toThrow(/gs:\/\/ paths/);
  });

  test("a broken link or a pipe is an error, not an empty file", async () => {
    mkdirSync("links");
    symlinkSync("gone", "links/broken");
    await expect(readAll(new TextFormat("links"))).rejects.toMatchObject(failure("READ_FAILED", /links\/broken/));
    execFileSync("mkfifo", ["pipe"]);
    await expect(readAll(new TextFormat("pipe"))).rejects.toMatchObject({ code: "NOT_A_FILE" });
  });
});

test("writing, renaming and removing", async () => {
  const files = new LocalFileSystem();
  const write = (path: string) => files.write(path, Readable.from([Buffer.from("a"), Buffer.from("b")]));
  await expect(write("out/new/part")).rejects.toThrow(/ENOENT/);
  await Promise.all([files.makeDirectory("out/new"), files.makeDirectory("out/new")]);
  await write("out/new/part");
  await expect(write("out/new/part")).rejects.toThrow(/EEXIST/);
  await files.makeDirectory("out/done");
  await files.rename("out/new", "out/done");
  expect(readFileSync("out/done/part", "utf8")).toBe("ab");
  await files.remove("out");
  await files.remove("out");
  expect(await files.status("out")).toBeUndefined();
});
