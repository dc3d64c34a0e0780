import {
  checkRefresh,
  diffConfigs,
  effectiveCapacities,
  explainQueue,
  findQueue,
  hasAccess,
  loadConfig,
  placeApplication,
  queueLimits,
  userLimit,
  withDynamicQueues,
} from "@heddle/capacity-config";
import { describe, expect, it } from "vitest";
import { build, cluster, DOMINANT, MIXED, resource, saved, TWO, xml } from "./configs.js";

const NESTED = { ...TWO, "root.a.queues": "c,d", "root.a.c.capacity": 50, "root.a.d.capacity": 50 };

describe("the tree", () => {
  it("hands down what Hadoop hands down, and takes limits from the global keys instead", () => {
    const config = build({
      ...NESTED,
      "user-limit-factor": 3,
      "root.a.user-limit-factor": 9,
      "root.a.state": "stopped",
      "root.a.disable_preemption": true,
      "root.a.d.disable_preemption": false,
      "root.a.accessible-node-labels": "gpu",
      "root.a.default-node-label-expression": "gpu",
      "root.a.maximum-allocation": "memory-mb=4G,vcores=2",
      "root.maximum-application-lifetime": 60,
      "root.user-settings.first.last.weight": 0.5,
      "root.ordering-policy": "priority-utilization",
    });
    expect(findQueue(config, "c")).toMatchObject({
      parent: "root.a",
      state: "STOPPED",
      userLimitFactor: 3,
      preemptable: false,
      accessibleLabels: new Set(["gpu"]),
      defaultLabel: "gpu",
      maximumAllocation: resource(4096, 2),
      lifetime: { maximumSeconds: 60, defaultSeconds: 60 },
      userWeights: new Map([["first.last", 0.5]]),
      ordering: "fifo",
    });
    expect([findQueue(config, "a.d").preemptable, findQueue(config, "a").ordering]).toEqual([
      true,
      "priority-utilization",
    ]);
  });

  it("reads preemption and reservation settings, and a reservable leaf switches reservations on", () => {
    const config = build({
      ...TWO,
      "root.a.reservable": true,
      "root.a.average-capacity": 25,
      "root.a.reservation-policy": "org.apache.hadoop.yarn.server.resourcemanager.reservation.NoOverCommitPolicy",
      "yarn.resourcemanager.monitor.capacity.preemption.max_wait_before_kill": 500,
      "yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.preemption-order-policy":
        "PRIORITY_FIRST",
    });
    expect(findQueue(config, "a").plan).toMatchObject({
      agent: "aligned",
      policy: "no-overcommit",
      averagePercent: 25,
    });
    expect(config.reservations.enabled).toBe(true);
    expect(config.preemption).toMatchObject({
      enabled: false,
      waitBeforeKillMs: 500,
      intraQueue: { order: "priority_first" },
    });
  });

  it("grants access from any ancestor, and lets administrators submit", () => {
    const acls = {
      ...NESTED,
      "root.acl_submit_applications": " ",
      "root.acl_administer_queue": " ops",
      "root.a.acl_submit_applications": "etl",
    };
    const config = build({ ...acls, "yarn.acl.enable": true });
    expect(hasAccess(config, "c", "submit", { user: "etl" })).toBe(true);
    expect(hasAccess(config, "c", "administer", { user: "etl" })).toBe(false);
    expect(hasAccess(config, "b", "submit", { user: "etl" })).toBe(false);
    expect(hasAccess(config, "b", "submit", { user: "analyst", groups: ["ops"] })).toBe(true);
    expect(hasAccess(build(acls), "b", "submit", { user: "etl" })).toBe(true);
  });
});

describe("numbers", () => {
  it("shares out custom resources in both modes", () => {
    const size = { resources: { ...resource(8192, 8), gpu: 8 } };
    const gpus = (settings) =>
      ["a", "b"].map(
        (queue) => effectiveCapacities(build({ ...TWO, ...DOMINANT, ...settings }), size).of(queue).min.gpu,
      );
    expect(gpus({})).toEqual([5, 2]);
    expect(gpus({ ...MIXED, "root.a.capacity": "[memory=50%,vcores=1w,gpu=6]", "root.b.capacity": "1w" })).toEqual([
      6, 2,
    ]);
  });

  it("divides a queue among its active users", () => {
    const config = build({ "root.queues": "a", "root.a.capacity": 100, "root.a.minimum-user-limit-percent": 25 });
    const load = { used: resource(4096, 4), usedByActiveUsers: resource(4096, 4), activeWeight: 2, weight: 1 };
    const capacities = effectiveCapacities(config, cluster(8192, 8));
    expect(userLimit(capacities, "a", load)["memory-mb"]).toBe(3072);
    expect(userLimit(capacities, "a", { ...load, weight: 0.5 })["memory-mb"]).toBe(1024);
  });

  it.each([
    [{}, 3072],
    [{ "root.b.user-limit-factor": 2 }, 6144],
    [{ "root.b.user-limit-factor": -1 }, 10240],
    [{ "root.b.user-limit-factor": 3, "root.b.maximum-capacity": 50 }, 5120],
  ])("gives the most for one user under %j", (settings, memory) => {
    expect(
      queueLimits(effectiveCapacities(build({ ...TWO, ...settings }), cluster(10240, 10)), "b").user["memory-mb"],
    ).toBe(memory);
  });

  it("tells the steps from root down", () => {
    const { steps, min } = explainQueue(build(NESTED), cluster(10240, 10), "c");
    expect([...new Set(steps.map(({ queue }) => queue))]).toEqual(["root", "root.a", "root.a.c"]);
    expect(steps.map(({ text }) => text).join("\n")).toContain("memory 10240 × 0.699999988 → 7167");
    expect(min).toEqual(resource(3583, 3));
  });
});

describe("dynamic queues", () => {
  const V2 = "auto-queue-creation-v2";
  const flexible = { ...TWO, [`root.a.${V2}.enabled`]: true };

  it("prefers a queue's own key, then the typed template, then the most specific path", () => {
    const config = build({
      ...flexible,
      [`root.a.${V2}.template.capacity`]: "2w",
      [`root.a.${V2}.leaf-template.capacity`]: "6w",
      [`root.*.${V2}.template.capacity`]: "9w",
      [`root.a.*.${V2}.template.priority`]: 7,
      "root.a.own.capacity": "8w",
    });
    const grown = withDynamicQueues(config, ["root.a.own", "root.a.etl", "root.a.team.analyst"]);
    const capacities = effectiveCapacities(grown, cluster(160_001, 1));
    expect(["own", "etl", "team"].map((name) => capacities.of(name).min["memory-mb"])).toEqual([
      56_000, 42_000, 14_000,
    ]);
    expect(findQueue(grown, "analyst")).toMatchObject({
      dynamic: true,
      priority: 7,
      userLimitFactor: Infinity,
      expirySeconds: 300,
    });
    expect(config.warnings).toEqual([]);
    expect(withDynamicQueues(grown, []).queues.size).toBe(3);
  });

  it("gives a managed parent's leaves the template's share while there is room", () => {
    const config = build({
      ...TWO,
      "root.b.auto-create-child-queue.enabled": true,
      "root.b.leaf-queue-template.capacity": 50,
    });
    const capacities = effectiveCapacities(
      withDynamicQueues(config, ["root.b.x", "root.b.y", "root.b.z"]),
      cluster(10240, 10),
    );
    expect(["x", "y", "z"].map((name) => capacities.of(name).min["memory-mb"])).toEqual([1536, 1536, 0]);
  });

  it.each([
    [["root.a.x.y.z"], "allows 2"],
    [["root.b.x"], "is a leaf"],
    [["root.x"], "does not create"],
    [["root.a.x", "root.a.y"], "may have 1 queues"],
  ])("refuses %j", (paths, cause) => {
    expect(() => withDynamicQueues(build({ ...flexible, [`root.a.${V2}.max-queues`]: 1 }), paths)).toThrow(cause);
  });
});

describe("placement", () => {
  const tree = {
    ...MIXED,
    "root.queues": "default,users,teams",
    "root.users.auto-queue-creation-v2.enabled": true,
    "root.teams.queues": "ops,bi",
  };
  const short = { ...tree, "queue-mappings": "u:etl:ops, g:staff:root.teams.%secondary_group, u:%user:users.%user" };

  it.each([
    [{ user: "etl" }, { queue: "root.teams.ops", create: false }],
    [
      { user: "etl", queue: "bi" },
      { queue: "root.teams.bi", create: false },
    ],
    [
      { user: "analyst", groups: ["staff", "none", "bi"] },
      { queue: "root.teams.bi", create: false },
    ],
    [
      { user: "analyst", groups: ["staff"] },
      { queue: "root.default", create: false },
    ],
    [{ user: "svc.etl" }, { queue: "root.users.svc_dot_etl", create: true }],
    [{ user: "etl", queue: "teams" }, { rejected: expect.stringContaining("is a parent") }],
  ])("places %j", (submission, expected) => {
    expect(placeApplication(build(short), submission)).toEqual(expected);
  });

  it("finds no secondary group below a parent's short name, as Hadoop finds none", () => {
    const config = build({ ...tree, "queue-mappings": "g:staff:teams.%secondary_group" });
    expect(placeApplication(config, { user: "analyst", groups: ["staff", "bi"] })).toMatchObject({
      queue: "root.default",
    });
  });

  it("overrides a requested queue only when told to", () => {
    expect(
      placeApplication(build({ ...short, "queue-mappings-override.enable": true }), { user: "etl", queue: "bi" }).queue,
    ).toBe("root.teams.ops");
  });

  it("follows JSON rules from a file beside the configuration", async () => {
    const rules = [
      { type: "application", matches: "miner", policy: "reject" },
      { type: "group", matches: "staff", policy: "setDefaultQueue", value: "root.teams.bi" },
      { type: "user", matches: "*", policy: "user", parentQueue: "root.users", create: false },
      { type: "user", matches: "*", policy: "defaultQueue" },
    ];
    const settings = { ...tree, "mapping-rule-format": "json", "mapping-rule-json-file": "rules.json" };
    const config = await loadConfig(saved({ "c.xml": xml(settings), "rules.json": JSON.stringify({ rules }) }));
    expect(placeApplication(config, { user: "etl", name: "miner" }).rejected).toContain("rule 1");
    expect(placeApplication(config, { user: "etl", groups: ["staff"] }).queue).toBe("root.teams.bi");
    expect(placeApplication(config, { user: "etl" }).queue).toBe("root.default");
  });
});

describe("changes", () => {
  const onlyA = { "root.queues": "a", "root.a.capacity": 100 };

  it("lets a queue go that the same file stops, or that is stopped though no file says so", () => {
    expect(checkRefresh(build(TWO), build({ ...onlyA, "root.b.state": "STOPPED" })).accepted).toBe(true);
    const { stopped } = checkRefresh(build({ ...TWO, "root.b.state": "STOPPED" }), build(TWO));
    expect(checkRefresh(build(TWO), build(onlyA), { stopped }).accepted).toBe(true);
    expect(checkRefresh(build(TWO), build(onlyA)).accepted).toBe(false);
  });

  it("knows the shapes that Hadoop loads but does not refresh", () => {
    const childless = build({
      ...onlyA,
      "root.a.capacity": "[memory=2048]",
      "root.a.auto-queue-creation-v2.enabled": true,
    });
    expect(checkRefresh(childless, childless).diagnostics).toMatchObject([{ code: "REFRESH_CHANGES_PARENT_KIND" }]);
    const zeroSum = build({ ...onlyA, "root.a.capacity": 0, "root.allow-zero-capacity-sum": true });
    expect(checkRefresh(build(onlyA), zeroSum).diagnostics).toMatchObject([{ code: "CAPACITY_SUM" }]);
  });

  it("compares amounts by the live cluster, as a start cannot", () => {
    const config = build({
      ...DOMINANT,
      ...onlyA,
      "root.a.capacity": "[memory=1024,vcores=8]",
      "root.a.maximum-capacity": "[memory=2048,vcores=4]",
    });
    expect(checkRefresh(config, config, { cluster: cluster(8192, 8) }).diagnostics).toMatchObject([
      { code: "MINIMUM_ABOVE_MAXIMUM" },
    ]);
  });

  it("measures a loss in what the calculator counts", () => {
    const losses = (settings) => {
      const [before, after] = [
        { "root.a.capacity": 50, "root.b.capacity": 50 },
        { "root.a.capacity": 37.5, "root.b.capacity": 62.5 },
      ];
      return diffConfigs(
        build({ ...TWO, ...settings, ...before }),
        build({ ...TWO, ...settings, ...after }),
        cluster(8192, 4),
      ).queues.map(({ loss }) => loss);
    };
    expect([losses({}), losses(DOMINANT)]).toEqual([
      [0.25, 0],
      [0.5, 0],
    ]);
  });
});
