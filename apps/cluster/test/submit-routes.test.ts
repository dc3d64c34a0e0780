import { parseConfig } from "@heddle/capacity-config";
import { createClient } from "@heddle/client";
import { describe, expect, it } from "vitest";
import { bad, checkedCaller, YARN } from "./http-caller.js";
import { eventually, heddle, isRunning, rig, SLOT } from "./rig.js";

const QUEUES = `
submit: none
admin: none
queues:
  default: { capacity: 50%, submit: everyone }
  etl: { capacity: 25%, submit: [etl], admin: [operator] }
  reports: { capacity: 25%, submit: [analyst] }
`;

async function yarn(options = {}) {
  const cluster = await rig({ slots: 4, ...options });
  const call = await checkedCaller(cluster);
  const newId = async () => (await call(`${YARN}/apps/new-application`, { method: "POST" })).body["application-id"];
  const body = (id, command, fields = {}) => ({
    "application-id": id,
    "am-container-spec": { commands: { command } },
    ...fields,
  });
  const post = (sent) => call(`${YARN}/apps`, { method: "POST", body: sent });
  const app = async (id) => (await call(`${YARN}/apps/${id}`)).body.app;
  const reaches = (id, state) => eventually(async () => expect(await app(id)).toMatchObject({ state }));
  const as = async (user) => {
    const { token } = await cluster.client.createToken({ role: "user", user });
    return { authorization: `Bearer ${token}`, client: createClient({ cluster: cluster.manager.url, token }) };
  };
  return { ...cluster, call, newId, body, post, app, reaches, as };
}

describe("POST /apps", () => {
  it("runs a command as YARN's manual writes one, once however often it is sent", async () => {
    const { call, post, app, reaches, client, manager } = await yarn();
    const offered = await call(`${YARN}/apps/new-application`, { method: "POST", "content-type": "application/json" });
    const { "application-id": id, "maximum-resource-capability": most } = offered.body;
    expect([id, most]).toMatchObject([expect.stringMatching(/^application_\d{13}_0001$/), { memory: 4096, vCores: 4 }]);
    const sent = {
      "application-id": id,
      "application-name": "greeting",
      "application-type": "Shell",
      "application-tags": { tag: ["nightly", "eu"] },
      "unmanaged-AM": false,
      resource: { memory: 2048, vCores: 1 },
      "am-container-spec": {
        commands: {
          command: 'sleep 0.1; echo "{{WORD}}<CPS>" 1><LOG_DIR>/AppMaster.stdout 2><LOG_DIR>/AppMaster.stderr',
        },
        environment: { entry: [{ key: "WORD", value: "$(echo no); é" }] },
      },
    };
    const accepted = { status: 202, body: "", headers: { location: `${manager.url}${YARN}/apps/${id}` } };
    for (const _ of ["first", "retry"]) expect(await post(sent)).toMatchObject(accepted);
    await reaches(id, "FINISHED");

    const report = await app(id);
    expect(report).toMatchObject({
      ...{ name: "greeting", user: "administrator", queue: "root.default", finalStatus: "SUCCEEDED", progress: 100 },
      ...{
        applicationType: "Shell",
        applicationTags: "nightly,eu",
        unmanagedApplication: false,
        trackingUI: "History",
      },
    });
    const [{ id: containerId, startedTime, finishedTime }, ...others] = await client.containers(id);
    expect(others).toEqual([]);
    expect(Math.abs(report.memorySeconds - (2048 * (finishedTime - startedTime)) / 1000)).toBeLessThan(1.01);
    expect((await call(new URL(report.amContainerLogs).pathname)).body.logs.stdout).toBe("$(echo no); é:\n");
    const appAttemptId = `${id.replace("application", "appattempt")}_000001`;
    expect((await call(`${YARN}/apps/${id}/appattempts`)).body.appAttempts.appAttempt).toMatchObject([
      { id: 1, appAttemptId, appAttemptState: "FINISHED", containerId, nodeId: "a:1" },
    ]);

    for (const [query, count] of Object.entries({
      "applicationTags=x,EU": 1,
      "applicationTags=x": 0,
      "applicationTypes=shell": 1,
    })) {
      expect((await call(`${YARN}/apps?${query}`)).body.apps.app ?? [], query).toHaveLength(count);
    }
    expect((await call(`${YARN}/apps?deSelects=timeouts`)).body.apps.app[0]).not.toHaveProperty("timeouts");
    const statistics = async (query) => (await call(`${YARN}/appstatistics?${query}`)).body.appStatInfo?.statItem;
    expect(await statistics("")).toHaveLength(8);
    expect(await statistics("states=finished,running&applicationTypes=SHELL")).toEqual([
      { state: "FINISHED", type: "shell", count: 1 },
      { state: "RUNNING", type: "shell", count: 0 },
    ]);
    expect(await client.applicationStatistics({ states: ["FINISHED"], type: "other" })).toMatchObject([{ count: 0 }]);
    expect(await call(`${YARN}/appstatistics?applicationTypes=a,b`)).toMatchObject(bad("at most one"));
  });

  it("tries as often as it is asked to, once by default, and fails after the 202 what the scheduler refuses", async () => {
    const { client, reaches, app } = await yarn();
    const failing = await client.submitApplication({ command: "exit 3", attempts: 2 });
    const once = await client.submitApplication({ command: "exit 3" });
    await Promise.all([reaches(failing, "FAILED"), reaches(once, "FAILED")]);
    expect(await client.attempts(once)).toHaveLength(1);
    const failed = { appAttemptState: "FAILED", diagnosticsInfo: expect.stringContaining("3") };
    expect(await client.attempts(failing)).toMatchObject([failed, failed]);
    for (const [fields, words] of [
      [{ queue: "etl" }, "etl"],
      [{ reservationId: "reservation_1_1" }, "reservation_1_0001"],
    ]) {
      const id = await client.submitApplication({ command: "true", ...fields });
      expect(await app(id)).toMatchObject({ state: "FAILED", diagnostics: expect.stringContaining(words) });
      expect(await client.attempts(id)).toEqual([]);
    }
  });

  it("gives a failure with the command's last words, and without them to one who has followed it", async () => {
    const { env, client } = await yarn();
    const { status, stderr } = await heddle(env, ["submit", "--follow", "--", "sh", "-c", "echo no input >&2; exit 3"]);
    expect([status, stderr.match(/no input/g).length]).toEqual([1, 1]);
    expect(stderr).toContain("has ended. Its master failed: it exited with code 3.");
    expect(await client.applications()).toMatchObject([{ diagnostics: expect.stringMatching(/code 3.*no input/s) }]);
  });

  it("refuses an invalid request, naming the field, and keeps nothing of it", async () => {
    const { newId, body, post, client } = await yarn();
    const id = await newId();
    const spec = (fields) => ({ "am-container-spec": { commands: { command: "true" }, ...fields } });
    for (const [fields, words] of [
      [{ "application-id": undefined }, "application-id"],
      [{ "application-id": "../token" }, "not an id"],
      [{ "application-id": id.replace(/1$/, "9") }, "not an id"],
      [{ "am-container-spec": { commands: { command: [] } } }, "give a command"],
      [{ resource: { memory: -1 } }, "resource.memory"],
      [{ resource: { memory: 4097 } }, "at most"],
      [{ priority: 1.5 }, "priority"],
      [{ "unmanaged-AM": true }, "heddle run"],
      [{ "reservation-id": "7" }, "not a reservation id"],
      [{ "application-tags": { tag: [..."abcdefghijk"] } }, "at most 10"],
      [spec({ environment: { entry: { key: "A=B", value: "" } } }), "cannot hold ="],
      [spec({ environment: { A: "B" } }), "environment"],
      [spec({ "local-resources": { entry: [{ key: "job.jar" }] } }), "fetches no files"],
    ]) {
      expect(await post(body(id, "true", fields)), words).toMatchObject(bad(words));
    }
    expect(await client.applications()).toEqual([]);
  });

  it("refuses the id of another user's application, and of one that has been forgotten", async () => {
    const { call, newId, body, post, reaches, as } = await yarn({ leaseMs: 2000, past: { applicationBytes: 5000 } });
    const [first, second, held] = [await newId(), await newId(), await newId()];
    for (const id of [first, second]) {
      await post(body(id, "true"));
      await reaches(id, "FINISHED");
    }
    const { authorization } = await as("analyst");
    const again = (id) => call(`${YARN}/apps`, { method: "POST", body: body(id, "true"), authorization });
    await eventually(async () => expect(await again(first)).toMatchObject(bad("has been used")));
    expect(await again(second)).toMatchObject(bad("another user's"));
    expect((await again(held)).status).toBe(202);
  });

  it("holds each user to a queue's limits, whatever user.name says", async () => {
    const { client, as, app } = await yarn({ hosts: [] });
    await client.changeQueues({ properties: { "yarn.scheduler.capacity.user.etl.max-parallel-apps": "1" } });
    const [etl, analyst] = [(await as("etl")).client, (await as("analyst")).client];
    await etl.submitApplication({ command: "true" });
    const second = await etl.submitApplication({ command: "true", user: "analyst" });
    expect([(await app(second)).user, (await etl.why(second)).limit]).toEqual(["etl", "running-applications"]);
    expect((await analyst.why(await analyst.submitApplication({ command: "true" }))).limit).toBe("no-nodes");
    expect((await app(await client.submitApplication({ command: "true", user: "guest" }))).user).toBe("guest");
  });
});

describe("an application's queue and priority", () => {
  it("change while it runs, for those who may", async () => {
    const { call, app, as, client, submit, started } = await yarn({ config: await parseConfig(QUEUES) });
    const [etl, analyst] = [await as("etl"), await as("analyst")];
    const job = await submit({ token: etl.authorization.slice(7) });
    job.launch("0");
    const { pid } = await started(job.id);
    expect(await app(job.id)).toMatchObject({ queueUsagePercentage: 50, clusterUsagePercentage: 25 });

    const put = (key, value, { authorization }) =>
      call(`${YARN}/apps/${job.id}/${key}`, { method: "PUT", body: { [key]: value }, authorization });
    for (const [key, value] of Object.entries({ queue: "reports", priority: 1, state: "KILLED" })) {
      expect(await put(key, value, analyst)).toMatchObject({
        status: 403,
        body: expect.stringContaining("does not belong"),
      });
    }
    await expect(etl.client.moveApplication(job.id, "reports")).rejects.toMatchObject({
      code: "FORBIDDEN",
      message: expect.stringContaining("root.reports.acl_submit_applications"),
    });
    expect(await put("queue", "elt", etl)).toMatchObject(bad("no queue"));
    expect(await put("queue", "etl", etl)).toMatchObject({ status: 200, body: { queue: "root.etl" } });
    expect((await call(`${YARN}/apps/${job.id}/queue`)).body).toEqual({ queue: "root.etl" });
    expect((await client.queues()).queues.queue.map(({ resourcesUsed }) => resourcesUsed.memory)).toEqual([0, 1024, 0]);
    expect(isRunning(pid)).toBe(true);

    await client.changeQueues({ properties: { "yarn.cluster.max-application-priority": "5" } });
    expect((await put("priority", 9, etl)).body).toEqual({ priority: 5 });
    expect((await call(`${YARN}/apps/${job.id}/priority`)).body).toEqual({ priority: 5 });
    await expect(client.moveApplication(job.id, "root")).rejects.toThrow("not a leaf");
    await client.killApplication(job.id);
    expect(await put("queue", "default", etl)).toMatchObject(bad("has ended"));
    expect(await etl.client.setApplicationPriority(job.id, 1)).toBe(5);
  });

  it("are changed by command, and outlast a restart, as do edited queues", async () => {
    const cluster = await rig({ hosts: [], config: await parseConfig(QUEUES) });
    const id = await cluster.client.submitApplication({ command: "true", resource: SLOT });
    await cluster.client.changeQueues({
      add: { "root.adhoc": { capacity: "10", "default-application-lifetime": "3600" } },
      update: { "root.default": { capacity: "40" } },
      properties: { "yarn.cluster.max-application-priority": "5" },
    });
    expect(await heddle(cluster.env, ["move", id, "adhoc"])).toMatchObject({
      status: 0,
      stdout: `${id} is in root.adhoc.\n`,
    });
    expect(await heddle(cluster.env, ["priority", id, "3"])).toMatchObject({
      status: 0,
      stdout: `${id} has priority 3.\n`,
    });
    const { client } = await cluster.restart({ config: undefined });
    const { queue, priority, timeouts, startedTime } = await client.application(id);
    expect([queue, priority]).toEqual(["root.adhoc", 3]);
    expect(Date.parse(timeouts.timeout[0].expiryTime)).toBe(startedTime + 3_600_000);
  });
});

describe("/scheduler-conf", () => {
  const CONF = `${YARN}/scheduler-conf`;
  const queue = (name, capacity) => ({ "queue-name": name, params: { entry: { key: "capacity", value: capacity } } });

  it("validates and applies a change, all or nothing", async () => {
    const { call, client, as } = await yarn();
    const before = await client.queueProperties();
    const put = (body, headers = {}) => call(CONF, { method: "PUT", body, ...headers });
    const change = { "add-queue": queue("root.etl", "3w"), "update-queue": [queue("root.default", "1w")] };
    const validated = await call(`${CONF}/validate`, { method: "POST", body: change });
    expect(validated.body.property).toContainEqual({
      name: "yarn.scheduler.capacity.root.queues",
      value: "default,etl",
    });
    for (const [body, words] of [
      [{ "add-queue": queue("root.etl", "30") }, "unchanged"],
      [{ ...change, "remove-queue": "root.absent" }, "no queue"],
      [{ "add-queue": queue("root.../x", "0") }, "full path"],
      [{ "add-queues": [] }, "add-queues"],
    ]) {
      expect(await put(body)).toMatchObject({ status: 400, body: expect.stringContaining(words) });
    }
    await expect(client.validateQueueChange({ remove: ["root.default"] })).rejects.toMatchObject({
      code: "BAD_REQUEST",
    });
    const { authorization } = await as("etl");
    expect((await put(change, { authorization })).status).toBe(403);
    expect(await client.queueProperties()).toEqual(before);

    const applied = { status: 200, body: "Configuration change successfully applied." };
    expect(await put(change)).toMatchObject(applied);
    expect(await put({}, { accept: "text/plain" })).toMatchObject(applied);
    expect((await call(CONF)).body).toEqual(validated.body);
    expect((await call(`${YARN}/scheduler`)).body.scheduler.schedulerInfo.queues.queue).toMatchObject([
      { queueName: "default", mode: "weight", weight: 1, normalizedWeight: 0.25, absoluteCapacity: 25 },
      { queueName: "etl", mode: "weight", weight: 3, normalizedWeight: 0.75, absoluteCapacity: 75 },
    ]);
  });

  it("loses none of several changes that come together", async () => {
    const { client } = await yarn({ hosts: [] });
    await Promise.all(
      [..."abcdef"].map((name) => client.changeQueues({ add: { [`root.${name}`]: { capacity: "0" } } })),
    );
    expect((await client.queues()).queues.queue).toHaveLength(7);
  });
});
