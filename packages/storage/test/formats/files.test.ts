import { deflateSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { CsvFormat } from "../../dist/formats/csv/reader.js";
import { JsonLinesFormat } from "../../dist/formats/json-lines/reader.js";
import { TextFormat } from "../../dist/formats/text/reader.js";
import { expectEqual, failure, MemoryFiles, readAll, readSplit } from "../memory-files.js";

const MiB = 2 ** 20;
const lines = (path: string, content: Uint8Array, chunkSize?: number) =>
  readAll(new TextFormat(path, { splitSize: 4, fileSystem: new MemoryFiles({ [path]: content }, chunkSize) }));

describe("compressed files", () => {
  const first = gzipSync("\ufeffa\nb");
  const members = Buffer.concat([first, gzipSync("c\nd\n")]);

  test.each([1, 7, first.length, 65536])(
    "gzip members and padding read as one stream, in chunks of %i",
    async (size) => {
      expect(await lines("f.GZ", members, size)).toEqual(["a", "bc", "d"]);
      expect(await lines("f.gz", Buffer.concat([members, Buffer.alloc(9)]), size)).toEqual(["a", "bc", "d"]);
      expect(await lines("f.deflate", deflateSync("a\nb\n"), size)).toEqual(["a", "b"]);
    },
  );

  test("a file cut at any byte is an error that names it", async () => {
    for (const [path, whole] of [
      ["f.gz", members],
      ["f.deflate", deflateSync("a\nb\n")],
    ] as const) {
      for (let length = 0; length < whole.length; length++) {
        if (whole === members && length === first.length) continue;
        await expect(lines(path, whole.subarray(0, length)), `${length} bytes`).rejects.toMatchObject(
          failure("CORRUPT_FILE", new RegExp(`^${path}`)),
        );
      }
    }
  });

  test.each([
    ["f.gz", Buffer.from("plain text\n")],
    ["f.gz", Buffer.concat([first, Buffer.from("appended\n")])],
    ["f.gz", Buffer.concat([first, Buffer.alloc(3), first])],
    ["f.deflate", Buffer.concat([deflateSync("a\n"), deflateSync("b\n")])],
  ])("%s with other data is an error (%#)", async (path, content) => {
    for (const size of [1, 65536])
      await expect(lines(path, content, size)).rejects.toMatchObject({ code: "CORRUPT_FILE" });
  });

  test.each([".xz", ".zip", ".tar", ".tgz", ".tar.gz", ".tar.zst", ".tar.bz2", ".tbz2"])(
    "%s is refused by name",
    async (suffix) => {
      await expect(lines(`f${suffix}`, first)).rejects.toMatchObject(
        failure("UNSUPPORTED_CODEC", RegExp(`a ${suffix} `)),
      );
    },
  );

  test("CSV may be compressed", async () => {
    const fileSystem = new MemoryFiles({ "f.csv.gz": gzipSync(`a;b\n${"1;2\n".repeat(50_000)}`) });
    expectEqual(await readAll(new CsvFormat("f.csv.gz", { fileSystem })), Array(50_000).fill({ a: "1", b: "2" }));
  });
});

describe.each([TextFormat, CsvFormat, JsonLinesFormat])("$name", (Format) => {
  test("fails on a file that has shrunk, and ignores what was added to one", async () => {
    const fileSystem = new MemoryFiles({ f: "1\n2\n3\n4\n" });
    const format = new Format("f", { fileSystem, splitSize: 4 });
    const [, last] = await format.splits({ parallelism: 1 });
    if (!last) throw new Error("There is no second split");
    const before = await readSplit<unknown, typeof last>(format, last);
    fileSystem.files.set("f", Buffer.from("1\n2\n3\n4\n5\n"));
    expect(await readSplit<unknown, typeof last>(format, last)).toEqual(before);
    for (const rest of ["1\n2\n3\n", "1\n"]) {
      fileSystem.files.set("f", Buffer.from(rest));
      await expect(readSplit<unknown, typeof last>(format, last)).rejects.toMatchObject(
        failure("FILE_CHANGED", /^f had 8/),
      );
    }
  });

  test.each(["f", "f.gz"])("closes %s when reading stops early", async (path) => {
    const content = Array.from({ length: 100_000 }, (_, at) => `${Math.imul(at, 2654435761)}\n`).join("");
    const fileSystem = new MemoryFiles({ f: content, "f.gz": gzipSync(content, { level: 1 }) });
    const format = new Format(path, { fileSystem });
    for (const split of await format.splits({ parallelism: 2 })) {
      for await (const batch of format.read(split)) {
        expect(batch.length).toBeGreaterThan(0);
        break;
      }
      expect(fileSystem.open).toBe(0);
    }
  });
});

describe("splits", () => {
  class Sized extends MemoryFiles {
    override async status(path: string) {
      return { path, type: "file" as const, size: Number(path) };
    }
  }
  const sizes = async (size: number, parallelism: number) => {
    const splits = await new TextFormat(String(size), { fileSystem: new Sized({}) }).splits({ parallelism });
    return splits.map(({ length }) => Math.round(length / MiB));
  };

  test("are even shares of at most 32 MiB", async () => {
    expect(await sizes(1000, 8)).toEqual([0]);
    expect(await sizes(8 * MiB, 4)).toEqual([2, 2, 2, 2]);
    expect(await sizes(80 * MiB, 2)).toEqual([20, 20, 20, 20]);
    expect(await sizes(256 * MiB + 50, 2)).toEqual(Array(8).fill(32));
  });

  test("prefer the hosts that hold most of their bytes", async () => {
    const blockLocations = async () => [
      { start: 0, length: 12, hosts: ["a", "b"] },
      { start: 12, length: 8, hosts: ["b", "c"] },
    ];
    const format = new TextFormat("20", {
      fileSystem: Object.assign(new Sized({}), { blockLocations }),
      splitSize: 10,
    });
    expect(
      (await format.splits({ parallelism: 1 })).map((s) => [format.describe(s), format.preferredHosts(s)]),
    ).toEqual([
      ["20, bytes 0 to 10", ["a", "b"]],
      ["20, bytes 10 to 20", ["b", "c"]],
    ]);
  });
});
