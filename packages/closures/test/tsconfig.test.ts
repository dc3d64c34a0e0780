import { expect, test } from "vitest";
import { runJob } from "./fixtures/project.mjs";

const print = (expression) => `console.log(JSON.stringify(${expression}));`;
const options = (compilerOptions, rest = {}) => JSON.stringify({ compilerOptions, ...rest });

test("paths and baseUrl are followed through comments, packages and lists of parents", async () => {
  const files = {
    "tsconfig.json": `\uFEFF{ // The later parent wins.
      "extends": ["@acme/config", "./config/paths"], }`,
    "node_modules/@acme/config/tsconfig.json": options({ paths: { "@/*": ["./wrong/*"] }, jsxFactory: "h" }),
    "config/paths.json": options({
      jsx: "preserve",
      paths: { "@/*": ["../absent/*", "../src/*"], typed: ["../typed.d.ts"], "#one": ["../src/one.ts"] },
    }),
    "typed.d.ts": "export declare const typed: string;",
    "node_modules/typed/index.js": 'exports.typed = "package";',
    "src/one.ts": "export const one = 1;",
    "src/two/index.tsx": "const h = (tag: string) => tag; export const two = <b />;",
    "src/old.cts": 'export const old: number = require("@/one").one + 2;',
    "inner/tsconfig.json": options({ baseUrl: "lib" }),
    "inner/lib/four.ts": "export const four = 4;",
    "inner/lib/path.ts": 'export const sep = "mine";',
    "inner/index.ts": 'export { four } from "four"; export { sep } from "path";',
    "job.ts": `import { one } from "@/one.js"; import { one as same } from "#one"; import { two } from "@/two";
      import old from "@/old.cjs"; import { typed } from "typed"; import { four, sep } from "./inner";
      ${print("[one, same, two, old.old, typed, four, sep]")}`,
  };
  expect(await runJob(files)).toEqual([1, 1, "b", 3, "package", 4, "/"]);
});

test("a file takes the options of the referenced project that includes it", async () => {
  const files = {
    "tsconfig.json": JSON.stringify({ files: [], references: [{ path: "web" }, { path: "./tsconfig.jobs.json" }] }),
    "web/tsconfig.json": options({}),
    "tsconfig.jobs.json": options(
      { useDefineForClassFields: false, jsx: "react-jsx", jsxImportSource: "tiny" },
      { include: ["*.tsx"] },
    ),
    "node_modules/tiny/package.json": '{ "exports": { "./jsx-runtime": "./index.js" } }',
    "node_modules/tiny/index.js": "exports.jsx = (tag) => tag;",
    "job.tsx": `class Row { id?: number } ${print("[Object.keys(new Row()), <i />]")}`,
  };
  expect(await runJob(files, "job.tsx")).toEqual([[], "i"]);
});

const travelling = (declarations) => `
  import { prepare } from "heddle";
  import { startExecutor } from "remote";
  let applied = 0;
  ${declarations}
  await prepare();
  const executor = startExecutor();
  const mine = new Price(1);
  const [sum, made, count] = await executor.call((n) => [mine.total() + new Price(n).total(), new Price(n), applied], 10);
  ${print("[sum, made.total(), made instanceof Price, Price.label, count]")}
  await executor.close();`;

test("classes with experimental decorators travel, and are not decorated again", async () => {
  const job = travelling(`
    const label = (text) => (target) => { applied++; return class extends target { static label = text; }; };
    const times = (n) => (_, __, d) => { const own = d.value; applied++; d.value = function () { return n * own.call(this); }; };
    const note = () => void applied++;
    @label("price") class Price {
      @note net: number;
      constructor(@note net: number) { this.net = net; }
      @times(2) total() { return this.net; }
    }`);
  const files = { "tsconfig.json": options({ experimentalDecorators: true }), "job.ts": job };
  expect(await runJob(files)).toEqual([22, 20, true, "price", 4]);
});

test("so do classes with standard decorators", async () => {
  const job = travelling(`
    const label = (text) => (target) => { applied++; target.label = text; };
    const times = (n) => (own) => { applied++; return function () { return n * own.call(this); }; };
    const plus = (n) => () => { applied++; return (value) => value + n; };
    const kept = ({ get }) => { applied++; return { get() { return get.call(this); } }; };
    @label("price") class Price {
      @plus(1) fee = -1;
      @kept accessor net = 0;
      #tax = 0;
      constructor(net: number) { this.net = net; }
      @times(2) total() { return this.net + this.fee + this.#tax; }
    }`);
  expect(await runJob({ "tsconfig.json": options({ target: "ESNext" }), "job.ts": job })).toEqual([
    22,
    20,
    true,
    "price",
    4,
  ]);
});

test.for([
  [{ "tsconfig.json": '{\n  "compilerOptions": { "a": 1 "b": 2 } }' }, /tsconfig\.json:2:31: comma expected/],
  [{ "tsconfig.json": '{ "extends": "./base" }', "base.json": "{ oops }" }, /base\.json:1:3: invalid symbol/],
  [{ "tsconfig.json": '{ "extends": "@acme/absent" }' }, /tsconfig\.json: .*@acme\/absent.*install the package/],
])("a broken tsconfig is named (%#)", async ([files, message]) => {
  await expect(runJob({ ...files, "job.ts": "" })).rejects.toThrow(message);
});
