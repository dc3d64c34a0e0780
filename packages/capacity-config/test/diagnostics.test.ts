// biome-ignore-all lint/suspicious/noTemplateCurlyInString: Hadoop's variables are written so
import { readFileSync } from "node:fs";
import { capacityWarnings, checkConfig, checkRefresh, parseConfig } from "@heddle/capacity-config";
import { expect, it } from "vitest";
import { ERROR_CODES, WARNING_CODES } from "../dist/diagnostics/codes.js";
import { build, cluster, DOMINANT, elements, findings, MIXED, PREFIX, saved, TWO, xml } from "./configs.js";

const amounts = (memory, vcores = 0) => `[memory=${memory},vcores=${vcores}]`;
const ABSOLUTE = { "root.a.capacity": amounts(4096), "root.b.capacity": amounts(4096) };
const CHILD = { "root.a.queues": "c", "root.a.c.capacity": 100 };

const text = (content) => () => findings(() => parseConfig(content));
const file = (content) => async () => (await checkConfig(saved({ "c.xml": content }))).diagnostics;
const loading = (settings) => () => findings(() => build({ ...TWO, ...settings }));
const sized = (settings, size) => () => capacityWarnings(build({ ...TWO, ...settings }), size);
const refreshing = (before, after) => () =>
  checkRefresh(build({ ...TWO, ...before }), build({ ...TWO, ...after })).diagnostics;
const big = cluster(1_000_000, 100);

/** For each code, something that causes it and words that its message or remedy must have. */
const EXAMPLES = {
  FILE_UNREADABLE: [async () => (await checkConfig(`${saved({ a: "" })}.absent`)).diagnostics, "no such file"],
  LIMIT_EXCEEDED: [loading({ ["x".repeat(5000)]: 1 }), "4,096"],
  MALFORMED_XML: [text("<a><!-- -- --></a>"), '"--"'],
  MALFORMED_JSON: [text("[1 2]"), "comma expected"],
  MALFORMED_YAML: [text("queues:\n  a: 1w\n  a: 2w"), "twice"],
  MALFORMED_PROPERTIES: [text("yarn.a=1\nb"), "KEY=VALUE"],
  UNEXPECTED_SHAPE: [text('[{"Classification": "spark"}]'), "capacity-scheduler"],
  UNKNOWN_FIELD: [text("preemtion: no\nqueues: [a]"), "Write preemption"],
  UNSUPPORTED_ENTITY: [text('<!DOCTYPE a [<!ENTITY % e SYSTEM "e.dtd">]><a/>'), "external"],
  INCLUDE_MISSING: [file(xml('<xi:include href="absent.xml"/>')), "absent.xml"],
  INCLUDE_REFUSED: [file(xml('<xi:include href="c.xml"/>')), "itself"],
  VARIABLE_CYCLE: [loading({ "root.a.state": "${yarn.x}", "yarn.x": "${yarn.y}", "yarn.y": "${yarn.x}" }), "20"],
  INVALID_NUMBER: [loading({ "root.a.priority": "1.5" }), "whole number"],
  INVALID_VALUE: [text("queues:\n  a: { memory: 4g }"), "4Gi"],
  INVALID_CAPACITY: [loading({ "root.a.capacity": "70%" }), 'Write "70"'],
  NO_QUEUES: [text("<configuration/>"), "root.queues"],
  UNKNOWN_CALCULATOR: [loading({ "resource-calculator": "DominantResourceCalculator" }), "util.resource.Dominant"],
  CALCULATOR_LACKS_RESOURCES: [loading({ "yarn.resource-types": "yarn.io/gpu" }), "yarn.io/gpu"],
  CAPACITY_SUM: [loading({ "root.b.capacity": 40 }), "110% (a 70, b 40)"],
  MIXED_CAPACITY_TYPES: [loading({ "root.b.capacity": "1w" }), "a (percentage), b (weight)"],
  CHILDREN_EXCEED_PARENT: [loading({ ...ABSOLUTE, ...CHILD, "root.a.c.capacity": amounts(5120) }), "5Gi"],
  MINIMUM_ABOVE_MAXIMUM: [loading({ ...ABSOLUTE, "root.a.maximum-capacity": amounts(1024) }), "1Gi"],
  MAXIMUM_ABOVE_PARENT: [
    loading({ "root.maximum-capacity": amounts(1024), "root.a.maximum-capacity": amounts(2048) }),
    "2Gi",
  ],
  INVALID_STATE: [loading({ "root.a.state": "running " }), "white space"],
  RUNNING_UNDER_STOPPED: [loading({ "root.state": "stopped", "root.a.state": "RUNNING" }), "root.a"],
  INVALID_ORDERING_POLICY: [loading({ "root.a.ordering-policy": "FAIR" }), 'Write "fair"'],
  INCOMPLETE_LABEL_KEY: [loading({ "root.a.accessible-node-labels.gpu": 100 }), ".capacity"],
  LABEL_NOT_ACCESSIBLE: [
    loading({ ...CHILD, "root.a.accessible-node-labels": " ", "root.a.c.accessible-node-labels": "gpu" }),
    "gpu",
  ],
  INVALID_ALLOCATION: [loading({ "root.a.maximum-allocation-mb": 16384 }), "8192"],
  LIFETIME_ABOVE_MAXIMUM: [
    loading({ "root.maximum-application-lifetime": 10, "root.a.default-application-lifetime": 20 }),
    "10 s",
  ],
  RESERVABLE_PARENT: [loading({ ...CHILD, "root.a.reservable": true }), "leaf"],
  INVALID_USER_WEIGHT: [loading({ "root.user-settings.etl.weight": 2 }), "etl"],
  INVALID_MAPPING: [loading({ "queue-mappings": "x:etl:a" }), "u:USER:QUEUE"],
  INVALID_MAPPING_TARGET: [loading({ "queue-mappings": "u:%user:a.%user" }), "root.a is a leaf"],
  REFRESH_REMOVES_RUNNING_QUEUE: [refreshing({}, { "root.queues": "a,c", "root.c.capacity": 30 }), "root.b"],
  REFRESH_CONVERTS_RUNNING_LEAF: [refreshing({}, CHILD), "root.a"],
  REFRESH_CHANGES_PARENT_KIND: [
    refreshing(CHILD, { ...CHILD, "root.a.auto-create-child-queue.enabled": true }),
    "switched on",
  ],
  REFRESH_LOWERS_ALLOCATION: [refreshing({}, { "root.maximum-allocation-mb": 2048 }), "2Gi"],
  REFRESH_STARTS_UNDER_STOPPED: [
    refreshing({ ...CHILD, "root.a.state": "STOPPED" }, { ...CHILD, "root.a.c.state": "RUNNING" }),
    "root.a.c",
  ],

  DUPLICATE_PROPERTY: [text(xml(elements({ "root.a.capacity": 1 }) + elements(TWO))), "line 2"],
  FINAL_PROPERTY: [
    text(xml(`<property name="${PREFIX}root.a.capacity" value="70.0" final="true"/>${elements(TWO)}`)),
    "70.0",
  ],
  EMPTY_PROPERTY: [loading({ "root.acl_submit_applications": "" }), "one space"],
  UNRESOLVED_VARIABLE: [loading({ "root.a.acl_administer_queue": "${admins}" }), "admins"],
  UNKNOWN_PROPERTY: [loading({ "root.a.maximum-capcity": 80 }), "root.a.maximum-capacity"],
  UNLISTED_QUEUE: [loading({ "root.c.capacity": 1, "root.c.state": "RUNNING" }), "2 settings"],
  INEFFECTIVE_PROPERTY: [loading({ "root.user-limit-factor": 2 }), "do not inherit"],
  IGNORED_PRIORITY: [loading({ "root.a.priority": 2 }), "root.ordering-policy to priority-utilization"],
  INVALID_BOOLEAN: [loading({ "root.a.disable_preemption": "yes" }), "true or false"],
  CUSTOM_CLASS: [loading({ "root.a.ordering-policy": "com.example.Policy" }), "class path"],
  SUSPICIOUS_QUEUE_NAME: [loading({ "root.queues": "a,b, " }), "without a name"],
  MISREAD_UNIT: [loading({ ...MIXED, "root.a.capacity": amounts("4GB") }), "as 4 MiB"],
  IGNORED_ENTRY: [loading({ ...MIXED, "root.a.capacity": "[memory=1024,vcores]" }), '"vcores"'],
  UNKNOWN_RESOURCE: [loading({ ...MIXED, "root.a.capacity": "[memory=1024,vcore=2]" }), "Write vcores"],
  EMPTY_CAPACITY: [loading({ ...MIXED, "root.a.capacity": "+70" }), "may borrow nothing"],
  IGNORED_MAXIMUM: [loading({ "root.a.maximum-capacity": amounts(1024) }), "same kind"],
  RESERVABLE_LOSES_CAPACITY: [loading({ ...MIXED, "root.a.capacity": "1w", "root.a.reservable": true }), "0%"],
  MAXIMUM_BELOW_GUARANTEE: [sized({ "root.a.maximum-capacity": 50 }), "only 50%"],
  MAXIMUM_OUT_OF_RANGE: [loading({ "root.a.maximum-capacity": 150 }), "150%"],
  UNREACHABLE_MAXIMUM: [sized({ "root.b.maximum-capacity": 60 }), "user-limit-factor to 2 on root.b"],
  PERCENTAGES_OVER_100: [loading({ ...MIXED, "root.b.capacity": 40 }), "110%"],
  RESOURCE_IGNORED_BY_CALCULATOR: [loading({ ...ABSOLUTE, "root.a.capacity": amounts(1024, 2) }), "vcores"],
  LABEL_CAPACITY_UNUSABLE: [
    loading({ "root.a.accessible-node-labels": " ", "root.a.accessible-node-labels.gpu.capacity": 100 }),
    "no access",
  ],
  LIMIT_OUT_OF_RANGE: [loading({ "maximum-am-resource-percent": 20 }), "fraction"],
  ACL_WITHOUT_EFFECT: [loading({ "root.a.acl_submit_applications": "etl" }), "root is open"],
  ACL_MISREAD: [loading({ "root.acl_administer_queue": "etl, analyst" }), '"analyst" as groups'],
  UNREACHABLE_MAPPING: [loading({ "queue-mappings": "u:%user:a,u:etl:b" }), "u:etl:b"],
  MAPPING_FILE_UNCHECKED: [
    file(xml({ ...TWO, "mapping-rule-format": "json", "mapping-rule-json-file": "absent.json" })),
    "absent.json",
  ],
  DYNAMIC_QUEUES_WILL_FAIL: [loading({ "root.auto-queue-creation-v2.enabled": true }), "weights"],
  ZERO_GUARANTEE: [sized({ "root.a.capacity": 99.99, "root.b.capacity": 0.01 }, cluster(8192, 8)), "root.b"],
  GUARANTEE_REDUCED: [sized({ ...MIXED, "root.b.capacity": 40 }, big), "leave 300000"],
  GUARANTEES_SCALED: [sized(ABSOLUTE, cluster(4096, 4)), "memory=8192"],
  GUARANTEES_EXCEED_PARENT: [sized({ ...ABSOLUTE, "root.a.capacity": amounts(1024, 200) }, big), "vcores=200"],
  MAXIMUM_REDUCED: [sized({ ...MIXED, "root.a.maximum-capacity": amounts(2e6) }, big), "1000000"],
  UNASSIGNED_CAPACITY: [sized({ ...MIXED, "root.b.capacity": 10 }), "20%"],
  SINGLE_APPLICATION: [sized({}, cluster(8192, 8)), "one application at a time"],
  NO_APPLICATIONS: [sized({ "root.a.capacity": 100, "root.b.capacity": 0 }), "root.b"],
  QUEUE_STAYS_STOPPED: [refreshing({ "root.a.state": "STOPPED" }, {}), "RUNNING"],
};

const CODES = [...ERROR_CODES, ...WARNING_CODES];

it.each(CODES)("reports %s", async (code) => {
  const [cause, words] = EXAMPLES[code];
  const found = (await cause()).filter((diagnostic) => diagnostic.code === code);
  expect(found.map(({ message, remedy }) => `${message} ${remedy}`).join("\n")).toContain(words);
});

it("has a page that lists exactly these codes, each under its severity", () => {
  const page = readFileSync(new URL("../../../docs/capacity-diagnostics.md", import.meta.url), "utf8");
  const listed = (heading) =>
    [
      ...page
        .split(`\n## ${heading}\n`)[1]
        .split("\n## ")[0]
        .matchAll(/^\| `([A-Z_\d]+)`/gm),
    ].map(([, code]) => code);
  expect(listed("Errors").sort()).toEqual([...ERROR_CODES].sort());
  expect(listed("Warnings").sort()).toEqual([...WARNING_CODES].sort());
});

it("reports an inherited weight once, not once for each leaf", async () => {
  const weights = {
    "root.user-settings.etl.weight": 2,
    "root.user-settings.ops.weight": -1,
    "root.user-settings.bi.weight": 1,
  };
  const found = await loading({ ...weights, "root.a.minimum-user-limit-percent": 50 })();
  expect(found.map(({ message }) => message.split(",")[0])).toEqual([
    '"ops" weighs -1 in root.a',
    '"etl" weighs 2 in root.b',
  ]);
});

it("does not let a misspelt kind hide a capacity above its maximum", async () => {
  const settings = { ...ABSOLUTE, ...DOMINANT, "root.a.maximum-capacity": "[memory=1024,vcore=2]" };
  expect(await loading(settings)()).toMatchObject([{ code: "MINIMUM_ABOVE_MAXIMUM" }, { code: "UNKNOWN_RESOURCE" }]);
});

it("finds every fault in one pass, each with its file, line and property, and none twice", async () => {
  const path = saved({
    "c.xml": xml({
      ...TWO,
      "root.a.capacity": "70%",
      "root.b.state": "paused",
      "user-limit-factor": "x",
      "root.b.stat": 1,
    }),
  });
  const at = (code, line, key) => ({ code, file: path, line, property: PREFIX + key });
  expect(await checkConfig(path)).toMatchObject({
    valid: false,
    leafQueues: [],
    diagnostics: [
      at("INVALID_CAPACITY", 3, "root.a.capacity"),
      at("INVALID_STATE", 5, "root.b.state"),
      at("INVALID_NUMBER", 6, "user-limit-factor"),
      at("UNKNOWN_PROPERTY", 7, "root.b.stat"),
    ],
  });
});

it.each([
  [{}],
  [{ ...MIXED, "root.a.capacity": "1w", "root.b.capacity": "2w" }],
  [{ "root.gone.state": "STOPPED", "queue-mappings": "", "root.a.maximum-capacity": -1, "root.user-limit-factor": 1 }],
])("has nothing to say of the sound file %j", async (settings) => {
  expect((await checkConfig(saved({ "c.xml": xml({ ...TWO, ...settings }) }), { cluster: big })).diagnostics).toEqual(
    [],
  );
});

const RANKED = { "root.ordering-policy": "priority-utilization" };
const NESTED = { "root.a.queues": "c,d", "root.a.c.capacity": 50, "root.a.d.capacity": 50 };

it.each([
  [{ "root.a.priority": 1, "root.b.priority": -1 }, ["root.a.priority", "root.b.priority"]],
  [{ "root.a.priority": 1, "root.b.priority": 1 }, []],
  [{ ...RANKED, ...NESTED, "root.a.priority": 1, "root.a.c.priority": 1 }, []],
  [{ ...RANKED, ...NESTED, "root.a.ordering-policy": "utilization", "root.a.c.priority": 1 }, ["root.a.c.priority"]],
  [{ ...NESTED, "root.a.ordering-policy": "priority-utilization", "root.a.priority": 1 }, ["root.a.priority"]],
  [{ ...NESTED, "root.ordering-policy": "com.example.Policy", "root.a.c.priority": 1 }, []],
  [{ ...RANKED, "root.priority": 1 }, ["root.priority"]],
  [
    { "root.a.auto-create-child-queue.enabled": true, "root.a.leaf-queue-template.priority": 1 },
    ["root.a.leaf-queue-template.priority"],
  ],
])("finds the priorities that %j ignores", async (settings, keys) => {
  const found = (await loading(settings)()).filter(({ code }) => code === "IGNORED_PRIORITY");
  expect(found.map(({ property }) => property)).toEqual(keys.map((key) => PREFIX + key));
});
