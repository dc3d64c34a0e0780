import { diffFiles } from "@heddle/capacity-config";
import { expect, it } from "vitest";
import { cluster, named, PREFIX, resource, saved, TWO, xml } from "./configs.js";

const compare = (before, after, name = "c.xml") =>
  diffFiles(saved({ [name]: before }), saved({ [name]: after }), cluster(10240, 10));
const codes = (diagnostics) => diagnostics.map(({ code }) => code);

const XML = xml(TWO);
const EMR = JSON.stringify([{ Classification: "capacity-scheduler", Properties: named(TWO) }]);
const LINES = Object.entries(named(TWO))
  .map(([name, value]) => `${name}=${value}\n`)
  .join("");
const YAML = "queues:\n  a: 70\n  b: 30\n";

it.each([
  ["CAPACITY_SUM", "c.xml", XML, XML, false],
  ["MALFORMED_XML", "c.xml", XML, XML.replace("</configuration>", ""), true],
  ["MALFORMED_XML", "c.xml", XML, XML.replace("70</value>", "70</valu>"), true],
  ["MALFORMED_XML", "c.xml", XML, XML.replace("</property>", "<description>R&D</description>"), true],
  ["INCLUDE_MISSING", "c.xml", XML, XML.replace("<property>", '<xi:include href="absent"/><property>'), true],
  ["MALFORMED_JSON", "c.json", EMR, EMR.replace('"}', '",}'), true],
  ["MALFORMED_PROPERTIES", "c.properties", LINES, `stray\n${LINES}`, true],
  [
    "MALFORMED_YAML",
    "c.yaml",
    YAML,
    YAML.replace("  b", "  # \n  b").replace("queues:", "version: '1'# \nqueues:"),
    true,
  ],
])("compares a file that has %s with its repair (%s)", async (code, name, good, broken, partial) => {
  const result = await compare(broken.replace("70", "80"), good, name);
  expect(result).toMatchObject({ oldValid: false, accepted: null, compared: false, partial, fixed: [{ code }] });
  expect(result.properties).toEqual([{ name: `${PREFIX}root.a.capacity`, before: "80", after: "70" }]);
  expect(result.queues.at(-1)).toEqual({
    queue: "root.b",
    label: "",
    after: { min: resource(3072, 3), max: resource(10240, 10) },
    loss: 0,
  });
});

it("shows a refused YAML value as it was written", async () => {
  expect((await compare(YAML.replace("70", "7o"), YAML, "c.yaml")).properties).toMatchObject([
    { before: "7o", after: "70" },
  ]);
});

it("still finds losses when the old file's errors have nothing to do with capacities", async () => {
  const result = await compare(
    xml({ ...TWO, "root.ordering-policy": "fifo" }),
    xml({ ...TWO, "root.a.capacity": 85, "root.b.capacity": 15 }),
  );
  expect(result).toMatchObject({
    compared: true,
    accepted: null,
    queues: [{ loss: 0 }, { queue: "root.b", loss: 0.5 }],
  });
});

it("tells the errors that are fixed from those that remain, and claims none behind malformed text", async () => {
  const broken = { ...TWO, "root.a.state": "paused" };
  const before = xml({ ...broken, "root.b.priority": "x" });
  const [better, worse] = [await compare(before, xml(broken)), await compare(before, `${XML}<`)];
  expect(
    [better, worse].map(({ accepted, fixed, diagnostics }) => [accepted, codes(fixed), codes(diagnostics)]),
  ).toEqual([
    [false, ["INVALID_NUMBER"], ["INVALID_STATE"]],
    [false, [], ["MALFORMED_XML"]],
  ]);
});

it("takes neither an absent nor an empty file for one that has been repaired", async () => {
  await expect(compare("\n", XML)).rejects.toMatchObject({ code: "MALFORMED_XML" });
  const file = saved({ "c.xml": XML });
  await expect(diffFiles(`${file}.absent`, file, cluster(1, 1))).rejects.toMatchObject({ code: "FILE_UNREADABLE" });
});
