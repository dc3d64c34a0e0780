import { expect, test } from "vitest";
import { z } from "zod";
import { read } from "../../dist/index.js";
import { failure, MemoryFiles } from "../memory-files.js";

const valuesOf = (values, options) => {
  const fileSystem = new MemoryFiles({ "in.jsonl": values.map((value) => JSON.stringify(value)).join("\n") });
  return read("jsonLines", "in.jsonl", { ...options, fileSystem });
};

const Event = z.object({ id: z.number().min(3), name: z.string().transform((name) => `${name}!`) });

test.each(
  Object.entries({
    "a schema": Event,
    "an async schema": Event.refine(async () => true),
    "a function that builds a schema": () => Event,
    "a function": (value) => Event.parse(value),
    "an async function": (value) => Event.parseAsync(value),
  }),
)("parse takes %s", async (_, parse) => {
  const events = valuesOf([{ id: 1, name: "a" }, { id: 3, name: "b" }, null], { parse, badRecords: { max: 2 } });
  expect([await events.toArray(), events.badRecordCount]).toEqual([[{ id: 3, name: "b!" }], 2]);
});

test("a refused record is named with its line and the field at fault", async () => {
  await expect(valuesOf([{ id: 3, name: "a" }, { id: 4 }], { parse: Event }).toArray()).rejects.toMatchObject(
    failure("INVALID_RECORD", /in\.jsonl, line 2 .*\(name: Invalid input.*`\{"id":4\}`.*badRecords/),
  );
});
