import { once } from "node:events";
import { createClient } from "@heddle/client";
import { stateFolder } from "@heddle/client/protocol";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { Cluster } from "../dist/manager/cluster.js";
import { Usage } from "../dist/manager/dashboard/usage.js";
import { applications } from "../dist/manager/dashboard/views/applications.js";
import { Store } from "../dist/manager/store.js";
import { Links } from "../dist/server/dashboard/links.js";
import { sandbox } from "./cluster-process.js";
import { eventually, rig, SLOT } from "./rig.js";

/** Opens the feed as a page does. `parts` is the view as the updates so far have left it. */
async function watch({ url }, message) {
  const socket = new WebSocket(`${url.replace("http", "ws")}/api/v1/dashboard/feed`);
  onTestFinished(() => socket.terminate());
  const feed = { updates: [], parts: {}, closed: once(socket, "close").then(([code]) => code) };
  socket.on("message", (data) => {
    feed.updates.push(JSON.parse(data));
    Object.assign(feed.parts, feed.updates.at(-1).parts);
  });
  await once(socket, "open");
  socket.send(typeof message === "string" ? message : JSON.stringify({ serial: 1, ...message }));
  return feed;
}

const post = ({ url }, route, body, token = "") =>
  fetch(`${url}/api/v1/dashboard/${route}`, {
    method: "POST",
    headers: { "content-type": "application/json", authorization: `Bearer ${token}` },
    body: JSON.stringify(body),
  });

test("every view's address gives the page, under a policy that allows only its own files", async () => {
  const { manager } = await rig({ hosts: [] });
  for (const path of ["/", "/cluster", "/cluster/app/application_1_0001"]) {
    const response = await fetch(manager.url + path);
    expect(response.headers.get("content-security-policy")).toMatch(/^default-src 'none'; script-src 'self';/);
    expect(response.headers.get("content-security-policy")).not.toContain("unsafe");
    const [, script] = /src="([^"]+\.js)"/.exec(await response.text());
    expect(await (await fetch(manager.url + script)).text()).toContain("Why it waits");
  }
  expect((await fetch(`${manager.url}/cluster/assets/..%2Findex.html`)).status).toBe(404);
});

test("a link gives the token of whoever asked for it, for an hour", async () => {
  const { manager, client } = await rig({ hosts: [] });
  const { token } = await client.createToken({ role: "user", user: "reports" });
  const link = await createClient({ cluster: manager.url, token }).dashboardLink();
  expect(link).not.toContain(token);
  expect(await (await post(manager, "sign-in", { code: link.split("#code=")[1] })).json()).toEqual({ token });
  for (const body of [{ code: "" }, { code: 1 }, null]) expect((await post(manager, "sign-in", body)).status).toBe(401);
  expect((await post(manager, "links", {}, manager.workerToken)).status).toBe(403);
  expect((await post(manager, "queue-preview", { text: "" }, token)).status).toBe(403);

  const links = new Links();
  const [, code] = links.issue("secret", 0).split("#code=");
  expect([links.redeem(code, 3_599_999), links.redeem(code, 3_600_000)]).toEqual(["secret", undefined]);
});

test("the feed is closed to other sites, to other tokens and to nonsense", async () => {
  const { manager, token } = await rig({ hosts: [] });
  const cases = [
    [{ token: "wrong", view: "overview" }, 4401],
    [{ token: manager.workerToken, view: "overview" }, 4401],
    [{ token, view: "toString" }, 1008],
    ["null", 1008],
    ["{", 1008],
  ];
  for (const [message, code] of cases) {
    const feed = await watch(manager, message);
    expect([await feed.closed, feed.updates]).toEqual([code, []]);
  }
  const foreign = new WebSocket(`${manager.url}/api/v1/dashboard/feed`, { origin: "http://elsewhere.example" });
  expect(String(await once(foreign, "error"))).toContain("403");
});

test("the feed sends only what has changed, and gives a query of the wrong shape its defaults", async () => {
  const { manager, token, submit } = await rig();
  const feed = await watch(manager, { token, view: "applications", query: { search: 1, page: "x", phase: {} } });
  await eventually(() => expect(feed.updates.length).toBeGreaterThan(1));
  expect(feed.updates[0].parts.list).toEqual({ items: [], total: 0, page: 1, pages: 1 });
  expect(feed.updates[1].parts).toBeUndefined();
  await submit({ name: "new" });
  await eventually(() => expect(feed.parts.list.items).toMatchObject([{ name: "new", phase: "waiting" }]));
});

test("a reason for waiting names only the applications that its viewer may see", async () => {
  const { manager, token, client, submit, started } = await rig({ slots: 1 });
  const user = await client.createToken({ role: "user", user: "reports" });
  const holder = await submit({ name: "payroll" });
  holder.launch("1");
  await started(holder.id);
  const { id, launch } = await submit({ token: user.token });
  launch("1");
  for (const [viewer, mentioned] of [
    [token, { [holder.id]: "payroll" }],
    [user.token, {}],
  ]) {
    const { parts } = await watch(manager, { token: viewer, view: "application", query: { id } });
    await eventually(() => expect(parts.application.note).toContain(holder.id));
    expect(parts.application.mentioned).toEqual(mentioned);
    expect(parts.queues.map(({ path }) => path)).toEqual(["root", "root.default"]);
  }
});

test("a preemption is listed with its reason, for those who may see its application", async () => {
  const { manager, token, client, workers, submit, started } = await rig();
  const user = await client.createToken({ role: "user", user: "reports" });
  const { id, launch } = await submit({ name: "payroll" });
  launch("1");
  const container = await started(id);
  await client.drainNode(workers[0].joins[0], { timeoutMs: 0 });
  const { parts } = await watch(manager, { token, view: "queues" });
  const preemption = { containerId: container.id, name: "payroll", reason: expect.stringContaining("drain") };
  await eventually(() => expect(parts.preemptions).toMatchObject([preemption]));
  const other = await watch(manager, { token: user.token, view: "queues" });
  await eventually(() => expect(other.parts.preemptions).toEqual([]));
});

test("of 10,000 applications, a page gets fifty, and a search finds any", async () => {
  const { env, remove } = sandbox();
  const store = new Store(stateFolder(env.HEDDLE_STATE).store);
  const retention = { applications: 10_000, containersPerApplication: 1, nodes: 1 };
  const cluster = await Cluster.open(store, { retention, leaseMs: 20_000 });
  onTestFinished(() =>
    cluster
      .close()
      .then(() => store.close())
      .finally(remove),
  );
  await cluster.start(0);
  const master = { command: ["true"], env: {}, resource: SLOT, maxAttempts: 1 };
  const submit = (_, n) =>
    cluster.submitCommand({ name: `Report ${n}.`, user: `team${n % 4}`, groups: [], queue: "default", master });
  await Promise.all(Array.from({ length: 10_000 }, submit));

  const list = (query, caller = { role: "administrator" }) => applications({ cluster, caller }, query).list;
  const names = ({ items }) => items.map(({ name }) => name);
  expect(list({})).toMatchObject({ total: 10_000, pages: 200, items: { length: 50 } });
  expect(names(list({ page: 999 })).at(-1)).toBe("Report 0.");
  expect(names(list({ search: "7777. REPORT" }))).toEqual(["Report 7777."]);
  expect(list({ phase: "failed" }).total).toBe(0);
  expect(list({}, { role: "user", user: "team1", groups: [] }).total).toBe(2500);
});

test("use over time is a mean for each step, with the lesser queues summed", () => {
  const usage = new Usage();
  const holding = (sizes) => ({
    nodes: new Map([["a", { capacity: { "memory-mb": 1000, vcores: 8 } }]]),
    applications: sizes.map((size, n) => ({
      queue: `q${n}`,
      containers: { size: 1 },
      allocated: { "memory-mb": size, vcores: 1 },
    })),
  });
  usage.sample(holding([2, 80, 70, 60, 50, 40, 30, 4]), 0);
  usage.sample(holding([]), 2000);
  const { queues, samples } = usage.history("2h");
  expect(queues).toEqual(["q1", "q2", "q3", "q4", "q5", "q6", ""]);
  expect(samples.map(({ used }) => used.map((each) => each["memory-mb"]))).toEqual([[40, 35, 30, 25, 20, 15, 3]]);
  for (let step = 2; step < 400; step++) usage.sample(holding([]), step * 2000);
  expect(usage.history("10m")).toMatchObject({ queues: [], samples: { length: 300 } });
});
