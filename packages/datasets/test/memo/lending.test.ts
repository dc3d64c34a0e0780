import { readFileSync } from "node:fs";
import { relative } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { serveShelf } from "../../dist/driver/lending.js";
import { failure, shared } from "../workspace.js";
import { site } from "./runs.js";

const cluster = shared();

test("a driver lends its executors every kind of entry, and nothing else of its own", async () => {
  const { home, directory, entries } = site({ "private.txt": "mine" });
  const numbers = (await cluster()).range(0, 40, { partitions: 1 });
  await numbers.mapAsync(async (n) => n, { memoize: { directory } }).count();
  await numbers.memoize({ directory }).count();
  const halfway = async (n) => (n < 30 ? setTimeout(20, n) : Promise.reject(new Error("Halfway.")));
  await failure(numbers.mapAsync(halfway, { concurrency: 1, retries: 0 }).memoize({ directory }).count());

  const names = entries().map((path) => relative(directory, path).replace("memo-", ""));
  expect(names.some((name) => name.endsWith("~"))).toBe(true);
  for (const name of names)
    expect(await serveShelf({ kind: "find", directory, name })).toMatchObject({ path: `${directory}/memo-${name}` });

  const [folder] = names[0].split("/");
  const content = new Uint8Array();
  for (const kind of ["find", "list", "get", "put", "remove"]) {
    for (const name of [`${folder}/../../private.txt`, `${folder}/..`, "runs/swept", ""])
      await expect(serveShelf({ kind, directory, name, content })).rejects.toThrow("No dataset keeps");
    await expect(serveShelf({ kind, directory: home, name: names[0], content })).rejects.toThrow("No dataset keeps");
  }
  expect(readFileSync(`${home}/private.txt`, "utf8")).toBe("mine");
});
