import { chmodSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fromDriver, joinManager, SOCKET_PATHS, stateFolder } from "@heddle/client/protocol";
import { VERSION } from "@heddle/transport";
import { describe, expect, it } from "vitest";
import { startManager } from "../dist/server/server.js";
import { plainCaller as caller, checkedCaller, operationsOf, YARN } from "./http-caller.js";
import { eventually, rig, SLOT } from "./rig.js";

describe("YARN's routes", () => {
  it("describe an idle cluster", async () => {
    const call = await checkedCaller(await rig({ hosts: ["a", "b"] }));
    for (const path of ["", "/", "/info"]) {
      expect((await call(YARN + path)).body.clusterInfo).toMatchObject({ state: "STARTED", haState: "ACTIVE" });
    }
    const apps = await call(`${YARN}/apps`);
    expect([apps.body, apps.headers["content-type"]]).toEqual([{ apps: {} }, "application/json; charset=utf-8"]);
    expect((await call(`${YARN}/nodes?states=running,Lost`)).body.nodes.node).toHaveLength(2);
    expect((await call(`${YARN}/nodes?states=LOST`)).body).toEqual({ nodes: {} });
    expect((await call(`${YARN}/nodes/b:2`)).body.node).toMatchObject({
      nodeHostName: "b",
      availMemoryMB: 2048,
      totalResource: { memory: 2048, vCores: 2 },
    });
  });

  it("count, filter and kill applications", async () => {
    const cluster = await rig({ slots: 1 });
    const call = await checkedCaller(cluster);
    const [busy, idle] = [await cluster.submit({ name: "busy" }), await cluster.submit({ name: "idle" })];
    busy.launch("0");
    busy.launch("1");
    await cluster.started(busy.id);
    expect((await call(`${YARN}/metrics`)).body.clusterMetrics).toMatchObject({
      appsRunning: 1,
      appsPending: 1,
      allocatedMB: 1024,
      availableVirtualCores: 0,
      containersAllocated: 1,
      containersPending: 1,
    });
    for (const [query, names] of Object.entries({
      "states=running&states=Accepted": ["busy", "idle"],
      "state=RUNNING": ["busy"],
      "queue=default&limit=1": ["idle"],
      "name=busy&finalStatus=UNDEFINED&applicationTypes=heddle": ["busy"],
      "user=analyst": undefined,
      "startedTimeEnd=1": undefined,
    })) {
      expect(
        (await call(`${YARN}/apps?${query}`)).body.apps.app?.map(({ name }) => name),
        query,
      ).toEqual(names);
    }
    expect((await call(`${YARN}/apps/${busy.id.replace("_0001", "_1")}`)).body.app.id).toBe(busy.id);

    const put = (id, state) => call(`${YARN}/apps/${id}/state`, { method: "PUT", body: JSON.stringify({ state }) });
    expect(await put(busy.id, "RUNNING")).toMatchObject({ status: 200, body: { state: "RUNNING" } });
    expect(await put(busy.id, "FINISHED")).toMatchObject({ status: 400 });
    expect(await put(busy.id, "KILLED")).toMatchObject({
      status: 202,
      headers: { location: `${cluster.manager.url}${YARN}/apps/${busy.id}/state` },
    });
    await cluster.client.killApplication(busy.id);
    expect(await put(busy.id, "KILLED")).toMatchObject({ status: 200, body: { state: "KILLED" } });
    await idle.launcher.stop("succeeded");
    expect(await put(idle.id, "KILLED")).toMatchObject({ status: 200, body: { state: "FINISHED" } });
    expect(await cluster.client.applicationState(idle.id)).toBe("FINISHED");
  });

  it("send a long list in parts, whole and in order", async () => {
    const cluster = await rig({ hosts: [] });
    const submit = (_, index) => cluster.client.submitApplication({ command: "true", name: `"é${index}` });
    const ids = await Promise.all(Array.from({ length: 201 }, submit));
    const { body, headers } = await (await checkedCaller(cluster))(`${YARN}/apps`);
    expect(headers["transfer-encoding"]).toBe("chunked");
    expect(body.apps.app.map(({ id }) => id).sort()).toEqual(ids.sort());
    expect(body.apps.app.slice(-3).map(({ id }) => id)).toEqual(
      (await cluster.client.applications({ limit: 3 })).map(({ id }) => id),
    );
  });

  it("refuse with YARN's statuses and bodies", async () => {
    const cluster = await rig();
    const call = await checkedCaller(cluster);
    expect(await call(`${YARN}/apps/application_1_2`)).toMatchObject({
      status: 404,
      body: {
        RemoteException: {
          exception: "NotFoundException",
          message: "java.lang.Exception: app with id: application_1_0002 not found",
          javaClassName: "org.apache.hadoop.yarn.webapp.NotFoundException",
        },
      },
    });
    expect((await call(`${YARN}/apps/application_1_2`, { accept: "application/problem+json" })).body).toEqual({
      status: 404,
      code: "NOT_FOUND",
      detail: "app with id: application_1_0002 not found",
    });
    for (const path of [`${YARN}/nodes/z:9`, `${YARN}/absent`, "/api/v1/containers/..%2Ftoken/logs"]) {
      expect((await call(path)).status, path).toBe(404);
    }
    const bad = { status: 400, body: { RemoteException: { exception: "BadRequestException" } } };
    const queries = [
      "states=x",
      "queue=etl",
      "limit=0",
      "limit=x",
      "startedTimeBegin=-1",
      "finishedTimeBegin=2&finishedTimeEnd=1",
    ];
    for (const path of ["/apps/7", "/apps/%zz", "/nodes/z", "/nodes?states=x", ...queries.map((q) => `/apps?${q}`)]) {
      expect(await call(YARN + path), path).toMatchObject(bad);
    }
    const { id } = await cluster.submit();
    for (const body of ["{", "null", "[]", undefined]) {
      expect(await call(`${YARN}/apps/${id}/state`, { method: "PUT", body }), body).toMatchObject(bad);
    }
  });
});

describe("access", () => {
  it("needs a token on every route but one, and gives a user none of the administrator's", async () => {
    const cluster = await rig({ hosts: [] });
    const { client, manager } = cluster;
    const call = caller(cluster);
    const { id } = await cluster.submit();
    const [user, revoked] = await Promise.all(
      ["etl", "gone"].map((user) => client.createToken({ role: "user", user })),
    );
    await client.revokeToken(revoked.id);
    const { operations } = await operationsOf(cluster);
    const bodies = { state: "KILLED", queue: "default", priority: 1 };
    const [open, forWorkers, closedToUsers] = [[], [], []];
    for (const { method, path } of [...operations, { method: "GET", path: `${YARN}/absent` }]) {
      const options = { method, body: method === "PUT" ? bodies : undefined };
      const statusWith = async (token) =>
        (
          await call(`${path.replace("{id}", id)}?user.name=administrator`, {
            ...options,
            authorization: token && `Bearer ${token}`,
          })
        ).status;
      const statuses = await Promise.all(["", "wrong", `${id}.wrong`, revoked.token].map(statusWith));
      if (statuses.some((status) => status !== 401)) open.push(path);
      if ((await statusWith(manager.workerToken)) !== 403) forWorkers.push(path);
      // The application is the administrator's.
      if (path.includes("/apps/{id}")) expect(await statusWith(user.token), path).toBe(403);
      else if ((await statusWith(user.token)) === 403)
        closedToUsers.push(path.replace(/^.*?v1(\/cluster)?/, `${method} `));
    }
    expect([open, forWorkers]).toEqual([["/api/v1/health"], ["/api/v1/health", "/api/v1/whoami"]]);
    expect(closedToUsers.sort()).toEqual([
      "DELETE /nodes/{id}/drain",
      "DELETE /tokens/{id}",
      "GET /backup",
      "GET /nodes/{id}/drain",
      "GET /scheduler-conf",
      "GET /tokens",
      "POST /nodes/{id}/drain",
      "POST /queues/preview",
      "POST /scheduler-conf/validate",
      "POST /tokens",
      "POST /tokens/confirm",
      "POST /tokens/{id}/renew",
      "PUT /queues",
      "PUT /scheduler-conf",
    ]);
  });

  it("lets an application's token renew its own lease while it lives, and nothing else", async () => {
    const cluster = await rig({ hosts: [] });
    const other = await cluster.submit();
    const { channel, reply } = await joinManager(
      { url: cluster.manager.url, token: cluster.token },
      "driver",
      (opened) => opened.call(fromDriver.submit, { queue: "default", containerResource: SLOT }),
    );
    const call = caller({ ...cluster, token: reply.token });
    const renew = async (id) => (await call(`/api/v1/apps/${id}/lease`, { method: "POST" })).status;
    expect([await renew(reply.applicationId), await renew(other.id)]).toEqual([200, 403]);
    expect((await call(`${YARN}/apps/${reply.applicationId}`)).status).toBe(403);
    const own = { url: cluster.manager.url, token: reply.token };
    await expect(joinManager(own, "worker", async () => {})).rejects.toMatchObject({ code: "UNAUTHORIZED" });
    for (const [method, code] of [
      [fromDriver.submit, "FORBIDDEN"],
      [fromDriver.book, "FORBIDDEN"],
    ]) {
      await expect(joinManager(own, "driver", (opened) => opened.call(method, {}))).rejects.toMatchObject({ code });
    }
    await channel.call(fromDriver.finish, { succeeded: true });
    expect(await renew(reply.applicationId)).toBe(401);
  });

  it("refuses a foreign Host or Origin, even with the token", async () => {
    const cluster = await rig({ hosts: [] });
    const call = caller(cluster);
    const upgrade = {
      connection: "upgrade",
      upgrade: "websocket",
      "sec-websocket-version": "13",
      "sec-websocket-key": Buffer.alloc(16).toString("base64"),
      "heddle-version": VERSION,
    };
    expect((await call(YARN, { origin: cluster.manager.url })).status).toBe(200);
    expect((await call(SOCKET_PATHS.driver, upgrade)).status).toBe(101);
    for (const headers of [
      { host: "site.invalid" },
      { host: "localhost.site.invalid" },
      { origin: "http://site.invalid" },
    ]) {
      expect((await call(YARN, headers)).status).toBe(403);
      expect((await call(SOCKET_PATHS.driver, { ...upgrade, ...headers })).status).toBeGreaterThan(400);
    }
  });
});

describe("the state folder", () => {
  it("keeps tokens private and across restarts, and replaces one that was exposed", async () => {
    const { folder, manager, token } = await rig({ hosts: [] });
    const restart = async () => {
      await (await startManager({ port: 0, folder })).close();
      return readFileSync(folder.tokens.administrator, "utf8").trim();
    };
    await manager.close();
    expect(await restart()).toBe(token);
    chmodSync(folder.tokens.administrator, 0o644);
    expect(await restart()).not.toBe(token);
    for (const file of Object.values(folder.tokens)) expect(statSync(file).mode & 0o777).toBe(0o600);
  });

  it("refuses a job whose code it cannot take, and recovers", async () => {
    const cluster = await rig({ hosts: [] });
    const health = async () => (await caller(cluster)("/api/v1/health")).body.status;
    writeFileSync(join(cluster.folder.store, "jobs"), "not a folder");
    const submitting = joinManager({ url: cluster.manager.url, token: cluster.token }, "driver", async (opened) => {
      await opened.call(fromDriver.upload, { bytes: Buffer.from("code") });
      const submission = { queue: "default", containerResource: SLOT };
      return opened.call(fromDriver.submitCommand, { submission, command: ["job.ts"] });
    });
    await expect(submitting).rejects.toMatchObject({
      code: "STORE_FAILED",
      message: expect.stringContaining("Make room"),
    });
    expect(await cluster.client.applications()).toMatchObject([{ state: "FAILED", launchTime: 0 }]);
    await eventually(async () => expect(await health()).toBe("ok"));
  });

  it("is refused to a second manager, as is the port", async () => {
    const { folder, manager, client } = await rig({ hosts: [] });
    const before = readFileSync(folder.descriptor, "utf8");
    await expect(startManager({ port: 0, folder })).rejects.toMatchObject({ code: "STATE_IN_USE" });
    const port = Number(new URL(manager.url).port);
    await expect(startManager({ port, folder: stateFolder(join(folder.path, "other")) })).rejects.toMatchObject({
      code: "PORT_IN_USE",
      message: expect.stringContaining("--port"),
    });
    expect(readFileSync(folder.descriptor, "utf8")).toBe(before);
    expect((await client.info()).state).toBe("STARTED");
  });

  it("goes to exactly one of several managers that start together after a crash", async () => {
    const { folder, manager } = await rig({ hosts: [] });
    const leftOver = readFileSync(folder.descriptor);
    await manager.close();
    writeFileSync(folder.descriptor, leftOver);
    const results = await Promise.allSettled([0, 0, 0].map((port) => startManager({ port, folder })));
    await Promise.all(results.map(({ value }) => value?.close()));
    expect(results.map(({ reason }) => reason?.code ?? "started").sort()).toEqual([
      "STATE_IN_USE",
      "STATE_IN_USE",
      "started",
    ]);
  });

  it("is left untouched if a newer version wrote it", async () => {
    const { folder, manager } = await rig({ hosts: [] });
    await manager.close();
    writeFileSync(folder.descriptor, '{"version":2}');
    await expect(startManager({ port: 0, folder })).rejects.toMatchObject({ code: "INVALID_STATE" });
    expect(readFileSync(folder.descriptor, "utf8")).toBe('{"version":2}');
  });
});
