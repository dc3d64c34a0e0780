import { connect } from "@heddle/datasets";
import { afterAll, expect, test } from "vitest";
import { failure } from "./memory-files.js";

const ctx = await connect({ cluster: "inline", executors: 1 });
afterAll(() => ctx.close());

test.each([
  [() => ctx.csv("a.csv", { delimiter: ";" }), /csv\(\) has no option 'delimiter'.* separator/],
  [() => ctx.jsonLines("a.jsonl", { schema: {} }), /no option 'schema'.* parse/],
  [() => ctx.parquet("a.parquet", { encoding: "utf-8" }), /no option 'encoding'/],
  [() => ctx.textFile("a.txt", 8), /an object such as \{ splitSize/],
  [() => ctx.range(0, 1).mapAsync(async (n) => n, { concurency: 2 }), /no option 'concurency'.* concurrency/],
])("an option that does not exist is refused (%#)", (call, message) => {
  expect(call).toThrow(expect.objectContaining(failure("INVALID_ARGUMENT", message)));
});
