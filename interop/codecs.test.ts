// Heddle reads what the real compressors and Hadoop's codecs write, and the real zstd reads what Heddle writes.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { connect } from "heddle";
import { afterAll, expect, test } from "vitest";
import { sparkJars, tool } from "./tools.js";

const folder = mkdtempSync(join(tmpdir(), "heddle-test-"));
const ctx = await connect({ cluster: "inline", executors: 1 });
afterAll(() => ctx.close().finally(() => rmSync(folder, { recursive: true })));

/** Enough for several blocks of each codec. */
const lines = Array.from({ length: 30_000 }, (_, n) => `${n} größer ${Math.sin(n)}`);
const text = Buffer.from(`${lines.join("\n")}\n`);

function pipe(command: string, input?: Buffer, ...more: string[]): Buffer {
  const [program, ...args] = command.split(" ");
  const path = tool("compressors", program === "bzip2" ? "bin/bzip2" : `usr/bin/${program}`);
  return execFileSync(path, ["-c", ...args, ...more], { input, maxBuffer: 2 ** 26, timeout: 30_000 });
}

test.each([
  ["zstd", "zst"],
  ["zstd --long=27 --no-check", "zst"],
  ["pzstd -p 2", "zst"],
  ["lz4", "lz4"],
  ["lz4 -q -B4 -BD -BX", "lz4"],
  ["bzip2 -1", "bz2"],
  ["pbzip2 -b1 -p2", "bz2"],
])("reads the output of %s, alone and joined end to end", async (command, suffix) => {
  // The cut is inside a line.
  for (const parts of [[text], [text.subarray(0, 300_001), text.subarray(300_001)]]) {
    const path = join(folder, `${parts.length}.${suffix}`);
    writeFileSync(path, Buffer.concat(parts.map((part) => pipe(command, part))));
    expect(await ctx.textFile(path).collect()).toEqual(lines);
  }
});

test("reads the text and the SequenceFiles of Hadoop's codecs", async () => {
  const suffixes = { snappy: "snappy", lz4: "lz4", bzip2: "bz2" };
  writeFileSync(join(folder, "plain.txt"), text);
  const source = fileURLToPath(new URL("spark/Codecs.java", import.meta.url));
  const args = [`-Djava.io.tmpdir=${folder}`, "-cp", sparkJars(), source, ...Object.keys(suffixes)];
  execFileSync("java", args, { cwd: folder, stdio: "pipe", timeout: 100_000 });
  for (const [codec, suffix] of Object.entries(suffixes)) {
    const read = (name: string) => ctx.textFile(join(folder, `${name}.${suffix}`)).collect();
    expect([await read("at-once"), await read("by-line"), await read("empty")], codec).toEqual([lines, lines, []]);
    for (const [type, expected] of Object.entries({ RECORD: lines.slice(0, 100), BLOCK: lines })) {
      const pairs = ctx.sequenceFile(join(folder, `${codec}-${type}.seq`));
      expect(await pairs.values().collect(), `${codec} ${type}`).toEqual(expected);
    }
  }
});

test.each([
  ["several partitions", lines, text],
  ["nothing", [], ""],
])("zstd reads a file saved from %s", async (name, records, expected) => {
  const path = join(folder, `${name}.zst`);
  await ctx.parallelize(records, { partitions: 3 }).saveAsTextFile(path, { singleFile: true });
  expect(String(pipe("zstd -d", undefined, path))).toBe(String(expected));
});
