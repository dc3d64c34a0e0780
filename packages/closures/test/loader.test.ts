import { expect, test } from "vitest";
import { node, project, RUNNER, runJob } from "./fixtures/project.mjs";

const print = (expression) => `console.log(JSON.stringify(${expression}));`;

test.for([{}, { "package.json": "{}" }, { "package.json": '{ "type": "commonjs" }' }])(
  "a .ts file is an ES module (%j)",
  async (manifest) => {
    expect(
      await runJob({ ...manifest, "job.ts": print("[await Promise.resolve(1 as number), typeof import.meta.url]") }),
    ).toEqual([1, "string"]);
  },
);

test("imports are found as TypeScript finds them", async () => {
  const files = {
    "job.ts": `import { a } from "./a.js"; import { b } from "./b"; import { c } from "./c"; import { d } from "./d.mjs";
      import e from "./e.cjs"; import { f } from "./f.js"; import { g } from "./g.model"; import { both } from "./both.js";
      import data, { n } from "./data.json"; import strict from "./data.json" with { type: "json" };
      import type { Absent } from "./absent.js"; import { OnlyType } from "./a.js";
      ${print("[a, b, c, d, e.e, f, g, both, data.n, n, strict.n]")}`,
    "a.ts": "export const a: number = 1; export interface OnlyType {}",
    "b.ts": "export const b = 2;",
    "c/index.ts": "export const c = 3;",
    "d.mts": "export const d: number = 4;",
    "e.cts": 'import helper = require("./helper"); export const e: number = helper.five;',
    "helper.ts": "export const five: number = 5;",
    "f.tsx": "const React = { createElement: (tag: string) => tag }; export const f = <b />;",
    "g.model.ts": "export const g = 7;",
    "both.js": 'export const both = "js";',
    "both.ts": 'export const both = "ts";',
    "data.json": '{ "n": 8 }',
  };
  expect(await runJob(files)).toEqual([1, 2, 3, 4, 5, "b", 7, "js", 8, 8, 8]);
});

test("enums, namespaces, parameter properties and decorators run and travel", async () => {
  const job = `\uFEFF#!/usr/bin/env heddle
    import { prepare } from "heddle";
    import { startExecutor } from "remote";
    enum Unit { Gram = 1, Kilo = 1000 }
    namespace Units { export const base = Unit.Kilo; }
    const doubled = (method) => function (...args) { return 2 * method.apply(this, args); };
    class Weight { constructor(private unit: Unit) {} @doubled of(n: number) { return n * this.unit; } }
    await prepare();
    const executor = startExecutor();
    ${print("await executor.call((n) => [new Weight(Units.base).of(n), Unit[1]], 3)")}
    await executor.close();`;
  expect(await runJob({ "job.ts": job.replaceAll("\n", "\r\n") })).toEqual([6000, "Gram"]);
});

test("aliases win over what is installed, for import and for require", async () => {
  const files = {
    "node_modules/heddle/index.js": "exports.capture = 'impostor';",
    "other.cjs": 'module.exports = require("heddle").capture;',
    "job.ts": `import { capture } from "heddle"; import other from "./other.cjs"; ${print("[typeof capture, other === capture]")}`,
  };
  expect(await runJob(files)).toEqual(["function", true]);
});

test("revealing `this` changes nothing that a program can see", async () => {
  const job = `
    class Base { constructor(f) { this.f = f; } }
    class Derived extends Base {
      field = () => this;
      static own = () => this;
      constructor() { super(() => this); const named = async (a = this) => () => () => this; this.named = named; }
    }
    const d = new Derived();
    ${print("[d.f() === d, d.field() === d, Derived.own() === Derived, (await d.named())()() === d, d.field.name, d.named.name]")}`;
  expect(await runJob({ "job.mjs": job }, "job.mjs")).toEqual([true, true, true, true, "field", "named"]);
});

test("an arrow's `this` travels from a CommonJS job", async () => {
  const job = `
    const { capture, prepare, restore } = require("heddle");
    const scaler = { factor: 3, make() { return (x) => x * this.factor; } };
    prepare().then(() => restore(capture(scaler.make()).bytes)).then(({ value }) => console.log(value(2)));`;
  expect(await runJob({ "job.cjs": job }, "job.cjs")).toBe(6);
});

test("a stack names the line and column in the TypeScript", async () => {
  const job = [
    "interface Gap {",
    "}",
    "class A { run() { const f = (): never => { this; throw new Error('x'); }; f(); } }",
    "new A().run();",
  ];
  const { stderr } = await node([RUNNER, "job.ts"], project({ "job.ts": job.join("\n") }));
  expect(stderr).toContain(`job.ts:3:${job[2].indexOf("new Error") + 1}`);
});

test.for(["ts", "mts", "cts", "mjs", "js"])("a syntax error in a .%s file names it and the line", async (extension) => {
  const folder = project({
    "job.ts": `import "./bad.${extension}";`,
    [`bad.${extension}`]: "export const a = 1;\nconst b = ;\n",
  });
  const { code, stderr } = await node([RUNNER, "job.ts"], folder);
  expect(code).toBe(1);
  expect(stderr).toContain(`bad.${extension}:2`);
});

test("a missing import names what was written", async () => {
  await expect(runJob({ "job.ts": 'import "./absent.js";' })).rejects.toThrow(/Cannot find module .*absent\.js/);
});
