// What the queues do is tested by the scripts in the mock scheduler's test/scenarios. This is the interface around them.
import { parseConfig } from "@heddle/capacity-config";
import { applicationId, parseApplicationId, Scheduler } from "@heddle/scheduler";
import { describe, expect, it } from "vitest";

const size = (gibibytes, vcores) => ({ "memory-mb": gibibytes * 1024, vcores });
const [A, B] = [applicationId(1700000000000, 1), applicationId(1700000000000, 2)];
const request = (id, resource = size(1, 1), role = "executor") => ({ id, role, resource, preferredHosts: [] });

function cluster(nodes = {}, config = undefined) {
  const scheduler = new Scheduler(config);
  let now = 0;
  let requests = 0;
  const send = (type, fields) => scheduler.handle({ type, ...fields }, ++now);
  const join = (host, capacity) => send("node-added", { nodeId: `${host}:1`, host, capacity });
  for (const [host, capacity] of Object.entries(nodes)) join(host, capacity);
  const submit = (id, fields = {}) =>
    send("application-submitted", { applicationId: id, name: "job", user: "etl", queue: "default", ...fields });
  const ask = (id, count, resource, gang = false) => {
    submit(id);
    const asked = Array.from({ length: count }, () => request(`r${++requests}`, resource));
    return send("containers-requested", { applicationId: id, requests: asked, gang });
  };
  return { scheduler, send, join, submit, ask };
}

it("uses a node that has no vcores left once a refresh has stopped counting them", async () => {
  const { ask, send } = cluster({ a: size(4, 1) });
  expect(ask(A, 2)).toHaveLength(1);
  const config = await parseConfig(
    "yarn.scheduler.capacity.root.queues=default\nyarn.scheduler.capacity.root.default.capacity=100",
  );
  expect(send("queues-refreshed", { config })).toMatchObject([{ type: "launch" }]);
});

it("offers no executor of a draining node in place of one that it recalls", () => {
  const { scheduler, ask, send } = cluster({ a: size(1, 1), b: size(1, 1), c: size(1, 1) });
  const held = Object.fromEntries(ask(A, 3).map(({ container }) => [container.host, container.requestId]));
  const executors = Object.values(held).map((requestId) => ({
    requestId,
    use: "busy",
    isFragile: true,
    holdsData: true,
  }));
  send("use-reported", { applicationId: A, executors, backlog: { tasks: 0, executors: 0, resource: size(1, 1) } });
  send("node-drained", { nodeId: "c:1", killAt: 60_000 });
  ask(B, 1);
  scheduler.handle({ type: "time-passed" }, 1000);
  expect(scheduler.recalls(A)).toEqual([{ requestId: held.a, others: [held.b] }]);
});

it("lets an application that ran before a restart wait for nodes that have yet to return", () => {
  const { ask, submit, join } = cluster({ a: size(2, 2) });
  submit(A, { queue: "root.default", recovered: { submittedAt: 0, launchedAt: 0 } });
  expect(ask(A, 3, size(1, 1), true)).toEqual([]);
  expect(join("b", size(2, 2)).map(({ type }) => type)).toEqual(["launch", "launch", "launch"]);
});

describe("moving", () => {
  const QUEUES = "queues: { default: { capacity: 50%, max: 50% }, etl: { capacity: 50%, max-running: 1 } }";
  const launches = (commands) => commands.map(({ type, container }) => [type, container?.applicationId]);

  it("puts what an application holds and asks for under its new queue's limits", async () => {
    const { ask, send, scheduler } = cluster({ a: size(4, 4) }, await parseConfig(QUEUES));
    expect(ask(A, 3, size(1, 1))).toHaveLength(2);
    expect(ask(B, 1, size(1, 1))).toEqual([]);
    expect(launches(send("application-moved", { applicationId: A, queue: "root.etl" }))).toEqual([
      ["launch", B],
      ["launch", A],
    ]);
    expect(scheduler.queues().children.map(({ partitions }) => partitions[0].used)).toEqual([size(1, 1), size(3, 3)]);
    expect(send("application-moved", { applicationId: B, queue: "root.etl" })).toMatchObject([
      { type: "refuse-move", refusal: { code: "TOO_MANY_APPLICATIONS" } },
    ]);
    expect(scheduler.applications.get(B).queue).toBe("root.default");
  });

  it("refuses a parent, and a queue where a request could never be granted", async () => {
    const { ask, send, submit } = cluster({ a: size(4, 4) }, await parseConfig(QUEUES));
    submit(A, { queue: "etl" });
    ask(A, 2, size(3, 3));
    const refusal = (queue) => send("application-moved", { applicationId: A, queue })[0].refusal.code;
    expect(["root", "root.default"].map(refusal)).toEqual(["UNKNOWN_QUEUE", "REQUEST_TOO_LARGE"]);
  });

  it.each(["queues: [default]", "queues: { default: { max-running: 1 } }"])(
    "a priority goes first, under %s",
    async (text) => {
      const { ask, send, join } = cluster({}, await parseConfig(`max-priority: 1\n${text}`));
      const first = applicationId(1, 1);
      for (const id of [first, A, B]) ask(id, 1, size(1, 1));
      send("application-prioritized", { applicationId: B, priority: 1 });
      send("application-finished", { applicationId: first, outcome: { status: "KILLED" } });
      expect(launches(join("a", size(1, 1)))).toEqual([["launch", B]]);
    },
  );
});

describe("granting", () => {
  it("grants on the request itself, with YARN's ids and the role", () => {
    const [{ container }] = cluster({ a: size(4, 4) }).ask(A, 1, size(1, 1));
    expect(container).toMatchObject({ id: "container_1700000000000_0001_01_000001", role: "executor", nodeId: "a:1" });
  });

  it.each([
    ["memory", size(2, 8)],
    ["vcores", size(8, 2)],
  ])("stops when %s runs out", (_, capacity) => {
    const { ask, scheduler } = cluster({ a: capacity });
    expect(ask(A, 5, size(1, 1))).toHaveLength(2);
    expect(scheduler.obtainable(A, size(1, 1))).toBe(2);
  });

  it.each([
    ["queues: { default: 25%, other: 75% }", 12],
    ["queues: { default: { capacity: 25%, max: 50% }, other: 75% }", 6],
    ["borrowing: false\nqueues: { default: 25%, other: 75% }", 4],
  ])("offers exactly what it then grants under %j", async (text, count) => {
    const { ask, scheduler } = cluster({ a: size(12, 12) }, await parseConfig(text));
    expect(ask(A, 20, size(1, 1))).toHaveLength(count);
    expect(scheduler.obtainable(A, size(1, 1))).toBe(count);
  });

  it("starts the rest of a gang when a member is withdrawn", () => {
    const { ask, send } = cluster({ a: size(3, 3) });
    ask(A, 1, size(1, 1));
    expect(ask(B, 3, size(1, 1), true)).toEqual([]);
    const commands = send("request-released", { applicationId: B, requestId: "r3" });
    expect(commands.map(({ container }) => container.requestId)).toEqual(["r2", "r4"]);
  });

  it("has nothing to wake for when nothing waits", async () => {
    const { ask, scheduler } = cluster({ a: size(1, 1) }, await parseConfig("queues: [default]"));
    ask(A, 1, size(1, 1));
    expect(scheduler.wakeAt).toBeUndefined();
  });
});

describe("admission", () => {
  it.each(["default", "root.default"])("accepts the queue %s", (queue) => {
    const { submit, scheduler } = cluster();
    expect(submit(A, { queue })).toEqual([]);
    expect(scheduler.applications.get(A)).toMatchObject({ queue: "root.default", state: "ACCEPTED" });
  });

  it.each(["etl", "root", "Default", ""])("refuses the queue '%s' by name", (queue) => {
    const [{ refusal }, { application }] = cluster().submit(A, { queue });
    expect(refusal).toEqual({ code: "UNKNOWN_QUEUE", message: expect.stringContaining(`"${queue}"`) });
    expect(application.state).toBe("FAILED");
  });

  it("refuses a size that fits each kind somewhere but no single node", () => {
    const { ask, submit } = cluster({ a: size(8, 1), b: size(1, 8) });
    expect(ask(A, 1, size(2, 2))[0].refusal).toEqual({
      code: "REQUEST_TOO_LARGE",
      message:
        "A container of memory=2Gi,vcores=2 can never fit: the nodes have memory=8Gi,vcores=1 or memory=1Gi,vcores=8. " +
        "Ask for less, or start a larger worker.",
    });
    expect(submit(B, { containerResource: size(2, 2) })[0].type).toBe("refuse-application");
  });

  it.each([size(0, 1), size(1, 0), size(1, 1.5), size(-1, 1), size(Number.NaN, 1)])("refuses the size %o", (bad) => {
    expect(cluster({ a: size(4, 4) }).ask(A, 1, bad)[0].refusal.code).toBe("INVALID_REQUEST");
  });

  it.each([
    ["of two sizes", request("b", size(2, 1))],
    ["with a master", request("b", size(1, 1), "master")],
    ["that repeats an id", request("a")],
  ])("refuses all of a gang %s", (_, second) => {
    const { submit, send } = cluster({ a: size(4, 4) });
    submit(A);
    const commands = send("containers-requested", { applicationId: A, requests: [request("a"), second], gang: true });
    expect(commands.map(({ refusal }) => refusal.code)).toEqual(["INVALID_REQUEST", "INVALID_REQUEST"]);
  });
});

describe("ending", () => {
  it("keeps a killed application's room until its container has gone", () => {
    const { ask, send, scheduler } = cluster({ a: size(1, 1) });
    const [{ container }] = ask(A, 1, size(1, 1));
    ask(B, 1, size(1, 1));
    const outcome = { status: "KILLED", diagnostics: "by request" };
    expect(send("application-finished", { applicationId: A, outcome })).toEqual([{ type: "kill", container }]);
    expect(send("application-finished", { applicationId: A, outcome: { status: "SUCCEEDED" } })).toEqual([]);
    expect(scheduler.applications.get(A).state).toBe("RUNNING");
    expect(send("container-exited", { container })).toMatchObject([
      { type: "retire", application: { id: A, state: "KILLED", outcome } },
      { type: "launch", container: { applicationId: B } },
    ]);
  });

  it("reports the containers of a node that leaves", () => {
    const { ask, send } = cluster({ a: size(1, 1), b: size(1, 1) });
    const [, { container }] = ask(A, 2, size(1, 1));
    expect(send("node-removed", { nodeId: "b:1" })).toEqual([{ type: "report-lost", container }]);
  });
});

it("reads application ids with any padding", () => {
  expect(parseApplicationId("application_1_2")).toBe("application_1_0002");
  expect(parseApplicationId("application_01_0012345")).toBe("application_1_12345");
  for (const bad of ["", "application_1", "app_1_2", "application_1_2_3", "application_1_x", "application_1_2\n"]) {
    expect(parseApplicationId(bad)).toBeUndefined();
  }
});
