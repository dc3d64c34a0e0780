import { expect, test } from "vitest";
import { runJob } from "./fixtures/project.mjs";

function pack(name, files, manifest = { type: "module" }) {
  const all = { "package.json": JSON.stringify({ name, main: "index.js", ...manifest }), ...files };
  return Object.fromEntries(Object.entries(all).map(([file, text]) => [`node_modules/${name}/${file}`, text]));
}

/** `body` has two executors: `far` can read no package from disk, and `near` is sent no bundle. */
function job(imports, body) {
  return {
    "job.ts": `
      import { bundlePackages, capture, prepare, registerModule } from "heddle";
      import { startExecutor } from "remote";
      ${imports}
      await prepare();
      const [near, far] = [startExecutor(), startExecutor({ isolated: true })];
      const failure = (error) => error.code + " " + error.message;
      try { console.log(JSON.stringify(await (async () => { ${body} })())); }
      finally { await near.close(); await far.close(); }`,
  };
}

test("packages bundled at different times share one copy of what they both import", async () => {
  const files = {
    ...pack("ids", { "index.js": "let last = 0; exports.next = () => ++last;" }, {}),
    ...pack("left", { "index.js": 'import ids from "ids"; export const left = () => ids.next();' }),
    ...pack("right", { "index.js": 'import { next } from "ids"; export const right = () => next();' }),
    ...job(
      'import { left } from "left";',
      `const one = await far.call(() => left());
       const { right } = await import("right");
       const two = await far.call(() => right());
       const ids = async (fn) => (await bundlePackages(capture(fn).packages)).map(({ id }) => id);
       const [a, b] = [await ids(left), await ids(right)];
       return [one, two, a.length, b.length, b.includes(a[0])];`,
    ),
  };
  expect(await runJob(files)).toEqual([1, 2, 1, 2, true]);
});

test("a bundled package keeps Node's meaning of imports", async () => {
  const files = {
    ...pack("compiled", { "index.js": 'exports.__esModule = true; exports.default = "inner";' }, {}),
    ...pack("mixed", {
      "index.js": `import compiled from "compiled"; import own from "./own.js"; import { sep } from "node:path";
        export default async () => [compiled.default, own(), sep, (await import("./late.js")).late, import.meta.url.endsWith("index.js"), (await import("./data.cjs")).default.n];`,
      "own.js": 'import main from "./index.js"; export default () => typeof main;',
      "late.js": 'export const late = "late";',
      "data.cjs": '#!/usr/bin/env node\nmodule.exports = require("./data.json"); try { require("absent"); } catch {}',
      "data.json": '{ "n": 3 }',
    }),
    ...job('import mixed from "mixed";', "return [await mixed(), await far.call(() => mixed())];"),
  };
  const expected = ["inner", "function", "/", "late", true, 3];
  expect(await runJob(files)).toEqual([expected, expected]);
});

test("a package that reads its own files works where it is installed, and is named where it is not", async () => {
  const files = {
    ...pack(
      "words",
      {
        "index.js":
          'const text = require("fs").readFileSync(__dirname + "/words.txt", "utf8"); exports.words = () => text;',
        "words.txt": "warp weft",
      },
      {},
    ),
    ...job(
      'import { words } from "words";',
      "return [(await near.send(capture(words), [0], { bundle: true })).results[0], await far.call(() => words()).catch(failure)];",
    ),
  };
  expect(await runJob(files)).toEqual([
    "warp weft",
    expect.stringMatching(/^PACKAGE_UNAVAILABLE The package "words" .* must be installed on every machine/),
  ]);
});

test("without a bundle, an executor that lacks a package names it", async () => {
  const files = {
    ...pack("modern", { "index.js": "export const one = () => 1;" }),
    ...pack("classic", { "index.js": "exports.two = () => 2;" }, {}),
    ...job(
      'import { one } from "modern"; import { two } from "classic";',
      `const attempt = (fn) => far.send(capture(fn), [0], { bundle: false }).catch(failure);
       return [await attempt(one), await attempt(two)];`,
    ),
  };
  expect(await runJob(files)).toEqual(
    ["modern", "classic"].map((name) => expect.stringContaining(`PACKAGE_UNAVAILABLE The package "${name}"`)),
  );
});

test("a package with top-level await works too", async () => {
  const files = {
    ...pack("slow", { "index.js": "const base = await Promise.resolve(40); export const add = (x) => base + x;" }),
    ...job(
      'import { add } from "slow";',
      "return [await near.call((x) => add(x), 1), await far.call((x) => add(x), 2)];",
    ),
  };
  expect(await runJob(files)).toEqual([41, 42]);
});

test("an instance keeps a class that the task never named", async () => {
  const files = {
    ...pack("spans", {
      "index.js": 'import { Span } from "./span.js"; export const between = (a, b) => new Span(b - a);',
      "span.js": "export class Span { constructor(n) { this.n = n; } twice() { return this.n * 2; } }",
    }),
    ...job(
      'import { between } from "spans";',
      `const spans = [await near.call(() => between(1, 3)), await far.call(() => between(1, 4))];
       return spans.map((span) => [span.twice(), span.constructor === between(0, 0).constructor]);`,
    ),
  };
  expect(await runJob(files)).toEqual([
    [4, true],
    [6, true],
  ]);
});

test("a class that a package does not export is still the package's own", async () => {
  const files = {
    ...pack("trees", {
      "index.js": `const EMPTY = {}; class Leaf { get() { return EMPTY; } }
        export const leaf = () => new Leaf(); export const isLeaf = (x) => x instanceof Leaf && x.get() === EMPTY;`,
    }),
    ...job(
      'import { isLeaf, leaf } from "trees";',
      `const mine = leaf();
       const task = capture(() => [isLeaf(mine), leaf()]);
       const answers = [await near.send(task, [0]), await far.send(task, [0])];
       return answers.map(({ results: [[arrived, made]] }) => [arrived, isLeaf(made)]);`,
    ),
  };
  expect(await runJob(files)).toEqual([
    [true, true],
    [true, true],
  ]);
});

test("an instance of a class that its package completes on first use is refused", async () => {
  const files = {
    ...pack("lazy", {
      "index.js": 'import { install } from "./install.js"; export function Schema() { install(Schema.prototype); }',
      "install.js":
        'export const install = (to) => Object.defineProperty(to, "valid", { get: () => true, configurable: true });',
    }),
    ...job(
      'import { Schema } from "lazy";',
      `const schema = new Schema();
       const makeSchema = () => new Schema();
       return [await near.call(() => schema.valid).catch(failure), await far.call(() => makeSchema().valid)];`,
    ),
  };
  expect(await runJob(files)).toEqual([expect.stringMatching(/"schema": .*at run time. Create it inside/), true]);
});

test("an exported object travels by reference, with the state of its module", async () => {
  const files = {
    ...pack("tools", {
      "index.js":
        "const guard = new Proxy({}, { get: () => 5 }); export default { math: { five() { return guard.x; } } };",
    }),
    ...job('import tools from "tools";', "return far.call(() => tools.math.five());"),
  };
  expect(await runJob(files)).toBe(5);
});

test("instances whose package hides their state are refused", async () => {
  const files = {
    ...pack("hidden", {
      "index.js": `export class Counter { #n = 0; next() { return ++this.#n; } }
        const state = Symbol("state"); export class Keyed { constructor() { this[state] = 1; } }`,
    }),
    ...job(
      'import { Counter, Keyed } from "hidden";',
      `const [counter, keyed] = [new Counter(), new Keyed()];
       return Promise.all([near.call(() => counter).catch(failure), near.call(() => keyed).catch(failure), far.call(() => new Counter().next())]);`,
    ),
  };
  expect(await runJob(files)).toEqual([
    expect.stringMatching(/"counter": the class Counter .* #private/),
    expect.stringMatching(/"keyed": .*Symbol\(state\)/),
    1,
  ]);
});

test("Heddle in node_modules is never bundled", async () => {
  const files = {
    ...pack("@heddle/example", {
      "index.js": "export const sum = (a, b) => a + b; export const paired = (f) => (x) => [x, f(x)];",
    }),
    ...job(
      'import { paired, sum } from "@heddle/example";',
      `registerModule("@heddle/example", { sum });
       const made = paired((x) => x * 2);
       return [capture([sum, made]).packages, await far.call(made, 2), await far.call(() => sum(1, 2)).catch(failure)];`,
    ),
  };
  expect(await runJob(files)).toEqual([[], [2, 4], expect.stringMatching(/"@heddle\/example" is not registered/)]);
});
