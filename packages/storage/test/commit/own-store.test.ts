import { buffer } from "node:stream/consumers";
import { expect, test } from "vitest";
import { read, write } from "../../dist/index.js";
import { failure, MemoryFiles } from "../memory-files.js";

/** It can rename nothing, and commits a single file by setting it. */
class Objects extends MemoryFiles {
  async write(path, chunks) {
    this.files.set(path, await buffer(chunks));
  }

  async remove(path) {
    this.files.delete(path);
  }

  committer({ path }) {
    const nothing = async () => {};
    return {
      ...{ recover: nothing, begin: nothing, cleanUp: nothing, contents: async () => [], isStopped: async () => false },
      isTaken: async () => this.files.has(path),
      stage: (_, chunks) => buffer(chunks),
      publish: async ([bytes]) => this.files.set(path, bytes) && [path],
    };
  }
}

test("a store of the user's own commits in its own way, under the usual rules, and takes bad records", async () => {
  const fileSystem = new Objects({ in: '{"a":1}\noops\n' });
  const input = read("jsonLines", "in", { fileSystem, badRecords: { max: 1, saveTo: "bad", fileSystem } });
  const save = (path, mode?) => write("csv", path, input, { fileSystem, singleFile: true, mode });
  expect(await save("out")).toEqual({ rows: 1, files: ["out"] });
  await expect(save("out")).rejects.toMatchObject({ code: "OUTPUT_EXISTS" });
  await expect(save("in", "overwrite")).rejects.toMatchObject(failure("OVERWRITE_REFUSED", /the job reads in/));
  await expect(write("csv", "more", input, { fileSystem, mode: "append" })).rejects.toMatchObject(
    failure("INVALID_ARGUMENT", /needs inTurn/),
  );
  expect([...fileSystem.files].slice(1).map(([path, bytes]) => [path.slice(0, 4), `${bytes}`])).toEqual([
    ["bad/", expect.stringContaining('"text":"oops"')],
    ["out", "a\n1\n"],
  ]);
});

test("a store that can only be read is refused as a place to write", async () => {
  const fileSystem = new MemoryFiles({});
  await expect(write("text", "out", [], { fileSystem })).rejects.toMatchObject(
    failure("INVALID_ARGUMENT", /rename.*committer/),
  );
});
