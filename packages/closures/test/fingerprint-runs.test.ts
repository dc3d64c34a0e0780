import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { node, project, RUNNER } from "./fixtures/project.mjs";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

async function run(folder, ...args) {
  const { code, stdout, stderr } = await node([RUNNER, "job.ts", ...args], folder);
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  return JSON.parse(stdout);
}

const HEAD = `import * as heddle from "heddle";
  await heddle.prepare();
  const print = (fn) => heddle.fingerprintOf(heddle.capture(fn), () => undefined);`;

const changed = (before, after) =>
  after.ingredients.flatMap(({ name, digest }) =>
    before.ingredients.some((each) => each.name === name && each.digest === digest) ? [] : [name],
  );

const manifest = (name, version, dependencies = {}) => JSON.stringify({ name, version, dependencies });

describe("packages", () => {
  const many = (folder) => Object.fromEntries(Array.from({ length: 210 }, (_, i) => [`${folder}/${i}.js`, ""]));
  const FILES = {
    "package.json": manifest("job", "1.0.0", { top: "^1.0.0", lazy: "^1.0.0", copied: "file:../copied" }),
    "node_modules/top/package.json": manifest("top", "1.0.0", { deep: "*" }),
    "node_modules/top/index.js": 'exports.top = (x) => require("deep") + x;',
    "node_modules/deep/package.json": manifest("deep", "1.0.0", { top: "*" }),
    "node_modules/deep/index.js": "module.exports = 1;",
    "node_modules/lazy/package.json": manifest("lazy", "1.0.0"),
    "node_modules/unused/package.json": manifest("unused", "1.0.0"),
    "node_modules/copied/package.json": manifest("copied", "1.0.0"),
    ...many("node_modules/copied"),
    "linked/package.json": manifest("linked", "1.0.0"),
    ...many("linked"),
    "job.ts": `import { top } from "top"; import { createRequire } from "node:module"; ${HEAD}
      const require = createRequire(import.meta.url);
      class Loader { load() { return import("lazy/part.js"); } }
      console.log(JSON.stringify([
        print((x) => [top(x), new Loader(), require("copied"), import("linked"), import("node:fs")]),
        print((name) => import(name)),
      ]));`,
  };
  function printed(edits) {
    const folder = project({ ...FILES, ...edits });
    symlinkSync(join(folder, "linked"), join(folder, "node_modules/linked"));
    return run(folder);
  }

  test("count by their versions, their dependencies' and, where a version may lie, their files", async () => {
    const cases = [
      [{ "node_modules/unused/package.json": manifest("unused", "2.0.0"), "node_modules/top/.cache/model": "" }, []],
      [{ "node_modules/deep/package.json": manifest("deep", "1.0.1", { top: "*" }) }, ["top"]],
      [{ "node_modules/lazy/package.json": manifest("lazy", "1.0.1"), "linked/7.js": "1" }, ["lazy", "linked"]],
      [{ "node_modules/copied/7.js": "1", "node_modules/top/other.js": "" }, ["copied", "top"]],
    ];
    const [[named, computed], ...results] = await Promise.all([{}, ...cases.map(([edits]) => edits)].map(printed));
    for (const [at, [, names]] of cases.entries()) {
      const [after, anyPackage] = results[at];
      expect(changed(named, after).sort()).toEqual(names.map((name) => `the package ${name}`));
      expect([after.digest === named.digest, anyPackage.digest === computed.digest]).toEqual([at === 0, at === 0]);
    }
  });
});

function besidePackages(job) {
  const folder = project({ "job.ts": job });
  symlinkSync(here("../node_modules"), join(folder, "node_modules"));
  return folder;
}

test("settings, patches, the environment and arguments count as they were at the capture", async () => {
  const job = (imports, precision, patch, url) => `${imports} ${HEAD}
    Decimal.set({ precision: ${precision} });
    dayjs.extend(utc);
    BigInt.prototype.toJSON = function () { return ${patch}(this); };
    process.env.API_URL = "${url}";
    process.env.UNNAMED = String(process.pid);
    const captured = heddle.capture((x) => [new Decimal(x), dayjs.utc(x), process.env.API_URL, process.argv[3]]);
    Decimal.set({ precision: process.pid });
    process.env.API_URL = String(process.pid);
    console.log(JSON.stringify(heddle.fingerprintOf(captured, () => undefined)));`;
  const imports = [
    'import Decimal from "decimal.js";',
    'import dayjs from "dayjs";',
    'import utc from "dayjs/plugin/utc.js";',
  ];
  const reordered = `import { chunk } from "lodash-es/array.js"; chunk; ${imports.toReversed().join("")}`;
  const [before, same, after] = await Promise.all([
    run(besidePackages(job(imports.join(""), 5, "String", "secret-one")), "monday"),
    run(besidePackages(job(reordered, 5, "String", "secret-one")), "monday"),
    run(besidePackages(job(imports.join(""), 6, "Number", "secret-two")), "tuesday"),
  ]);
  expect(changed(before, same)).toEqual([]);
  expect(same.digest).toBe(before.digest);
  expect(changed(before, after).sort()).toEqual([
    "a function in the change to BigInt.prototype.toJSON",
    "the environment variable API_URL",
    "the settings of decimal.js",
    "the value `process.argv`",
  ]);
  expect(JSON.stringify(before)).not.toMatch(/secret|monday/);
});

test("a later run in another folder decodes records with its own classes, symbols and packages", async () => {
  const files = {
    "node_modules/money/package.json": manifest("money", "1.0.0"),
    "node_modules/money/index.js": "exports.Money = class Money { cents = 5; };",
    "job.ts": `import { Money } from "money"; ${HEAD}
      const stored = process.argv[3];
      if (stored) print(((other) => () => [other, class Earlier {}])([Symbol(), class {}]));
      class Level { static LOW = new Level(); #rank = 1; rank() { return this.#rank; } }
      const MARK = Symbol("mark");
      const make = () => [new Level(), Level.LOW, MARK, new Money()];
      const { digest, identities } = print(make);
      const record = heddle.withIdentities(identities, () =>
        stored ? heddle.decodeValue(Buffer.from(stored, "hex")) : heddle.encodeValue(make()));
      console.log(JSON.stringify({
        digests: [digest, heddle.digestOf(make(), identities), heddle.digestOf(new Money())],
        record: stored
          ? [record[0].rank(), record[1] === Level.LOW, record[2] === MARK, record[3] instanceof Money]
          : Buffer.from(record).toString("hex"),
      }));`,
  };
  const first = await run(project(files));
  expect(await run(project(files), first.record)).toEqual({ digests: first.digests, record: [1, true, true, true] });
});

test("ingredients have the names and lines of the user's source", async () => {
  const folder = project({});
  const lines = [
    HEAD.replaceAll("\n", ""),
    "export const rate = 1;",
    "function make(rate: number) {",
    "  const parse = (x: string) =>",
    "    Number(x) * rate;",
    "  return (x: string) => parse(x);",
    "}",
    "console.log(JSON.stringify(print(make(2)).ingredients));",
  ];
  writeFileSync(join(folder, "job.ts"), lines.join("\n"));
  expect((await run(folder)).map(({ name, position }) => [name, position.replace(folder, "")])).toEqual([
    ["the function", "/job.ts:6"],
    ["the function `parse`", "/job.ts:4"],
    ["the value `rate`", "/job.ts:4"],
  ]);
});

test("every function that can travel has a fingerprint of its own, which is the same in each run", async () => {
  const script = here("./fixtures/print-fingerprints.ts");
  const [first, second] = await Promise.all([here("."), here("..")].map((cwd) => node([RUNNER, script], cwd)));
  expect(second).toEqual({ code: 0, stderr: "", stdout: first.stdout });
  const fingerprints = JSON.parse(first.stdout);
  expect(new Set(fingerprints.map(({ digest }) => digest)).size).toBe(fingerprints.length);
  for (const { ingredients } of fingerprints)
    expect(new Set(ingredients.map(({ name }) => name)).size).toBe(ingredients.length);
});
