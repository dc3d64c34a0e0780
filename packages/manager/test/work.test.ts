// What grows with the cluster is counted here, not timed: four times the queues may take about four times the work.
import { editConfig, parseConfig, withDynamicQueues } from "@heddle/capacity-config";
import { applicationReport, atOnce, listPlans, schedulerReport, solve, views } from "@heddle/manager";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { ADMIN, HOUR, MINUTE, SLOT, stage } from "./stage.js";

const namesOf = (length) => Array.from({ length }, (_, index) => `q${index}`);
const fileOf = (count) =>
  ["masters: 100%", "queues:", "  users: { auto-create: true }", ...namesOf(count).map((name) => `  ${name}: 1w`)].join(
    "\n",
  );

/** How many times `run` looks into a map or a set, or takes a piece of a text apart. No loop here goes without. */
function workOf(run) {
  let count = 0;
  const methods = [
    [Map.prototype, "get"],
    [Set.prototype, "has"],
    [String.prototype, "trim"],
    [String.prototype, "startsWith"],
  ];
  const originals = methods.map(([owner, name]) => owner[name]);
  methods.forEach(([owner, name], at) => {
    owner[name] = function (...given) {
      count++;
      return originals[at].apply(this, given);
    };
  });
  try {
    run();
  } finally {
    for (const [at, [owner, name]] of methods.entries()) owner[name] = originals[at];
  }
  return count;
}

/** Every container is taken, and half of the queues wait for one. */
async function fullCluster(count) {
  const cluster = await stage({ slots: count / 2, queues: fileOf(count) });
  for (const queue of namesOf(count)) {
    const master = { command: ["true"], env: {}, maxAttempts: 1 };
    cluster.call("submit-application", {
      id: cluster.call("new-application"),
      name: "",
      queue,
      resource: SLOT,
      master,
    });
  }
  return cluster;
}

const editing = (edit) => (cluster, count) => {
  const paths = namesOf(count).map((name) => `root.${name}`);
  editConfig(cluster.state.scheduler.config, edit(paths));
};
const changes = (paths) => paths.map((path) => ({ path, settings: new Map([["capacity", "2w"]]) }));

const CASES = {
  "listing every plan": ({ state, now }) => listPlans(state, ADMIN, now),
  "listing every application, with why it waits": ({ state, now }) =>
    [...state.history.applications.values()].map((entry) => applicationReport(state, entry, "", now)),
  "the queue tree": ({ state }) => schedulerReport(state),
  "every view": ({ state, now }) =>
    Object.values(views).map((view) =>
      atOnce(view({ state, now, caller: ADMIN }, { id: [...state.history.applications.keys()].at(-1) })),
    ),
  "updating every queue": editing((paths) => ({ update: changes(paths) })),
  "removing every queue": editing((paths) => ({ remove: paths })),
  "adding as many again": editing((paths) => ({ add: changes(paths.map((path) => `${path}b`)) })),
};

it.each(Object.entries(CASES))("%s is linear in the queues", async (_, run) => {
  const work = async (count) => {
    const cluster = await fullCluster(count);
    return workOf(() => run(cluster, count));
  };
  const [few, many] = [await work(100), await work(400)];
  expect(few).toBeGreaterThan(100);
  expect(many / few).toBeLessThan(4.5);
});

it("a queue that is created on demand has no other leaf read again", async () => {
  const first = withDynamicQueues(await parseConfig(fileOf(3)), ["root.users.a"]);
  const second = withDynamicQueues(first, ["root.users.a", "root.users.b"]);
  for (const path of ["root.q0", "root.users.a"]) expect(second.queues.get(path)).toBe(first.queues.get(path));
  const afresh = withDynamicQueues(await parseConfig(fileOf(3)), ["root.users.a", "root.users.b"]);
  expect(second).toEqual(afresh);
});

describe("a placement that would take long", () => {
  const asking = (cluster, containers, duration) => {
    const stages = [{ capability: SLOT, containers, concurrency: 1, duration }];
    const definition = { arrival: cluster.now + HOUR, deadline: cluster.now + 25 * HOUR, stages, interpreter: "R_ALL" };
    return { id: cluster.call("new-reservation"), queue: "default", definition };
  };
  const ask = (cluster, request, placing) => cluster.ask("submit-reservation", { ...request, placing });
  const start = () => stage({ slots: 50, queues: "queues: { default: 100% }" });

  it("is put off, and then gets the answer that it would have had at once", async () => {
    const sizes = fc.tuple(fc.integer({ min: 15_000, max: 30_000 }), fc.integer({ min: 1, max: 8 }));
    const property = fc.asyncProperty(sizes, async ([containers, minutes]) => {
      const [direct, deferring] = [await start(), await start()];
      const [one, other] = [direct, deferring].map((cluster) => asking(cluster, containers, minutes * MINUTE));
      const { problem } = ask(deferring, other, []);
      expect(deferring.state.scheduler.reservation(other.id)).toBeUndefined();
      const solution = structuredClone(solve(structuredClone(problem)));
      const [expected, given] = [ask(direct, one), ask(deferring, other, [{ problem, solution }])];
      expect([given.type, given.code, given.message]).toEqual([expected.type, expected.code, expected.message]);
      expect(deferring.state.scheduler.reservation(other.id)).toEqual(direct.state.scheduler.reservation(one.id));
    });
    await fc.assert(property, { seed: 1, numRuns: 3 });
  });

  it.each([
    ["another booking", (cluster) => expect(ask(cluster, asking(cluster, 1, HOUR), []).type).toBe("reply")],
    ["another size", (cluster) => cluster.addWorker("b", { slots: 1 })],
  ])("is put off again if the plan has had %s meanwhile", async (_, change) => {
    const cluster = await start();
    const request = asking(cluster, 20_000, MINUTE);
    const { problem } = ask(cluster, request, []);
    change(cluster);
    expect(ask(cluster, request, [{ problem, solution: solve(problem) }]).problem).toBeDefined();
  });
});
