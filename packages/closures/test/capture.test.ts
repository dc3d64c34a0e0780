import {
  ClosureError,
  capture,
  decodeValue,
  encodeValue,
  HANDLE,
  prepare,
  registerModule,
  restore,
} from "@heddle/closures";
import { beforeAll, expect, test } from "vitest";
import { node } from "./fixtures/project.mjs";

beforeAll(prepare);

test("a function means what it meant when it was captured", async () => {
  let factor = 2;
  const offsets = [1];
  const { bytes } = capture((x) => x * factor + offsets[0]);
  factor = 100;
  offsets[0] = 100;
  expect((await restore(bytes)).value(3)).toBe(7);
});

test("only the variables that a function uses are sent", () => {
  const secret = "hunter2";
  const used = "visible";
  const [task] = [() => used, () => secret];
  const text = Buffer.from(capture(task).bytes).toString("latin1");
  expect([text.includes("visible"), text.includes("hunter2")]).toEqual([true, false]);
});

test("a handle travels as its data, once", async () => {
  const handle = { unsendable: new Proxy({}, {}), [HANDLE]: () => ({ id: 7 }) };
  const pair = [handle];
  const { bytes, handles } = capture(() => [handle, pair[0]]);
  expect(handles).toEqual([handle]);
  const { value, changedData } = await restore(bytes, { revive: (data) => ({ ...data, count: 0 }) });
  const [a, b] = value();
  a.count++;
  expect([a, a === b, changedData()]).toEqual([{ id: 7, count: 1 }, true, []]);
});

test("a refusal has the label, the path, a code and a remedy", () => {
  const job = {
    lines: {
      [HANDLE]() {
        throw new Error("a dataset cannot be used inside a task. Use join().");
      },
    },
  };
  const attempt = () => capture(() => job.lines, { label: "the function given to map()" });
  expect(attempt).toThrow(ClosureError);
  expect(attempt).toThrow(
    expect.objectContaining({
      code: "CANNOT_SEND",
      path: "job.lines",
      message:
        'the function given to map() cannot be sent to executors because of "job.lines": a dataset cannot be used inside a task. Use join().',
    }),
  );
});

test("a registered module's functions, classes and instances travel by name", async () => {
  const unsendable = new Proxy({}, {});
  class Format {
    path = "a.csv";
    read() {
      return unsendable;
    }
  }
  const split = () => unsendable;
  registerModule("@heddle/example", { Format, split });
  const format = new Format();
  const captured = capture(() => [split, format]);
  expect(captured).toMatchObject({ packages: [], carriesClasses: false });
  const [sameSplit, copy] = (await restore(captured.bytes)).value();
  expect(sameSplit).toBe(split);
  expect(copy).toStrictEqual(format);
  expect(decodeValue(encodeValue(format))).toStrictEqual(format);
});

test.each([
  ["an alias", (rows) => () => rows.map((row) => (row.n = 1))],
  ["Object.assign", (rows) => () => Object.assign(rows[0], { n: 1 })],
  ["destructuring", (rows) => () => ([rows[0].n] = [1])],
  ["a computed call", (rows) => (name) => rows[name]()],
])("changedData notices a change made through %s", async (_, make) => {
  const { value, changedData } = await restore(capture(make([{ n: 0 }])).bytes);
  value("pop");
  expect(changedData()).toEqual(["rows"]);
});

test("changedData names each variable that changed, and no other", async () => {
  const counts = new Map([["a", 1]]);
  const nested = { rows: [{ n: 0 }] };
  const big = Array.from({ length: 200_000 }, (_, i) => ({ i }));
  const untouched = { pattern: /a/g, list: [Number.NaN] };
  const task = () => [counts.set("a", 2), nested.rows[0].n++, big.pop(), untouched.pattern.test("aa")];
  const { value, changedData } = await restore(capture(task).bytes);
  expect(changedData()).toEqual([]);
  value();
  expect(changedData()).toEqual(["counts", "nested", "big"]);
});

test("a task cannot load the program's own modules", async () => {
  const { value } = await restore(capture(() => import("./fixtures/matrix/sibling.js")).bytes);
  await expect(value()).rejects.toThrow(/sibling.*Import it at the top of the file/);
});

test("restoring and encoding load no parser, bundler or inspector", async () => {
  class Point {
    #x = 1;
    x() {
      return this.#x;
    }
  }
  const bytes = Buffer.from(capture(() => new Point()).bytes).toString("hex");
  const script = `
    import { createRequire } from "node:module";
    const { restore, encodeValue, decodeValue } = await import(${JSON.stringify(new URL("../dist/index.js", import.meta.url))});
    const { value } = await restore(Buffer.from("${bytes}", "hex"));
    const x = decodeValue(encodeValue(value())).x();
    const loaded = [...Object.keys(createRequire(import.meta.url).cache), ...process.moduleLoadList];
    console.log(x, loaded.filter((name) => /acorn\\W[^ ]*js$|eslint|esbuild|^NativeModule inspector/.test(name)));`;
  expect(await node(["--input-type=module", "-e", script])).toEqual({ code: 0, stdout: "1 []\n", stderr: "" });
});
