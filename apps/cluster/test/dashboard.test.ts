import { once } from "node:events";
import { createClient } from "@heddle/client";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { Links } from "../dist/server/dashboard/links.js";
import { eventually, rig } from "./rig.js";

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
  await eventually(() => expect(feed.parts.list.items).toMatchObject([{ name: "new", phase: "running" }]));
});

test("the feed shows a user only what is theirs", async () => {
  const { manager, client, submit } = await rig();
  const { token } = await client.createToken({ role: "user", user: "reports" });
  const [others, own] = [await submit(), await submit({ token })];
  const [refused, shown] = await Promise.all(
    [others, own].map(({ id }) => watch(manager, { token, view: "application", query: { id } })),
  );
  await eventually(() => expect(refused.updates[0].refusal).toContain("does not belong"));
  await eventually(() => expect(shown.parts).toMatchObject({ application: { id: own.id }, work: null }));
});
