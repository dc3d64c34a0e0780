import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { connect } from "@heddle/datasets";
import { type } from "arktype";
import * as v from "valibot";
import { afterAll, expect, test } from "vitest";
import { z } from "zod";
import * as mini from "zod/mini";
import { folder } from "../workspace.js";

// One executor, since each would have to load the three libraries.
const ctx = await connect({ cluster: "local", executors: 1 });
afterAll(() => ctx.close());

function fileOf(values) {
  const path = join(folder(), "in.jsonl");
  writeFileSync(path, values.map((value) => JSON.stringify(value)).join("\n"));
  return path;
}

const least = 2;
const Event = z.object({
  id: z.number().refine((id) => id > least),
  name: z.string().transform((name) => name + least),
});

test.each(
  Object.entries({
    zod: Event,
    "zod's own parse": Event.parse,
    "a function that uses a zod schema": (value) => Event.parse(value),
    valibot: v.object({
      id: v.pipe(
        v.number(),
        v.check((id) => id > least),
      ),
      name: v.pipe(
        v.string(),
        v.transform((name) => name + least),
      ),
    }),
    arktype: () =>
      type({ id: type("number").narrow((id) => id > least), name: type("string").pipe((name) => name + least) }),
    "an async schema": Event.refine(async () => true),
    "an async function": async ({ id, name }) =>
      id > least ? { id, name: name + least } : Promise.reject("too small"),
  }),
)("parse takes %s", async (_, parse) => {
  const path = fileOf([{ id: 1, name: "a" }, { id: 3, name: "b" }, { id: "x" }, null]);
  const events = ctx.jsonLines(path, { parse, badRecords: { max: 3 } });
  expect(await events.collect()).toEqual([{ id: 3, name: "b2" }]);
  expect(events.badRecordCount).toBe(3);
});

test("a schema that cannot travel is refused at once, with the way round", () => {
  const parse = {
    "~standard": { version: 1, vendor: "other", validate: (value) => ({ value }) },
    ready: Promise.resolve(),
  };
  expect(() => ctx.jsonLines("in.jsonl", { parse })).toThrow(/other schema.*function that builds it/);
  for (const schema of [type({ id: "number" }), type("string")]) {
    expect(() => ctx.jsonLines("in.jsonl", { parse: schema })).toThrow(/arktype schema.*parse: \(\) => type/);
  }
  expect(() => ctx.jsonLines("in.jsonl", { parse: {} })).toThrow(/parse must be/);
});

const Tree = z.object({
  size: z.int(),
  get children() {
    return z.array(Tree).optional();
  },
});
const Nested = z.lazy(() => z.union([z.number(), z.array(Nested)]));
const Base = z.object({ a: z.string().min(2), b: z.number().default(() => least) });
const SCHEMAS = {
  Tree,
  Nested,
  json: z.json(),
  strings: z
    .string()
    .trim()
    .toUpperCase()
    .max(3)
    .regex(/^[A-Z]*$/)
    .startsWith("A"),
  formats: z.union([z.email(), z.uuid(), z.url(), z.iso.datetime(), z.ipv4(), z.templateLiteral(["a", z.number()])]),
  numbers: z.number().int().positive().multipleOf(3),
  coerced: z.coerce.date(),
  flag: z.stringbool(),
  strict: Base.strict(),
  derived: Base.extend({ size: z.number().catch(7) })
    .omit({ b: true })
    .partial()
    .describe("derived"),
  superRefined: Base.superRefine(({ a }, context) => {
    if (a !== "ab") context.addIssue("not ab");
  }),
  checked: z.number().check((payload) => {
    if (payload.value > least) payload.issues.push({ code: "custom", message: "large", input: payload.value });
  }),
  tagged: z.discriminatedUnion("a", [
    z.object({ a: z.literal("ab") }),
    z.object({ a: z.enum(["x", "y"]), b: z.number() }),
  ]),
  record: z.record(z.enum(["a", "b"]), z.unknown()),
  tuple: z.tuple([z.number()], z.array(z.number())).readonly(),
  both: z.intersection(Base, z.object({ b: z.number().optional() })).nullable(),
  instance: z.preprocess((value) => (typeof value === "number" ? new Date(value) : value), z.instanceof(Date)),
  mini: mini.object({ a: mini.string().check(mini.minLength(2)) }),
};
const VALUES = [
  ...[
    null,
    true,
    1,
    3,
    -3,
    4.5,
    "",
    " ab ",
    "a1",
    "yes",
    "etl@example.com",
    "2024-05-01T00:00:00Z",
    [1, [2]],
    [1, ["x"]],
  ],
  ...[{}, { a: "ab" }, { a: "x" }, { a: "x", b: 1 }, { a: "abc", c: 1, size: "big" }],
  ...[
    { size: 1, children: [{ size: 2, children: [] }] },
    { size: 1, children: [{ size: 0.5 }] },
  ],
];

test.each(Object.entries(SCHEMAS))(
  "the zod schema %s judges alike on executors, before and after use",
  async (_, schema) => {
    const judge = (value) => {
      const { data, error } = schema.safeParse(value);
      return { data, error: error?.message };
    };
    const unused = ctx.parallelize(VALUES).map(judge);
    const expected = VALUES.map(judge);
    expect(await unused.collect()).toEqual(expected);
    expect(await ctx.parallelize(VALUES).map(judge).collect()).toEqual(expected);
  },
);
