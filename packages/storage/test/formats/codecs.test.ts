import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as bz2 from "compress-utils/bz2";
import * as lz4 from "compress-utils/lz4";
import * as lz4Raw from "compress-utils/lz4_raw";
import * as snappy from "compress-utils/snappy";
import * as zstd from "compress-utils/zstd";
import { describe, expect, test } from "vitest";
import { decompress } from "../../dist/formats/codecs/compression.js";
import { loadZstdCompressor } from "../../dist/formats/codecs/zstd-writer.js";
import { TextFormat } from "../../dist/formats/text/reader.js";
import { read, write } from "../../dist/index.js";
import { failure, MemoryFiles, readAll } from "../memory-files.js";
import { folder, upTo, writeInParts } from "../workspace.js";

// The real tools and Hadoop's own codecs write the files of interop/codecs.test.ts.

await Promise.all([bz2, lz4, lz4Raw, snappy, zstd].map((library) => library.preload()));

const MiB = 2 ** 20;
const lines = (path, content, chunkSize?) =>
  readAll(new TextFormat(path, { splitSize: 4, fileSystem: new MemoryFiles({ [path]: content }, chunkSize) }));

const int = (value) => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
const framed = (library) => (bytes) => Buffer.from(library.compressSync(bytes, { level: 1 }));
/** One of Hadoop's blocks, in two chunks or more. */
const hadoop = (library) => (bytes) => {
  const size = Math.min(Math.ceil(bytes.length / 2), 200_000);
  const chunks = upTo(size && Math.ceil(bytes.length / size)).map((at) =>
    library.compressSync(bytes.subarray(at * size, (at + 1) * size)),
  );
  return Buffer.concat([int(bytes.length), ...chunks.flatMap((chunk) => [int(chunk.length), chunk])]);
};
const SKIPPABLE = Buffer.from("\x5e\x2a\x4d\x18\x03\0\0\0abc", "latin1");

describe.each([
  ["zstd", "f.zst", framed(zstd)],
  ["bzip2", "f.BZ2", framed(bz2)],
  ["lz4", "frames.lz4", framed(lz4)],
  ["lz4", "hadoop.lz4", hadoop(lz4Raw)],
  ["snappy", "f.snappy", hadoop(snappy)],
])("%s in %s", (codec, path, pack) => {
  const frames = ["\ufeffa\nb", "", "c\nd\n"].map((text) => pack(Buffer.from(text)));
  const whole = Buffer.concat(frames);
  const corrupt = failure("CORRUPT_FILE", RegExp(`^${path} is not a complete ${codec} file`));

  test("several frames read as one, and an empty one as nothing", async () => {
    for (const size of [1, 7, frames[0].length, 65536])
      expect(await lines(path, whole, size)).toEqual(["a", "bc", "d"]);
    expect(await lines(path, frames[1])).toEqual([]);
  });

  test("a file cut anywhere but between frames is corrupt", async () => {
    for (let length = 0; length < whole.length; length++) {
      if (length === frames[0].length || length === frames[0].length + frames[1].length) continue;
      await expect(lines(path, whole.subarray(0, length)), `${length} bytes`).rejects.toMatchObject(corrupt);
    }
  });

  test("plain text is corrupt, alone or after a frame", async () => {
    for (const text of ["x", "some plain text\n"]) {
      await expect(lines(path, Buffer.from(text))).rejects.toMatchObject(corrupt);
      await expect(lines(path, Buffer.concat([whole, Buffer.from(text)]))).rejects.toMatchObject(corrupt);
    }
  });

  test("a highly compressed file comes in pieces, and is closed when reading stops", async () => {
    const piece = pack(Buffer.alloc(8 * MiB));
    const files = new MemoryFiles({ f: Buffer.concat(Array(200).fill(piece)) });
    let total = 0;
    for await (const chunk of decompress(path, codec, (start) => files.read("f", start))) {
      expect(chunk.length).toBeLessThanOrEqual(17 * MiB);
      total += chunk.length;
      if (total > 20 * MiB) break;
    }
    expect(total).toBeGreaterThan(20 * MiB);
    expect(files.bytesRead).toBeLessThanOrEqual(4 * piece.length + 65536);
    expect(files.open).toBe(0);
  });

  test("CSV and JSON Lines are read through it, and a .tsv name still means tabs", async () => {
    const root = folder();
    const put = (name, text) => {
      writeFileSync(join(root, name), pack(Buffer.from(text)));
      return join(root, name);
    };
    const suffix = path.split(".")[1];
    expect(await read("csv", put(`t.tsv.${suffix}`, "a,b\tc\n1,2\t3\n")).toArray()).toEqual([{ "a,b": "1,2", c: "3" }]);
    expect(await read("jsonLines", put(`j.${suffix}`, "[1]\n".repeat(100_000))).toArray()).toHaveLength(100_000);
  });
});

test.each([
  ["f.zst", zstd],
  ["f.lz4", lz4],
])("skippable frames may stand anywhere in %s", async (path, library) => {
  const frame = framed(library)(Buffer.from("a\n"));
  const content = Buffer.concat([SKIPPABLE, frame, SKIPPABLE, frame, SKIPPABLE]);
  for (const size of [1, 65536]) expect(await lines(path, content, size)).toEqual(["a", "a"]);
  await expect(lines(path, content.subarray(0, -1))).rejects.toMatchObject({ code: "CORRUPT_FILE" });
});

test("a zstd frame may name any window, but not hold more than 128 MiB with one that is wider", async () => {
  const header = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, (31 - 10) << 3]);
  // A block of `size` line ends.
  const run = (size, last) =>
    Buffer.concat([
      int((size << 3) | 2 | last)
        .reverse()
        .subarray(0, 3),
      Buffer.from("\n"),
    ]);
  expect(await lines("f.zst", Buffer.concat([header, run(2, 1)]))).toEqual(["", ""]);
  const files = new MemoryFiles({ f: Buffer.concat([header, ...Array(1024).fill(run(2 ** 17, 0)), run(1, 1)]) });
  const drain = async () => {
    for await (const _ of decompress("f.zst", "zstd", (start) => files.read("f", start)));
  };
  await expect(drain()).rejects.toMatchObject(failure("UNSUPPORTED_CODEC", /^f\.zst .*--long=27/));
});

test("Snappy's other framings, and compressed data without its suffix, are named", async () => {
  await expect(lines("f.snappy", Buffer.from("\xff\x06\0\0sNaPpY", "latin1"))).rejects.toMatchObject(
    failure("UNSUPPORTED_CODEC", /Snappy's own framing/),
  );
  for (const [suffix, library] of Object.entries({ zst: zstd, bz2, lz4 })) {
    await expect(lines("f.log", framed(library)(Buffer.from("a\n")))).rejects.toMatchObject(
      failure("INVALID_ENCODING", RegExp(`name with .${suffix}`)),
    );
  }
});

describe("writing zstd", () => {
  const rows = upTo(3).map((id) => ({ id: String(id), text: "a,b".repeat(id * 300_000) }));

  test("parts end in .zst, and an empty one is still a frame", async () => {
    const path = join(folder(), "out");
    await writeInParts("jsonLines", path, rows, 4, { compression: "zstd" });
    expect(readdirSync(path)).toContain("part-00003.jsonl.zst");
    expect(await read("jsonLines", path).toArray()).toEqual(rows);
  });

  test("a single file's name chooses it, and must agree with it", async () => {
    const path = join(folder(), "out.tsv.zst");
    await write("csv", path, rows, { singleFile: true });
    expect(Buffer.from(zstd.decompressSync(readFileSync(path))).toString("utf8", 0, 8)).toBe("id\ttext\n");
    expect(await read("csv", path).toArray()).toEqual(rows);
    for (const [name, compression] of [
      ["a.gz", "zstd"],
      ["a", "zstd"],
      ["a.zst", "none"],
      ["a.bz2", undefined],
    ]) {
      await expect(write("text", join(folder(), name), rows, { singleFile: true, compression })).rejects.toThrow(
        /does not match how the file is compressed/,
      );
    }
  });

  test("no damage to a saved file changes its text in silence", async () => {
    const path = join(folder(), "out.zst");
    const text = upTo(20).map((n) => `line ${n ** 5}`);
    await write("text", path, text, { singleFile: true });
    const whole = readFileSync(path);
    for (const at of upTo(whole.length)) {
      const damaged = Buffer.from(whole).fill(whole[at] ^ 0x11, at, at + 1);
      expect([text, "CORRUPT_FILE"]).toContainEqual(await lines("f.zst", damaged).catch(({ code }) => code));
    }
  });

  test("a page is compressed without a pause", async () => {
    const page = Buffer.from("page".repeat(100));
    expect(Buffer.from(zstd.decompressSync((await loadZstdCompressor())(page)))).toEqual(page);
  });
});
