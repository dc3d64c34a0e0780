import { mkdtempSync, readdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import promises from "node:fs/promises";
import { syncBuiltinESMExports } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { LocalFileSystem } from "../../dist/index.js";
import { failure } from "../memory-files.js";

function folder() {
  const path = mkdtempSync(join(tmpdir(), "heddle-create-"));
  onTestFinished(() => rmSync(path, { recursive: true }));
  return path;
}

test("a disk without hard links is refused, and left as it was", async () => {
  const root = folder();
  const link = vi
    .spyOn(promises, "link")
    .mockRejectedValue(Object.assign(new Error("not permitted"), { code: "EPERM" }));
  syncBuiltinESMExports();
  onTestFinished(() => {
    link.mockRestore();
    syncBuiltinESMExports();
  });
  await expect(new LocalFileSystem().create(join(root, "0"), Buffer.from("a"))).rejects.toMatchObject(
    failure("UNSAFE_STORE", /no hard links/),
  );
  expect(readdirSync(root)).toEqual([]);
});

test("the draft of a process that was killed long ago is removed, and one that may be in use is not", async () => {
  const root = folder();
  for (const name of [".heddle_draft-old", ".heddle_draft-new", ".other"]) writeFileSync(join(root, name), "");
  for (const name of [".heddle_draft-old", ".other"]) utimesSync(join(root, name), 1, 1);
  await new LocalFileSystem().create(join(root, "0"), Buffer.from("a"));
  expect(readdirSync(root).sort()).toEqual([".heddle_draft-new", ".other", "0"]);
});
