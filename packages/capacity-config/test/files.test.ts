// biome-ignore-all lint/suspicious/noTemplateCurlyInString: Hadoop's variables are written so
import {
  CapacityConfigError,
  checkConfig,
  effectiveCapacities,
  loadConfig,
  parseConfig,
} from "@heddle/capacity-config";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { casesOf } from "../../../test/effort.js";
import { build, cluster, elements, findings, named, PREFIX, saved, TWO, xml } from "./configs.js";

const pairs = Object.entries(named(TWO));
const FORMS = {
  "queues.xml": `<?xml version="1.0"?>\n${xml(TWO)}`,
  "ambari.properties": `# Queues\n${pairs.map((pair) => pair.join("=")).join("\n")}\n`,
  "emr.json": JSON.stringify([{ Classification: "capacity-scheduler", Properties: named(TWO) }], null, 2),
  "reply.json": JSON.stringify({ property: pairs.map(([name, value]) => ({ name, value })) }, null, 2),
  "queues.yaml": "legacy: true\nqueues:\n  a: 70\n  b: 30%\n",
};
const memoryOfA = (config) => effectiveCapacities(config, cluster(10240, 10)).of("a").min["memory-mb"];
const valueIn = async (body, name = "x") => (await parseConfig(xml(elements(TWO) + body))).properties.get(name)?.value;
const property = (name, value, more = "") =>
  `<property><name>${name}</name><value>${value}</value>${more}</property>\n`;

describe.each(Object.entries(FORMS))("%s", (name, text) => {
  it.each([
    ["clean", text],
    ["saved on Windows", `\uFEFF${text.replaceAll("\n", "\r\n")}`],
    ["in UTF-16", Buffer.from(`\uFEFF${text}`, "utf16le")],
    ["with carriage returns alone", text.replaceAll("\n", "\r")],
    ["with stray spaces", text.replaceAll("\n", "  \n\n").replace("70", " 70 ").replace("a,b", " a , b ")],
  ])("reads the same %s, whatever it is called", async (_, content) => {
    for (const file of [name, "queues.txt"]) {
      const config = await loadConfig(saved({ [file]: content }));
      expect([memoryOfA(config), config.warnings]).toEqual([7167, []]);
    }
  });

  it("gives a configuration or diagnostics however it is damaged", async () => {
    const edit = fc.tuple(
      fc.nat(text.length),
      fc.nat(12),
      fc.oneof(fc.string(), fc.constantFrom("<", "&", '"', "\n", ": ", "[", "${", "*a", "\0")),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 3 }), async (edits) => {
        const damaged = edits.reduce((all, [at, cut, added]) => all.slice(0, at) + added + all.slice(at + cut), text);
        const outcome = await parseConfig(damaged).catch((error) => error);
        if (outcome instanceof CapacityConfigError) expect(outcome.diagnostics[0].severity).toBe("error");
        else expect(outcome.root.children.length).toBeGreaterThan(0);
      }),
      { seed: 3, numRuns: casesOf(400) },
    );
  });
});

it.each([
  ["MALFORMED_XML", "<configuration>\n  <property>\n</configuration>", 3, 16, "<property> opened on line 2"],
  ["MALFORMED_XML", '\n<?xml version="1.0"?><configuration/>', 2, 6, "before <?xml"],
  ["MALFORMED_JSON", '{\n  "property": [,]\n}', 2, 16, "comma"],
  ["MALFORMED_YAML", "queues:\n\ta: 1\n", 2, 1, "indentation"],
  ["MALFORMED_PROPERTIES", "yarn.a=1\n  what is this\n", 2, 3, "Correct the line"],
])("points at the fault: %s in %j", async (code, text, line, column, remedy) => {
  expect(await findings(() => parseConfig(text))).toMatchObject([
    { code, line, column, remedy: expect.stringContaining(remedy) },
  ]);
});

describe("Hadoop's XML", () => {
  it("trims names but not values, and joins text around comments and CDATA", async () => {
    expect(await valueIn(property("\n x\n", " a<!-- c -->b<![CDATA[<&>]]> "))).toBe(" ab<&> ");
  });

  it("takes attributes, and properties inside unknown elements", async () => {
    expect(await valueIn('<group><property name="x" value="1"/></group>')).toBe("1");
  });

  it("lets the last value win, unless it is empty or an earlier one is exactly final", async () => {
    const after = (more) => valueIn(property("x", "1", more) + property("x", "2") + property("x", ""));
    expect([await after(""), await after("<final>true</final>"), await after("<final>TRUE</final>")]).toEqual([
      "2",
      "1",
      "2",
    ]);
  });

  it("layers the file over a site file", async () => {
    const site = saved({
      "yarn-site.xml": xml(
        property("yarn.acl.enable", "true", "<final>true</final>") + elements({ "root.a.capacity": 1 }),
      ),
    });
    const config = await loadConfig(saved({ "c.xml": xml({ ...TWO, "yarn.acl.enable": false }) }), { site });
    expect([config.aclsEnabled, memoryOfA(config)]).toEqual([true, 7167]);
  });

  it("expands internal entities", async () => {
    const doctype = '<!DOCTYPE configuration [<!-- <!ENTITY n "1"> --><!ENTITY z "&#48;"><!ENTITY n "7&z;">]>';
    expect(memoryOfA(await parseConfig(doctype + xml({ ...TWO, "root.a.capacity": "&n;" })))).toBe(7167);
  });

  it("refuses entities that are external, circular or explosive", async () => {
    const codeOf = async (declarations) =>
      (await findings(() => parseConfig(`<!DOCTYPE c [${declarations}]><c>&e0;</c>`)))[0].code;
    const laughs = Array.from(
      { length: 12 },
      (_, level) => `<!ENTITY e${level} "${`&e${level + 1};`.repeat(10)}">`,
    ).join("");
    expect(await codeOf('<!ENTITY e0 SYSTEM "other.xml">')).toBe("UNSUPPORTED_ENTITY");
    expect(await codeOf('<!ENTITY e0 "&e0;">')).toBe("UNSUPPORTED_ENTITY");
    expect(await codeOf(`${laughs}<!ENTITY e12 "ha">`)).toBe("LIMIT_EXCEEDED");
  });
});

describe("includes", () => {
  const include = (href, fallback = "") =>
    `<xi:include href="${href}">${fallback && `<xi:fallback>${fallback}</xi:fallback>`}</xi:include>\n`;
  const firstFinding = async (files) => (await checkConfig(saved(files))).diagnostics[0];

  it("expands them in place, relative to the including file, and blames the right file", async () => {
    const files = {
      "main.xml": xml(elements(TWO) + include("teams/a.xml", elements({ "root.b.capacity": "unused" }))),
      "teams/a.xml": xml(include("more.xml")),
      "teams/more.xml": xml({ "root.a.state": "odd" }),
    };
    expect((await checkConfig(saved(files))).diagnostics).toMatchObject([
      { code: "INVALID_STATE", file: expect.stringMatching(/more\.xml$/), line: 2 },
    ]);
  });

  it("uses the fallback of one that is missing", async () => {
    expect(memoryOfA(await loadConfig(saved({ "main.xml": xml(include("absent.xml", elements(TWO))) })))).toBe(7167);
  });

  it("refuses cycles, URLs and folders", async () => {
    expect(await firstFinding({ "a.xml": xml(include("b.xml")), "b.xml": xml(include("./a.xml")) })).toMatchObject({
      code: "INCLUDE_REFUSED",
    });
    expect((await firstFinding({ "a.xml": xml(include("http://127.0.0.1/b.xml")) })).message).toContain(
      "only local files",
    );
    expect((await firstFinding({ "a.xml": xml(include(".")) })).message).toContain("not a regular file");
  });

  it("bounds their depth and their number", async () => {
    const chain = (length, fanOut) =>
      Object.fromEntries(
        Array.from({ length }, (_, n) => [
          `${n}.xml`,
          xml(n + 1 < length ? include(`${n + 1}.xml`).repeat(fanOut) : ""),
        ]),
      );
    expect((await firstFinding(chain(20, 1))).message).toContain("Includes nest too deeply");
    expect((await firstFinding(chain(12, 10))).message).toContain("too many includes");
  });

  it("reads no file and no environment for plain text", async () => {
    const other = saved({ "other.xml": xml(TWO) });
    expect(await findings(() => parseConfig(xml(include(other))))).toMatchObject([{ code: "INCLUDE_REFUSED" }]);
    expect(await valueIn(property("x", "${env.PATH}"))).toBe("${env.PATH}");
  });
});

it.each([
  ["${k${n}}", "nested"],
  ["${env.SET} ${env.EMPTY:-d} [${env.EMPTY-d}] ${env.UNSET-d}", "yes d [] d"],
  ["${n} ${missing} ${n}", "1 ${missing} ${n}"],
  ["${n} ${x}", "${n} ${x}"],
])("expands %s", async (value, expected) => {
  const file = saved({
    "c.xml": xml(elements(TWO) + property("x", value) + property("n", "1") + property("k1", "nested")),
  });
  expect((await loadConfig(file, { env: { SET: "yes", EMPTY: "" } })).properties.get("x").value).toBe(expected);
});

it("takes EMR's yarn-site block too, and keeps the meaning of spaces in Ambari's ACLs", async () => {
  const blocks = [
    { classification: "capacity-scheduler", properties: named(TWO) },
    { classification: "yarn-site", properties: { "yarn.acl.enable": true } },
  ];
  expect((await parseConfig(JSON.stringify({ Configurations: blocks }))).aclsEnabled).toBe(true);
  const { root } = await parseConfig(
    `${FORMS["ambari.properties"]}${PREFIX}root.acl_submit_applications= ops\n${PREFIX}root.acl_administer_queue = ops `,
  );
  expect(root.acls).toMatchObject({
    submit: { users: [], groups: ["ops"] },
    administer: { users: ["ops"], groups: [] },
  });
});

describe("limits", () => {
  const doubling = (depth) =>
    Object.fromEntries(Array.from({ length: depth }, (_, level) => [`root${".a".repeat(level)}.queues`, "a,a"]));
  const aliases = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`).join("\n");

  it.each([
    ["XML", () => parseConfig("<a>".repeat(1e5))],
    ["JSON", () => parseConfig("[".repeat(1e5))],
    ["YAML", () => parseConfig(`a: ${"[".repeat(300)}${"]".repeat(300)}`)],
    ["YAML aliases", () => parseConfig(`a0: &a0 x\n${aliases}`)],
    ["queue depth", () => build(doubling(70))],
    ["size", () => parseConfig(" ".repeat(2 ** 26 + 1))],
  ])("stops at the one for %s", async (_, load) => {
    expect(await findings(load)).toContainEqual(expect.objectContaining({ code: "LIMIT_EXCEEDED" }));
  });

  it("takes 10,000 queues", async () => {
    const names = Array.from({ length: 10_000 }, (_, index) => `q${index}`);
    const config = await parseConfig(
      xml({ "root.queues": names, ...Object.fromEntries(names.map((name) => [`root.${name}.capacity`, "1w"])) }),
    );
    expect(effectiveCapacities(config, cluster(10_005_000, 1)).of("q9999").min["memory-mb"]).toBe(1000);
  });
});
