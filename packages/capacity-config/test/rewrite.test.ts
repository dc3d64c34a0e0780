import { editConfig, formatConfig, loadConfig, rewriteConfig } from "@heddle/capacity-config";
import fc from "fast-check";
import { expect, it } from "vitest";
import { casesOf } from "../../../test/effort.js";
import { build, elements, MIXED, named, PREFIX, saved, TWO, xml } from "./configs.js";

const MONITOR = "yarn.resourcemanager.scheduler.monitor.enable";
const KILL = "yarn.resourcemanager.monitor.capacity.preemption.max_wait_before_kill";
const SHARING = "heddle.scheduler.sharing.enable";

const changesOf = (settings) =>
  new Map(Object.entries(named(settings)).map(([name, value]) => [name.replace(PREFIX + SHARING, SHARING), value]));
const rewritten = async (name, text, settings) =>
  (await rewriteConfig(saved({ [name]: text }), changesOf(settings))).text;
const valuesOf = (config) => Object.fromEntries([...config.properties].map(([name, { value }]) => [name, value]));

it.each([
  [
    "a short form",
    "queues:\n  a: 70 # most\n  b: 30%\n",
    { "root.a.capacity": 60, "root.b.maximum-capacity": 50 },
    "queues:\n  a: 60 # most\n  b: { capacity: 30%, max: 50% }\n",
  ],
  [
    "a block",
    "# ours\r\nversion: 1\r\nqueues:\r\n    a:\r\n        Max: 9% # low\r\n        priority: 1\r\n    b:\r\n",
    {
      "root.a.maximum-capacity": 80,
      "root.a.priority": "",
      "root.a.disable_preemption": true,
      [MONITOR]: false,
      [KILL]: 5,
    },
    `# ours\r\nversion: 1\r\npreemption: false\r\nproperties:\r\n    ${KILL}: 5\r\nqueues:\r\n    a:\r\n        Max: 80% # low\r\n        preemptable: false\r\n    b:\r\n`,
  ],
  [
    "a list of names",
    "queues:\n- a # first\n- b\n",
    { "root.b.capacity": "3w" },
    "queues:\n  a: 1w # first\n  b: 3w\n",
  ],
  [
    "a list on one line",
    "queues: [a, b]",
    { "root.a.ordering-policy": "fair" },
    "queues: { a: { capacity: 1w, ordering: fair }, b: 1w }",
  ],
  [
    "an anchor",
    "queues:\n  a: &q { max: 50% }\n  b: *q\n  c: *q\n",
    { "root.a.maximum-capacity": 60, "root.b.maximum-capacity": 60 },
    "queues:\n  a: &q { max: 60% }\n  b: *q\n  c: { max: 50% }\n",
  ],
  [
    "amounts and labels",
    "queues:\n  a: { memory: 4Gi, vcores: 2 }\n",
    { "root.a.capacity": "[memory=4Gi,vcores=3]", "root.a.accessible-node-labels.x.capacity": 100 },
    "queues:\n  a: { capacity: { memory: 4Gi, vcores: 3 }, labels: { x: 100% } }\n",
  ],
  [
    "a raw property",
    "queues:\n  a:\n    properties:\n      priority: 1\n",
    { "root.a.priority": 2 },
    "queues:\n  a:\n    properties:\n      priority: 2\n",
  ],
])("changes %s in YAML, and nothing else", async (_, before, changes, after) => {
  expect(await rewritten("q.yaml", before, changes)).toBe(after);
});

it("puts a new property beside its queue's others, laid out as they are", async () => {
  const property = (key, value, more = "") =>
    `\n\t<property>\n\t\t<name>${PREFIX}${key}</name>\n\t\t<value>${value}</value>${more}\n\t</property>\n`;
  const file = (a, added) =>
    `\uFEFF<configuration>\n${property("root.a.capacity", a, "<!-- <value> --><final>true</final>")}${added}${property("root.b.capacity", 100 - a)}${property("root.queues", "a,b")}</configuration>`;
  const changes = changesOf({ "root.a.capacity": 60, "root.b.capacity": 40, "root.a.priority": 1 });
  expect(await rewriteConfig(saved({ "q.xml": file(70, "") }), changes)).toEqual({
    before: file(70, ""),
    text: file(60, property("root.a.priority", 1)),
    notes: [],
  });
});

it("holds a property to its value when it refers to one that changes", async () => {
  const file = (a, max) =>
    xml({ ...TWO, "root.a.capacity": a, "root.b.capacity": 100 - a, "root.b.maximum-capacity": max });
  expect(
    await rewritten("q.xml", file(70, `\${${PREFIX}root.a.capacity}`), {
      "root.a.capacity": 60,
      "root.b.capacity": 40,
    }),
  ).toBe(file(60, 70));
});

it("overrides an include and the site file, and refuses what they keep for themselves", async () => {
  const final = (key) => `<property name="${PREFIX}${key}" value="1" final="true"/>`;
  const include = `${elements(TWO)}<xi:include href="more.xml"/>\n`;
  const file = saved({
    "q.xml": xml(include),
    "more.xml": xml(elements({ "root.a.priority": 1 }) + final("root.b.priority")),
  });
  const site = saved({ "site.xml": xml(elements({ [KILL]: 1 }) + final("user-limit-factor")) });
  const rewrite = (settings) => rewriteConfig(file, changesOf(settings), { site });
  expect((await rewrite({ "root.a.priority": 2 })).text).toBe(xml(include + elements({ "root.a.priority": 2 })));
  expect((await rewrite({ [KILL]: 2 })).text).toContain(elements({ [KILL]: 2 }));
  for (const [settings, cause] of [
    [{ "root.b.priority": 2 }, "more.xml makes it final"],
    [{ "user-limit-factor": 2 }, "site.xml makes it final"],
    [{ "root.a.priority": "" }, "more.xml sets it"],
    [{ [KILL]: "" }, "site.xml sets it"],
  ])
    await expect(rewrite(settings)).rejects.toMatchObject({
      code: "UNWRITABLE_CHANGE",
      message: expect.stringContaining(cause),
    });
  await expect(rewrite({ "root.a.capacity": 1 })).rejects.toMatchObject({ code: "CAPACITY_SUM" });
  await expect(rewriteConfig(file, { a: "1" })).rejects.toMatchObject({ code: "INVALID_ARGUMENT" });
});

it("puts the site's settings under EMR's yarn-site, and says what YARN needs", async () => {
  const emr = (...blocks) =>
    JSON.stringify(
      blocks.map(([Classification, Properties]) => ({ Classification, Properties })),
      null,
      2,
    );
  const file = saved({ "q.json": emr(["capacity-scheduler", named(TWO)]) });
  const { text, notes } = await rewriteConfig(file, changesOf({ [MONITOR]: true, [KILL]: 5, [SHARING]: true }));
  expect(text).toBe(
    emr(["capacity-scheduler", named(TWO)], ["yarn-site", { [MONITOR]: "true", [KILL]: "5", [SHARING]: "true" }]),
  );
  expect(notes).toEqual([
    expect.stringMatching(/monitor.enable only from yarn-site.xml.*restart/),
    expect.stringMatching(/sharing.*ignores/),
  ]);
});

it("says when the text cannot be saved as it stands", async () => {
  const notesOf = async (bytes) => (await rewriteConfig(saved({ "q.yaml": bytes }), new Map())).notes;
  expect(await notesOf(Buffer.from("\uFEFFqueues: [a]", "utf16le"))).toEqual([expect.stringContaining("UTF-16LE")]);
  expect(await notesOf(Buffer.from("queues: [a] # café", "latin1"))).toEqual([expect.stringContaining("not UTF-8")]);
});

const CAPACITIES = ["10", "12.5", "3w", "[memory=2048,vcores=2]", "[memory=10%,vcores=1w]"];
const perQueue = {
  capacity: CAPACITIES,
  "maximum-capacity": ["50", "-1", "[memory=8192,vcores=8]"],
  "accessible-node-labels.x.capacity": CAPACITIES,
  "accessible-node-labels.x.maximum-capacity": ["80"],
  "user-limit-factor": ["2", "-1"],
  "minimum-user-limit-percent": ["25"],
  priority: ["1", "2"],
  "maximum-am-resource-percent": ["0.25", "1.0"],
  "max-parallel-apps": ["3"],
  disable_preemption: ["true", "false"],
  acl_submit_applications: ["ann,bob ops", " ", "a&<b"],
};
const CHOICES = Object.entries({
  ...Object.fromEntries(
    ["a", "p.b", "p.c"].flatMap((path) =>
      Object.entries(perQueue).map(([key, values]) => [`root.${path}.${key}`, values]),
    ),
  ),
  "root.a.ordering-policy": ["fair"],
  "root.p.ordering-policy": ["priority-utilization"],
  "root.ordering-policy": ["priority-utilization"],
  "root.p.capacity": CAPACITIES,
  "user-limit-factor": ["1", "3"],
  [MONITOR]: ["true", "false"],
  [SHARING]: ["true", "false"],
  [KILL]: ["1000", "2000"],
});
const settings = fc
  .array(fc.constantFrom(...CHOICES.flatMap(([key, values]) => [...values, ""].map((value) => [key, value]))), {
    maxLength: 12,
  })
  .map(Object.fromEntries);

const TREE = { ...MIXED, "root.queues": "a,p", "root.p.queues": "b,c" };
const pairs = (given) => [...changesOf({ ...TREE, ...given })];
const emr = (given) => ({ Classification: "capacity-scheduler", Properties: Object.fromEntries(pairs(given)) });
const reply = (given) => ({ property: pairs(given).map(([name, value]) => ({ name, value })) });
const escaped = (value) => value.replace("&<", "&amp;&lt;");
const FILES = [
  ["q.xml", (given) => formatConfig(build({ ...TREE, ...given }), "xml")],
  [
    "q.xml",
    (given) =>
      xml(
        [...pairs({ "root.a.priority": 9 }), ...pairs(given)]
          .map(([name, value]) => `<property name="${name}" value='${escaped(value)}'/>`)
          .join(""),
      ),
  ],
  [
    "q.xml",
    (given) =>
      xml(
        pairs(given)
          .map(
            ([name, value]) =>
              `<property><name> ${name}\n</name>${value ? `<value><![CDATA[${value}]]></value>` : "<value/>"}</property> <!-- c -->\n`,
          )
          .join(""),
      ),
  ],
  [
    "q.properties",
    (given) =>
      pairs(given)
        .map(([name, value]) => `# c\n${name}=${value}`)
        .join("\n"),
  ],
  [
    "q.properties",
    (given) =>
      pairs(given)
        .map(([name, value]) => (value ? `  ${name} = ${value}\n` : "\n"))
        .join(""),
  ],
  ["q.json", (given) => JSON.stringify(emr(given))],
  ["q.json", (given) => JSON.stringify([emr(given)], null, 2).replaceAll(",\n", ", // c\n")],
  [
    "q.json",
    (given) =>
      JSON.stringify({ configurations: [emr(given), { classification: "yarn-site", properties: {} }] }, null, "\t"),
  ],
  ["q.json", (given) => JSON.stringify(reply(given))],
  ["q.json", (given) => JSON.stringify(reply(given), null, 2)],
  ["q.yaml", (given) => formatConfig(build({ ...TREE, ...given }), "yaml")],
  ["q.yaml", () => "queues:\n  a: # c\n  p:\n    queues:\n    - b # c\n    - c"],
  ["q.yaml", () => "{queues: {a, p: {queues: [b, c]}}, sharing: no}"],
  [
    "q.yaml",
    () =>
      "Borrowing: no\nqueues:\n  a: &q\n    max: &m 50% # c\n    labels: &l { x: 1w }\n  p:\n    queues: {\n      b: *q, # c\n      c: { max: *m, labels: *l, },\n    }\n",
  ],
  [
    "q.yaml",
    () =>
      `queues:\n  a:\n    memory: 1Gi\n    vcores: 1\n  p:\n    properties: { b.priority: "1" }\n    queues:\n      b: ~\n      c: [memory=1Gi, vcores=1]\nproperties:\n  ${KILL}: >-\n    5\n`,
  ],
];

it("gives a text that loads to what editConfig makes, in every form", async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...FILES),
      settings,
      settings,
      fc.constantFrom("\n", "\r\n"),
      async ([name, write], given, edits, eol) => {
        const before = (await write(given)).replaceAll("\n", eol);
        const [file, properties] = [saved({ [name]: before }), changesOf(edits)];
        const { text } = await rewriteConfig(file, properties);
        expect(valuesOf(await loadConfig(saved({ [name]: text })))).toEqual(
          valuesOf(editConfig(await loadConfig(file), { properties })),
        );
        const comments = (each) => each.match(/(#|\/\/|<!--) c/g)?.length;
        expect(comments(text)).toBe(comments(before));
        if (before.includes("\r\n")) expect(text).not.toMatch(/[^\r]\n/);
      },
    ),
    { numRuns: casesOf(200), seed: 1 },
  );
});
