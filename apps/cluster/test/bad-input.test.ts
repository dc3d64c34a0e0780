import { readdirSync } from "node:fs";
import { fromDriver, fromWorker, joinManager, reportProgress } from "@heddle/client/protocol";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { casesOf } from "../../../test/effort.js";
import { bad, checkedCaller, operationsOf, plainCaller, YARN } from "./http-caller.js";
import { eventually, rig, SLOT } from "./rig.js";

const ODD_NUMBERS = [0, -1, 1, 0.5, 1024, 2 ** 31, 2 ** 53, -(2 ** 53), 1e308];
const ODD_TEXTS = ["", "-1", "../x", "__proto__", "root", "default", "\0", "\ud800", "9".repeat(400)];
const oddJson = fc.oneof(fc.constantFrom(...ODD_NUMBERS, ...ODD_TEXTS, undefined), fc.jsonValue({ maxDepth: 2 }));

/** The value with one of its parts, at any depth, replaced by one that `odd` gives for it. */
function changed(value, odd) {
  if (typeof value !== "object" || value instanceof Uint8Array || Object.keys(value).length === 0) return odd(value);
  const within = fc
    .constantFrom(...Object.keys(value))
    .chain((key) =>
      changed(value[key], odd).map((part) =>
        Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: part }),
      ),
    );
  return fc.oneof({ arbitrary: within, weight: 9 }, odd(value));
}

/** Every figure is still a whole number, and a job still runs. */
async function expectWell(cluster) {
  const call = await checkedCaller(cluster);
  for (const path of ["/metrics", "/scheduler", "/nodes", "/apps"]) expect((await call(YARN + path)).status).toBe(200);
  for (const { id } of await cluster.client.applications()) await cluster.client.killApplication(id);
  await cluster.client.applyQueues("queues: { default: { capacity: 100% } }");
  await cluster.addWorker("well");
  const id = await cluster.client.submitApplication({ command: "true" });
  await eventually(async () => expect(await cluster.client.applicationState(id)).toBe("FINISHED"));
}

describe("over HTTP", () => {
  it("a body that is too large or not JSON is refused", async () => {
    const cluster = await rig({ hosts: [] });
    const post = (options) => plainCaller(cluster)(`${YARN}/apps`, { method: "POST", ...options });
    expect(await post({ body: "{", "content-length": 2 ** 30 })).toMatchObject(bad("too large"));
    for (const body of ["{", "\0", Buffer.of(0xff, 0xfe), "[".repeat(100_000), '{"__proto__": {"queue": "x"}}']) {
      expect(await post({ body })).toMatchObject(bad());
    }
    expect(await post({ body: "<a/>", "content-type": "application/xml" })).toMatchObject(bad("JSON"));
    expect(await post({ body: '\ufeff{"queue": "default"}' })).toMatchObject(bad("application-id"));
  });

  it("../ leads nowhere, in a path or in a name", async () => {
    const cluster = await rig();
    const { client, env, token } = cluster;
    for (const { method, path } of (await operationsOf(cluster)).operations.filter(({ path }) =>
      path.includes("{id}"),
    )) {
      for (const id of ["..%2F..%2Ftoken", "../../token", "%2e%2e", "..%5Ctoken%00"]) {
        const { status, body } = await plainCaller(cluster)(path.replace("{id}", id), { method });
        expect([400, 404], path).toContain(status);
        expect(JSON.stringify(body)).not.toContain(token);
      }
    }
    const name = "../../escaped";
    const id = await client.submitApplication({ command: "echo hi", name, type: name, tags: [name], user: name });
    await eventually(async () => expect(await client.application(id)).toMatchObject({ name, state: "FINISHED" }));
    expect(await client.application(await client.submitApplication({ command: "true", queue: name }))).toMatchObject({
      state: "FAILED",
    });
    expect(readdirSync(`${env.TMPDIR}/..`, { recursive: true }).join()).not.toContain("escaped");
  });

  it("no parameter or field, whatever its value, makes the manager fail", async () => {
    // A worker that is only a name, so that no command that is made up here is run.
    const cluster = await rig({ hosts: [] });
    const endpoint = { url: cluster.manager.url, token: cluster.token };
    const { channel } = await joinManager(endpoint, "worker", (opened) =>
      opened.call(fromWorker.register, { host: "idle", capacity: { "memory-mb": 8192, vcores: 8 } }),
    );
    const beats = setInterval(() => channel.notify(fromWorker.heartbeat, {}), 1000);
    const call = plainCaller(cluster);
    const { id } = await cluster.submit();
    const map = { entry: [{ key: "maximum-capacity", value: "100" }] };
    const resource = {
      memory: 1024,
      vCores: 1,
      resourceInformations: { resourceInformation: [{ name: "gpu", value: 0 }] },
    };
    const stage = { capability: resource, "num-containers": 2, "min-concurrency": 1, duration: 60_000 };
    const reservation = {
      ...{ queue: "default", "reservation-id": "reservation_1_1" },
      "reservation-definition": {
        ...{ arrival: Date.now() + 600_000, deadline: Date.now() + 900_000, "recurrence-expression": "0", priority: 0 },
        "reservation-requests": { "reservation-request": [stage] },
      },
    };
    const change = {
      "update-queue": [{ "queue-name": "root.default", params: map }],
      "global-updates": { entry: [{ key: "yarn.scheduler.capacity.maximum-applications", value: "500" }] },
    };
    const bodies = {
      "POST /apps": {
        ...{
          "application-name": "x",
          queue: "default",
          priority: 0,
          resource,
          "max-app-attempts": 1,
          "reservation-id": "",
        },
        ...{ "app-node-label-expression": "", "application-tags": { tag: ["x"] } },
        "am-container-spec": { commands: { command: "true" }, environment: map },
      },
      [`PUT /apps/${id}/queue`]: { queue: "default" },
      [`PUT /apps/${id}/priority`]: { priority: 1 },
      [`PUT /apps/${id}/state`]: { state: "ACCEPTED", diagnostics: "" },
      "POST /reservation/submit": reservation,
      "POST /reservation/update": reservation,
      "POST /reservation/delete": { "reservation-id": "reservation_1_1" },
      "POST /scheduler-conf/validate": change,
    };
    const answers = async (path, options) => {
      const { status, body } = await call(path, options);
      expect(status, JSON.stringify(body)).toBeLessThan(500);
    };
    for (const [route, valid] of Object.entries(bodies)) {
      const [method, path] = route.split(" ");
      const send = async (body) => {
        const fresh = path === "/apps" ? (await call(`${YARN}/apps/new-application`, { method })).body : {};
        await answers(YARN + path, {
          method,
          body: JSON.stringify(body?.constructor === Object ? { ...fresh, ...body } : body),
        });
      };
      await fc.assert(
        fc.asyncProperty(
          changed(valid, () => oddJson),
          send,
        ),
        { seed: 8, numRuns: casesOf(Math.min(120, JSON.stringify(valid).length)) },
      );
    }
    const parameters = (await operationsOf(cluster)).operations.flatMap(({ method, path, parameters = [] }) =>
      method === "GET"
        ? parameters.filter((each) => each.in === "query").map(({ name }) => `${path.replace("{id}", id)}?${name}=`)
        : [],
    );
    expect(parameters.length).toBeGreaterThan(20);
    const values = [...ODD_NUMBERS, "x", ",,", "%", "%00", "..%2F", "__proto__", "9".repeat(400)];
    for (const start of parameters) await Promise.all(values.map((value) => answers(start + value)));
    for (const { id } of await cluster.client.applications())
      await call(`${YARN}/apps/${id}/state`, { method: "PUT", body: { state: "KILLED" } });
    clearInterval(beats);
    await channel.close();
    await expectWell(cluster);
  });
});

describe("over a socket", () => {
  const open = async ({ manager, token }, role) =>
    (await joinManager({ url: manager.url, token }, role, async () => {})).channel;
  /** A method whose request is these bytes. */
  const raw = (method, bytes) => ({
    ...method,
    request: { encode: (_, writer) => bytes.reduce((out, byte) => out.uint32(byte & 127), writer) },
  });

  it("an oversized or malformed message ends its connection, and no other", async () => {
    const cluster = await rig();
    const job = await cluster.submit();
    const ended = { code: "CONNECTION_CLOSED" };
    await expect(
      (await open(cluster, "driver")).call(fromDriver.upload, { bytes: Buffer.alloc(2 ** 22) }),
    ).rejects.toMatchObject(ended);
    await expect(
      (await open(cluster, "worker")).call(raw(fromWorker.register, [10, 100, 1]), {}),
    ).rejects.toMatchObject(ended);
    job.launch("0");
    expect((await cluster.started(job.id)).state).toBe("RUNNING");
  });

  it("no field of a driver's or a worker's message, whatever its value, harms the manager", async () => {
    const cluster = await rig({ hosts: [] });
    const odd = (value) => {
      if (typeof value === "number") return fc.constantFrom(...ODD_NUMBERS, Number.NaN, Number.POSITIVE_INFINITY);
      return fc.constantFrom(undefined, ...(typeof value === "string" ? ODD_TEXTS : []));
    };
    const executor = (requestId) => ({
      requestId,
      resource: { ...SLOT, gpu: 0 },
      preferredHosts: ["a"],
      env: { A: "b" },
    });
    const submission = {
      name: "x",
      queue: "default",
      priority: 0,
      label: "",
      reservationId: "",
      containerResource: SLOT,
    };
    const script = [
      [
        "worker",
        fromWorker.register,
        { host: "a", label: "", pid: 1, capacity: { "memory-mb": 4096, vcores: 4, gpu: 0 } },
      ],
      ["driver", fromDriver.submit, submission],
      ["driver", fromDriver.requestExecutor, executor("0")],
      ["driver", fromDriver.requestGang, { members: [executor("1"), executor("2")] }],
      ["driver", reportProgress, { fraction: 0.5, error: "" }],
      ["driver", fromDriver.release, { requestId: "0" }],
      ["worker", fromWorker.exited, { containerId: "x", reason: "exited", message: "", code: 0 }],
      ["submitter", fromDriver.submitCommand, { submission, command: ["true"], maxAttempts: 1, tags: ["x"] }],
    ];
    const messages = changed(
      script.map(([, , message]) => message),
      odd,
    ).filter(Boolean);
    const call = await checkedCaller(cluster);
    const play = async (sent) => {
      const [worker, driver, submitter] = await Promise.all(
        ["worker", "driver", "driver"].map((role) => open(cluster, role)),
      );
      const channels = { worker, driver, submitter };
      // A worker that ignored these would be cut off.
      for (const name of ["launch", "kill", "granted", "waiting", "lost", "terminated"]) {
        for (const channel of [worker, driver]) channel.serve({ ...fromDriver.probe, name }, () => {});
      }
      for (const [index, [role, method]] of script.entries())
        await channels[role].call(method, sent[index] ?? {}).catch(() => {});
      for (const path of ["/metrics", "/nodes?states=RUNNING", "/apps?limit=2"]) await call(YARN + path);
      await Promise.all(Object.values(channels).map((channel) => channel.close()));
      for (const { id } of await cluster.client.applications({ states: ["ACCEPTED", "RUNNING"] }))
        await cluster.client.killApplication(id);
    };
    await fc.assert(fc.asyncProperty(messages, play), { seed: 8, numRuns: casesOf(40), endOnFailure: true });
    expect(await cluster.client.metrics()).toMatchObject({ totalMB: 0, allocatedMB: 0, containersPending: 0 });
    await expectWell(cluster);
  });
});
