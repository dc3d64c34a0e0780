import {
  application,
  containers,
  label,
  MockSchedulerError,
  node,
  parseScenario,
  queue,
  simulatePreemption,
} from "@heddle/mock-scheduler";
import fc from "fast-check";
import { describe, expect, it } from "vitest";

const WRITTEN = {
  labels: "=100,true;gpu=40:8,false",
  nodes: "n1= res=100;n2=gpu",
  queues:
    "root(=[100 100 100 40],gpu=[40:8 40:8 0 0]);-a(=[50 100 90 0 2]){priority=-1,disable_preemption=false};-b(=[50 100 10 40]);--c(=[50 100 10 40])",
  apps: "a\t(1,1,n1,,88,false)(2,2,n2,gpu,1,true,4:2,etl)\t25;root.b.c\t(1,1,n1,,10,false,40)",
};

const gpus = { "memory-mb": 40, vcores: 8 };
const waiting = { guaranteed: 50, maximum: 100, used: 10, pending: 40 };
const BUILT = {
  labels: [label("", 100), label("gpu", gpus, { exclusive: false })],
  nodes: [node("n1", { total: 100 }), node("n2", { partition: "gpu" })],
  queues: queue(
    "root",
    [
      { guaranteed: 100, maximum: 100, used: 100, pending: 40 },
      { partition: "gpu", guaranteed: gpus, maximum: gpus },
    ],
    {
      children: [
        queue("a", { guaranteed: 50, maximum: 100, used: 90, reserved: 2 }, { priority: -1, preemptable: true }),
        queue("b", waiting, { children: [queue("c", waiting)] }),
      ],
    },
  ),
  apps: [
    application(
      "a",
      [
        containers(88, { host: "n1", resource: 1 }),
        containers(1, {
          host: "n2",
          resource: 2,
          priority: 2,
          partition: "gpu",
          reserved: true,
          pending: { "memory-mb": 4, vcores: 2 },
          user: "etl",
        }),
      ],
      { minimumUserLimitPercent: 25 },
    ),
    application("c", containers(10, { host: "n1", resource: 1, pending: 40 })),
  ],
};

function failure(changes) {
  try {
    simulatePreemption({ ...WRITTEN, ...changes });
  } catch (error) {
    return error;
  }
  throw new Error("It was accepted.");
}

describe("notation and builders", () => {
  it("describe the same scenario, and can be mixed", () => {
    expect(parseScenario(WRITTEN)).toEqual(parseScenario(BUILT));
    expect(simulatePreemption({ ...WRITTEN, apps: BUILT.apps }).preempted).toEqual({ 1: 40, 2: 0 });
  });

  it("read further kinds of resource in the declared order", () => {
    const resourceTypes = ["memory-mb", "vcores", "yarn.io/gpu"];
    const { labels } = parseScenario({ ...WRITTEN, resourceTypes, labels: "=8:4:2,true" });
    expect(labels[0].total).toEqual({ "memory-mb": 8, vcores: 4, "yarn.io/gpu": 2 });
  });

  it("refuse a built amount that is not a whole number", () => {
    expect(() => containers(1.5, { host: "n1", resource: 1 })).toThrow("The count of the containers on n1 is 1.5.");
    expect(() => label("", -1)).toThrow(MockSchedulerError);
  });
});

describe("spacing", () => {
  const rewritten = (change) => Object.fromEntries(Object.entries(WRITTEN).map(([key, text]) => [key, change(text)]));

  it.each([
    ["an entry a line", (text) => `\n${text.replaceAll(";", "\n    ")}\n`],
    ["Windows line ends and a final semicolon", (text) => `${text.replaceAll(";", ";\r\n\r\n")};`],
    ["spaces for tabs, and a byte order mark", (text) => `\uFEFF${text.replaceAll("\t", "  ")}`],
    ["a group or a share a line", (text) => text.replaceAll(")(", ")\n  (").replaceAll("],", "],\n  ")],
    ["commas between groups, and capitals", (text) => text.replaceAll(")(", "), (").replaceAll("true", "TRUE")],
  ])("may be %s", (_, change) => expect(parseScenario(rewritten(change))).toEqual(parseScenario(WRITTEN)));

  it("may be anything around any punctuation", () => {
    const gaps = fc.infiniteStream(fc.constantFrom("", " ", "\t", "  ", "\u00a0"));
    const property = fc.property(gaps, (gap) => {
      const spaced = (text) => text.replace(/[;=,:()[\]{}]/g, (mark) => gap.next().value + mark + gap.next().value);
      expect(parseScenario(rewritten(spaced))).toEqual(parseScenario(WRITTEN));
    });
    fc.assert(property, { seed: 4 });
  });
});

describe("errors", () => {
  it("show the place", () => {
    expect(failure({ apps: "a\t(1,1,n1,,5,false)\na\t(1,1,n1,,5)" }).message).toMatch(
      /^apps, line 2, column 13: Expected "," and the reserved flag: .*\n {2}a \(1,1,n1,,5\)\n {14}\^$/,
    );
  });

  // ^ marks the column that the error must point at.
  it.each([
    ["labels", "=100^;x=1,true", "INVALID_NOTATION", "exclusive"],
    ["labels", "=^1.5,true", "INVALID_NOTATION", "whole number"],
    ["labels", "=^2147483648,true", "INVALID_NOTATION", "whole number"],
    ["labels", "=1:1:^1,true", "INVALID_NOTATION", "resourceTypes"],
    ["labels", "=1,true;^=2,true", "INVALID_SCENARIO", "twice"],
    ["labels", "^gpu=1,true", "INVALID_SCENARIO", "default partition"],
    ["nodes", "n1^;n2=", "INVALID_NOTATION", '"="'],
    ["nodes", "n1=x ^size=4", "INVALID_NOTATION", '";"'],
    ["queues", "^", "INVALID_NOTATION", "root queue"],
    ["queues", "^top(=[1 1 1 1])", "INVALID_SCENARIO", "root"],
    ["queues", "root(=[1 1 1^])", "INVALID_NOTATION", "pending"],
    ["queues", "root(=[1 1 1 1 1 ^1])", "INVALID_NOTATION", "four or five"],
    ["queues", "root(=[1 1 1 1]);^a(=[1 1 1 1])", "INVALID_NOTATION", "dashes"],
    ["queues", "root(=[1 1 1 1]);-^a.b(=[1 1 1 1])", "INVALID_SCENARIO", "dot"],
    ["queues", "root(=[1 1 1 1]);-a(=[1 1 1 1]);-^a(=[1 1 1 1])", "INVALID_SCENARIO", "twice"],
    ["apps", "a\t(1,1,n1,,5,false,0,etl^,x)", "INVALID_NOTATION", "6 to 8"],
    ["apps", "a\t(1,1,n1,,5,false^", "INVALID_NOTATION", "the end"],
    ["apps", "a\t(1,1,n1,,5,false)\t^0", "INVALID_NOTATION", "1 to 100"],
    ["apps", "^b\t(1,1,n1,,5,false)", "UNKNOWN_QUEUE", "root.b.c"],
    ["apps", "a\t(1,1,^n9,,5,false)", "UNKNOWN_NODE", "n9"],
    ["apps", "a\t(1,1,^n1,,2000000000,false)", "SCENARIO_TOO_LARGE", "1000000 containers"],
  ])("in %s: %s", (part, marked, code, words) => {
    expect(failure({ [part]: marked.replace("^", "") })).toMatchObject({
      code,
      position: { part, line: 1, column: marked.indexOf("^") + 1 },
      message: expect.stringContaining(words),
    });
  });

  it("name both leaves that a short name could mean", () => {
    const queues = `${WRITTEN.queues};--a(=[1 1 1 1])`;
    expect(failure({ queues }).message).toContain('"a" could be "root.a" or "root.b.a"');
  });

  it("stop at a tree that is too deep", () => {
    const levels = Array.from({ length: 2000 }, (_, depth) => `${"-".repeat(depth)}root(=[1 1 1 1])`);
    expect(failure({ queues: levels.join(";") }).code).toBe("SCENARIO_TOO_LARGE");
  });

  it("keep control characters out of the message", () => {
    expect(failure({ apps: "\u001b[2J(1,1,n1,,5,false)" }).message).not.toContain("\u001b");
  });

  it("are the only way in which damaged text fails", () => {
    const junk = fc.string({ unit: fc.constantFrom(..."-;=,:()[]{} \t\n09ax."), maxLength: 3 });
    const parts = fc.constantFrom(...Object.keys(WRITTEN));
    const property = fc.property(parts, fc.nat(), fc.nat(4), junk, (part, at, cut, inserted) => {
      const text = WRITTEN[part];
      const damaged = text.slice(0, at % text.length) + inserted + text.slice((at % text.length) + cut);
      try {
        const { preempted, victims } = simulatePreemption({ ...WRITTEN, [part]: damaged });
        expect(Object.values(preempted).reduce((a, b) => a + b, 0)).toBe(victims.length);
      } catch (error) {
        expect(error).toMatchObject({ name: "MockSchedulerError", position: { column: expect.any(Number) } });
      }
    });
    fc.assert(property, { seed: 4, numRuns: 500 });
  });
});

it("notes what Hadoop accepts but is probably a slip", () => {
  const { notes } = parseScenario({
    ...WRITTEN,
    labels: "=100,ture",
    queues: WRITTEN.queues.replace("priority", "priorty"),
  });
  expect(notes).toEqual([
    'labels, column 6: "ture" is read as false, as Hadoop does.',
    expect.stringContaining('"priorty" is ignored'),
    expect.stringContaining('nodes, column 13: Partition "gpu" is not in labels'),
  ]);
});
