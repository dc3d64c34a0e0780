import {
  CapacityConfigError,
  effectiveCapacities,
  findQueue,
  formatConfig,
  parseConfig,
  placeApplication,
} from "@heddle/capacity-config";
import fc from "fast-check";
import { expect, it } from "vitest";
import { casesOf } from "../../../test/effort.js";
import { build, cluster, DOMINANT, findings, MIXED, resource, TWO } from "./configs.js";

const converted = async (config, form) => parseConfig(await formatConfig(config, form));

it("has preemption, reservations and borrowing on by default, and off on request", async () => {
  const switches = async (top) => {
    const config = await parseConfig(`${top}queues:\n  etl: 70\n  adhoc: 30\n`);
    const { plan, userLimitFactor } = findQueue(config, "etl");
    return [
      config.preemption.enabled,
      config.reservations.enabled,
      plan !== undefined,
      userLimitFactor,
      config.warnings,
    ];
  };
  expect(await switches("")).toEqual([true, true, true, Infinity, []]);
  expect(await switches("preemption: off\nreservations: No\nborrowing: false\n")).toEqual([false, false, false, 1, []]);
});

it.each([
  ["{ memory: 4GB, vcores: 2 }", resource(3814, 2)],
  ["{ capacity: { memory: 1.5Gi, vcores: 50% }, max: 90% }", resource(1536, 5)],
  ["[memory=4Gi, vcores=2]", resource(4096, 2)],
  ["70 %", resource(7168, 7)],
  ["", resource(10240, 10)],
])("reads the capacity %j as people mean it", async (text, min) => {
  expect(effectiveCapacities(await parseConfig(`queues:\n  a: ${text}`), cluster(10240, 10)).of("a").min).toEqual(min);
});

it("keeps names that look like other things, in their order, and follows aliases", async () => {
  const config = await converted(
    await parseConfig("queues:\n  no: &q { ordering: fair }\n  007: *q\n  1: 2w\n"),
    "yaml",
  );
  expect(config.root.children.map(({ name, ordering }) => [name, ordering])).toEqual([
    ["no", "fair"],
    ["007", "fair"],
    ["1", "fifo"],
  ]);
});

it("takes its fields and choices in any letter case, and names as they are written", async () => {
  const text = `
«calculator»: «default»
«borrowing»: «off»
«ordering»: «priority-utilization»
«min-container-memory»: «512mib»
«submit»: «none»
«admin»: { «users»: [Ann], «groups»: [Fair] }
«queues»:
  Fair: { «capacity»: «3w», «ordering»: «fair», «state»: «stopped», «submit»: «everyone», «preemptable»: «no» }
  None: { «capacity»: { «memory»: «4gb», «vcores»: «1w» }, «labels»: { Gpu: «2w» }, «default-label»: Gpu }
  Own: { «ordering»: com.example.FairPolicy }
  Users: { «auto-create»: «true» }
«mappings»: [{ «group»: Ops, «queue»: Fair }, { «user»: "«%user»", «queue»: "Users.«%primary_group»" }]`;
  const read = async (spell) => parseConfig(text.replace(/«(.*?)»/g, (_, word) => spell(word)));
  const plain = await read((word) => word);
  expect(plain.root.children.map(({ name }) => name)).toEqual(["Fair", "None", "Own", "Users"]);
  expect([plain.labels, plain.root.acls.administer.groups]).toEqual([["Gpu"], ["Fair"]]);
  expect((await read((word) => word.toUpperCase())).properties).toEqual(plain.properties);
  expect((await read((word) => word.replace(/[a-z]/, (first) => first.toUpperCase()))).properties).toEqual(
    plain.properties,
  );
});

it("reports faults of the tree at the YAML's own lines", async () => {
  expect(await findings(() => parseConfig("queues:\n  a:\n    ordering: lifo\n  b: 150"))).toMatchObject([
    { code: "INVALID_ORDERING_POLICY", line: 3 },
    { code: "INVALID_CAPACITY", line: 4 },
  ]);
  expect(await findings(() => parseConfig("version: 2\nqueues: [a]"))).toMatchObject([
    { code: "INVALID_VALUE", line: 1 },
  ]);
});

it("stays reservable in XML only where Hadoop then keeps the capacity and the mappings", async () => {
  const yaml = await parseConfig("queues: { a: 25, b: 25, c: 1w }\nmappings:\n  - { user: '*', queue: b }");
  const config = await converted(yaml, "xml");
  expect(placeApplication(yaml, { user: "etl" }).queue).toBe("root.b");
  expect(config.root.children.map(({ plan }) => plan !== undefined)).toEqual([true, false, false]);
  expect([effectiveCapacities(config, cluster(8192, 8)).of("c").min, config.warnings]).toEqual([resource(4096, 4), []]);
});

it("refuses to write a character that XML cannot carry", async () => {
  await expect(formatConfig(build({ ...TWO, "yarn.note": "\u001b[2J" }), "xml")).rejects.toMatchObject({
    code: "UNWRITABLE_TEXT",
  });
});

it("takes any configuration to YAML and back to XML with its meaning and its text intact", async () => {
  const piece = fc.constantFrom(
    "</value>",
    "&amp;",
    "]]>",
    "a",
    " ",
    ": ",
    "#",
    "\n",
    "\r",
    "\t",
    "~",
    "'",
    '"',
    "*",
    ",",
    "\u009b",
    "\u202e",
    "é😀",
    "- ",
    "\\",
  );
  const text = fc.array(piece, { minLength: 1, maxLength: 5 }).map((parts) => parts.join(""));
  const settings = fc.record(
    {
      capacity: fc.constantFrom(
        "10",
        "12.5",
        " 5 ",
        "3w",
        "[memory=2Gi, vcores=2]",
        "[memory=4GB,vcores=1]",
        "[memory=10%,vcores=2w]",
      ),
      "maximum-capacity": fc.constantFrom("-1", "80", "[memory=1Ti,vcores=64]"),
      state: fc.constantFrom("STOPPED", "stopped"),
      "maximum-am-resource-percent": fc.constantFrom("0.35", "0.10", "20"),
      "accessible-node-labels": fc.constantFrom("*", " ", "gpu, ssd"),
      "accessible-node-labels.gpu.capacity": fc.constantFrom("40", "1w"),
      disable_preemption: fc.constantFrom("true", "TRUE", "false"),
      "auto-queue-creation-v2.enabled": fc.boolean(),
      acl_submit_applications: fc.oneof(
        text,
        fc.constantFrom("etl,analyst ops", "etl, analyst", " ops", "none", "everyone", "*"),
      ),
    },
    { requiredKeys: [] },
  );
  const queues = fc.uniqueArray(
    fc.tuple(fc.constantFrom("a", "no", "1", "~", "x.y", "q:r", "<b>", "queues"), settings),
    { minLength: 1, selector: ([name]) => name },
  );
  const top = fc.record(
    {
      "yarn.note": text,
      "yarn.resourcemanager.reservation-system.enable": fc.boolean(),
      "user-limit-factor": fc.constantFrom(1, 2, -1),
    },
    { requiredKeys: [] },
  );
  const meaning = ({ root, preemption, reservations, calculator, legacyMode, aclsEnabled, properties }) => [
    root,
    preemption,
    reservations,
    calculator.name,
    legacyMode,
    aclsEnabled,
    properties.get("yarn.note")?.value,
  ];
  let compared = 0;

  await fc.assert(
    fc.asyncProperty(queues, top, fc.constantFrom({}, DOMINANT), async (children, global, calculator) => {
      const own = children.flatMap(([name, keys]) =>
        Object.entries(keys).map(([key, value]) => [`root.${name}.${key}`, value]),
      );
      let config: ReturnType<typeof build>;
      try {
        config = build({
          ...MIXED,
          ...calculator,
          ...global,
          "root.queues": children.map(([name]) => name),
          ...Object.fromEntries(own),
        });
      } catch (error) {
        return error instanceof CapacityConfigError;
      }
      const yaml = await formatConfig(config, "yaml");
      expect(yaml.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
      const asYaml = await parseConfig(yaml);
      expect(meaning(asYaml)).toEqual(meaning(config));
      expect(meaning(await converted(asYaml, "xml"))).toEqual(meaning(config));
      compared++;
    }),
    { seed: 4, numRuns: casesOf(150) },
  );
  expect(compared).toBeGreaterThan(casesOf(100));
});
