import { expect, test } from "vitest";
import { JsonLinesFormat } from "../../dist/formats/index.js";
import { failure, MemoryFiles, readAll } from "./memory-files.js";

const read = (content: string | Uint8Array, splitSize?: number) =>
  readAll(new JsonLinesFormat("f.jsonl", { splitSize, fileSystem: new MemoryFiles({ "f.jsonl": content }) }));

test("each line that is not blank is one value, at every split size", async () => {
  const content = '\ufeff{"a":"x\u2028y\u2029"}\r\n\n  \n[1]\n\ufeffnull\n"é"';
  for (let size = 1; size < 50; size++)
    expect(await read(content, size)).toEqual([{ a: "x\u2028y\u2029" }, [1], null, "é"]);
});

test("a bad line is named alike at every split size, and its text cannot drive a terminal", async () => {
  for (let size = 1; size < 20; size++) {
    await expect(read('"é"\r\n\r\n{"a":\x1b[2J\n2\n', size)).rejects.toMatchObject(
      failure("MALFORMED_JSON", /^f\.jsonl, line 3 \(byte 8\): \P{Cc}*`\{"a":\\u\{1b\}\[2J`/u),
    );
  }
});

test("a file cut inside a value, or not in UTF-8, is an error", async () => {
  await expect(read('{"a":1}\n{"a":')).rejects.toMatchObject(failure("MALFORMED_JSON", /line 2/));
  await expect(read(Buffer.from('1\n"é"\n', "latin1"))).rejects.toMatchObject(failure("INVALID_ENCODING", /line 2/));
});
