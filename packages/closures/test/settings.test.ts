import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { node, project, RUNNER } from "./fixtures/project.mjs";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

test("real packages are as the driver configured them, with or without a shared disk", {
  tags: "slow",
  timeout: 120_000,
}, async () => {
  const { stdout, stderr } = await node([RUNNER, here("./fixtures/settings/print.mjs")]);
  const outcomes = Object.entries(JSON.parse(stdout || "{}"));
  expect(outcomes.length, stderr).toBe(16);
  expect(outcomes.filter(([, outcome]) => outcome !== "right")).toEqual([]);
});

const PACKAGES = {
  "node_modules/money/package.json": '{ "name": "money" }',
  "node_modules/money/index.js": `
    const { appendFileSync } = require("node:fs");
    function create() {
      let unit = "USD";
      const money = (n) => (Reflect.spell?.(n) ?? n) + " " + unit;
      money.setUnit = (value) => { unit = value; };
      money.configure = (value) => { appendFileSync("effects", "x"); money.unit = unit = value; };
      money.audit = () => appendFileSync("effects", "x");
      money.Settings = { set currency(value) { unit = value; } };
      return money;
    }
    module.exports = create();
    module.exports.default = create();`,
  "node_modules/money/euro.js": 'require("./index.js").setUnit("EUR");',
  "node_modules/spelling/package.json": '{ "name": "spelling" }',
  "node_modules/spelling/index.js": 'Reflect.spell = (n) => ["zero", "one"][n];',
  "settings.mjs": 'import money from "money"; money.setUnit("EUR");',
};

async function outcomeOf(statements, hasLoader, task = "(n) => money(n)") {
  const folder = project({
    ...PACKAGES,
    effects: "",
    "job.mjs": `
      import money from "money";
      import { startExecutor } from ${JSON.stringify(here("./fixtures/remote.mjs"))};
      ${statements}
      const executor = startExecutor();
      console.log(await executor.call(${task}, 1).catch((error) => error.code + ": " + error.message));
      await executor.close();`,
  });
  const { stdout, stderr } = await node([...(hasLoader ? [RUNNER] : []), "job.mjs"], folder);
  return { printed: stdout.trim() || stderr, effects: readFileSync(join(folder, "effects"), "utf8") };
}

const REFUSED = expect.stringMatching(/^PACKAGE_SETTINGS_DIFFER: .*"money".*perExecutor/);

describe.for([true, false])("with the loader: %s", (hasLoader) => {
  test.for([
    'money.setUnit("EUR");',
    'money.Settings.currency = "EUR";',
    'import "./settings.mjs";',
    'const apply = (settings) => { settings.currency = "EUR"; }; apply(money.Settings);',
  ])("%s is repeated, or refused", async (statements) => {
    expect((await outcomeOf(statements, hasLoader)).printed).toEqual(hasLoader ? "1 EUR" : REFUSED);
  });

  test.for([
    ['import "money/euro.js";', "1 EUR"],
    ['import "spelling";', "one USD"],
  ])("%s is repeated", async ([statements, printed]) => {
    expect((await outcomeOf(statements, hasLoader)).printed).toBe(printed);
  });

  test("a setting that also acts outside the process is refused, and acts once", async () => {
    expect(await outcomeOf('money.configure("EUR");', hasLoader)).toEqual({ printed: REFUSED, effects: "x" });
  });

  test("a call that only acts outside the process is neither repeated nor refused", async () => {
    expect(await outcomeOf("money.audit();", hasLoader)).toEqual({ printed: "1 USD", effects: "x" });
  });

  test("the remedy works: the function makes the change too", async () => {
    const task = '(n) => { money.configure("EUR"); return money(n); }';
    expect((await outcomeOf('money.configure("EUR");', hasLoader, task)).printed).toBe("1 EUR");
  });
});
