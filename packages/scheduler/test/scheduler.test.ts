import { applicationId, containersThatFit, parseApplicationId, Scheduler } from "@heddle/scheduler";
import { describe, expect, it } from "vitest";

const size = (gibibytes, vcores) => ({ "memory-mb": gibibytes * 1024, vcores });
const [A, B] = [applicationId(1700000000000, 1), applicationId(1700000000000, 2)];
const only = (commands, type) => commands.filter((command) => command.type === type);
const hostsOf = (commands) => only(commands, "launch").map(({ container }) => container.host);

function cluster(nodes = {}) {
  const scheduler = new Scheduler();
  let now = 0;
  let requests = 0;
  const send = (type, fields) => scheduler.handle({ type, ...fields }, ++now);
  const join = (host, capacity) => send("node-added", { nodeId: `${host}:1`, host, capacity });
  for (const [host, capacity] of Object.entries(nodes)) join(host, capacity);
  const submit = (id, fields = {}) =>
    send("application-submitted", { applicationId: id, name: "job", user: "etl", queue: "default", ...fields });
  const ask = (id, count, resource, preferredHosts = []) => {
    submit(id);
    return send("containers-requested", {
      applicationId: id,
      requests: Array.from({ length: count }, () => ({
        id: `r${++requests}`,
        role: "executor",
        resource,
        preferredHosts,
      })),
    });
  };
  return { scheduler, send, join, submit, ask };
}

describe("placement", () => {
  it("grants on the request itself, with YARN's ids and the role", () => {
    const [{ container }] = cluster({ a: size(4, 4) }).ask(A, 1, size(1, 1));
    expect(container).toMatchObject({ id: "container_1700000000000_0001_01_000001", role: "executor", nodeId: "a:1" });
  });

  it("spreads an application even when one node is far larger", () => {
    const { ask } = cluster({ a: size(64, 64), b: size(2, 2), c: size(2, 2) });
    expect(hostsOf(ask(A, 7, size(1, 1)))).toEqual(["a", "b", "c", "a", "b", "c", "a"]);
  });

  it("gives a second application the emptier node", () => {
    const { ask } = cluster({ a: size(4, 4), b: size(4, 4) });
    expect(hostsOf([...ask(A, 1, size(1, 1)), ...ask(B, 1, size(1, 1))])).toEqual(["a", "b"]);
  });

  it("fills a preferred host, then falls back at once", () => {
    const { ask } = cluster({ a: size(4, 4), b: size(2, 2) });
    expect(hostsOf(ask(A, 3, size(1, 1), ["b", "absent"]))).toEqual(["b", "b", "a"]);
  });

  it.each([
    ["memory", size(2, 8)],
    ["vcores", size(8, 2)],
  ])("stops when %s runs out", (_, capacity) => {
    const { ask, scheduler } = cluster({ a: capacity });
    expect(hostsOf(ask(A, 5, size(1, 1)))).toHaveLength(2);
    expect(containersThatFit(size(1, 1), scheduler.nodes.values())).toBe(2);
  });

  it("gives freed room to the oldest application, whichever asked first", () => {
    const { ask, submit, send } = cluster({ a: size(1, 1) });
    submit(A);
    const [{ container }] = ask(B, 2, size(1, 1));
    ask(A, 1, size(1, 1));
    const [granted] = send("container-exited", { containerId: container.id });
    expect(granted.container.applicationId).toBe(A);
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
});

describe("waiting", () => {
  it("gives a reason that follows the cluster", () => {
    const { ask, join } = cluster();
    const reason = (commands) => only(commands, "report-waiting").map((command) => command.reason);
    expect(reason(ask(A, 2, size(2, 1)))).toEqual([expect.stringContaining("has no workers")]);
    expect(reason(join("a", size(1, 1)))).toEqual([expect.stringContaining("no running node is that large")]);
    expect(reason(join("b", size(2, 1)))).toEqual([expect.stringContaining("this application already fills")]);
    expect(reason(ask(B, 1, size(2, 1)))).toEqual([expect.stringContaining(`held by ${A}.`)]);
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
    expect(send("container-exited", { containerId: container.id })).toMatchObject([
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
