import { expect } from "vitest";
import { until } from "./job-process.js";

/** For both managers. Each has one node of 8 GiB and 8 vcores. */
export const QUEUE_PROPERTIES = {
  "yarn.scheduler.capacity.root.queues": "default,teams,booked",
  "yarn.scheduler.capacity.root.default.capacity": 30,
  "yarn.scheduler.capacity.root.teams.capacity": 20,
  "yarn.scheduler.capacity.root.teams.queues": "etl",
  "yarn.scheduler.capacity.root.teams.etl.capacity": 100,
  "yarn.scheduler.capacity.root.booked.capacity": 50,
  "yarn.scheduler.capacity.root.booked.reservable": true,
  "yarn.resourcemanager.reservation-system.enable": true,
  "yarn.cluster.max-application-priority": 10,
};

export const QUEUES = `<configuration>${Object.entries(QUEUE_PROPERTIES)
  .map(([name, value]) => `<property><name>${name}</name><value>${value}</value></property>`)
  .join("")}</configuration>`;

const MASTER = { memory: 1024, vCores: 1 };

/** What both say of `default` while it runs one master. */
export const BUSY_QUEUE = {
  queuePath: "root.default",
  capacity: expect.closeTo(30),
  usedCapacity: expect.closeTo(41.677),
  minEffectiveCapacity: { memory: 2457, vCores: 2 },
  maxEffectiveCapacity: { memory: 8192, vCores: 8 },
  capacities: { queueCapacitiesByPartition: [{ maxAMLimitPercentage: 10, configuredMinResource: { memory: 0 } }] },
  resources: { resourceUsagesByPartition: [{ used: MASTER, pending: { memory: 0 }, amUsed: MASTER }] },
  configuredMaxAMResourceLimit: 0.1,
  AMResourceLimit: { memory: 1024 },
  userAMResourceLimit: { memory: 1024 },
  usedAMResource: MASTER,
  maxApplications: 3000,
  maxApplicationLifetime: -1,
  preemptionDisabled: true,
  orderingPolicyInfo: "fifo",
  creationMethod: "static",
  users: { user: [{ username: "analyst", userWeight: 1, resourcesUsed: MASTER }] },
};

export interface Reply {
  status: number;
  /** JSON, or else the text. */
  body: unknown;
  location: boolean;
}

/** Makes the same calls of any resource manager, and gives the replies by name. */
export async function converse(url: string, headers: Record<string, string> = {}): Promise<Record<string, Reply>> {
  async function send(line: string, body?: unknown) {
    const [method, path = ""] = line.split(" ");
    const response = await fetch(`${url}/ws/v1/cluster${path}${path.includes("?") ? "&" : "?"}user.name=analyst`, {
      method,
      headers: {
        accept: "application/json",
        ...(method !== "GET" && { "content-type": "application/json" }),
        ...headers,
      },
      body: typeof body === "string" ? body : JSON.stringify(body),
    });
    const text = await response.text();
    const reply = /^[{["]/.test(text) ? JSON.parse(text) : text;
    return { status: response.status, body: reply, location: response.headers.has("location") };
  }
  const replies: Record<string, Reply> = {};
  const ids = new Map<string, string>();
  const real = (line: string) => line.replace(/\b[A-Z]+_ID\b/g, (name) => ids.get(name) ?? name);
  /** A line is a method, a path, and perhaps words that tell it from another. */
  async function call(line: string, body?: unknown) {
    const reply = await send(real(line), body);
    replies[line] = reply;
    return reply.body;
  }
  const calls = async (...lines: string[]) => {
    for (const line of lines) await call(line);
  };
  const awaited = (path: string, holds: (body) => unknown) =>
    until(async () => holds((await send(`GET ${real(path)}`)).body));
  const talk = { call, calls, awaited, ids };

  await awaited("/metrics", ({ clusterMetrics }) => clusterMetrics?.totalMB > 0);
  for (const topic of [cluster, applications, reservations, configuration]) await topic(talk);
  return replies;
}

async function cluster({ call, calls, ids }) {
  ids.set("NODE_ID", (await call("GET /nodes")).nodes.node[0].id);
  await calls("GET /", "GET /info", "GET /metrics", "GET /scheduler", "GET /apps (none)");
  await calls("GET /nodes/NODE_ID", "GET /nodes/nowhere:1", "GET /nodes/nonsense");
  await calls(...["running,NEW", "LOST", "asleep"].map((states) => `GET /nodes?states=${states}`));
}

async function applications({ call, calls, awaited, ids }) {
  async function submit(name: string, fields: object) {
    ids.set(name, (await call("POST /apps/new-application"))["application-id"]);
    const body = {
      "application-id": ids.get(name),
      "application-name": name,
      "application-type": "shell",
      "application-tags": { tag: ["nightly"] },
      "max-app-attempts": 1,
      queue: "default",
      resource: { memory: 1024, vCores: 1 },
      "am-container-spec": { commands: { command: "sleep 60" } },
      ...fields,
    };
    await call(`POST /apps (${name.toLowerCase()})`, body);
    return body;
  }
  await call("POST /apps (again)", await submit("APP_ID", {}));
  await awaited("/apps/APP_ID", ({ app }) => app.launchTime > 0 && app.vcoreSeconds > 0);
  await calls("GET /scheduler (busy)", "GET /nodes (busy)");
  const parts = ["", "/state", "/queue", "/priority", "/appattempts"];
  for (const id of ["APP_ID", "application_1_0099", "nonsense", "application_x_1"]) {
    await calls(...parts.map((part) => `GET /apps/${id}${part}`));
  }
  const filters = `states=accepted,RUNNING states=FINISHED states=asleep state=KILLED finalStatus=UNDEFINED finalStatus=odd
    user=analyst user=nobody queue=default queue=root.default queue=teams queue=nowhere name=APP name=app_id limit=1 limit=0 limit=x
    applicationTypes=SHELL applicationTags=NIGHTLY applicationTags=weekly startedTimeBegin=1 startedTimeBegin=-1
    startedTimeBegin=5&startedTimeEnd=1 finishedTimeEnd=x finishedTimeBegin=1 deSelects=resourceRequests deSelects=odd limit= user=`;
  await calls(...filters.split(/\s+/).map((filter) => `GET /apps?${filter}`));
  const counts = ["", "?states=killed", "?states=asleep", "?applicationTypes=Shell", "?applicationTypes=a,b"];
  await calls(...counts.map((query) => `GET /appstatistics${query}`));

  for (const priority of [3, 99, -1, "high", undefined])
    await call(`PUT /apps/APP_ID/priority (${priority})`, { priority });
  for (const queue of ["etl", "root.teams.etl", "teams", "nowhere"])
    await call(`PUT /apps/APP_ID/queue (${queue})`, { queue });
  for (const state of ["FINISHED", "asleep", undefined]) await call(`PUT /apps/APP_ID/state (${state})`, { state });
  await call("PUT /apps/APP_ID/state (not JSON)", "{");
  await call("PUT /apps/application_1_0099/state", { state: "KILLED" });
  await call("PUT /apps/APP_ID/state (kill)", { state: "KILLED" });
  await awaited("/apps/APP_ID", ({ app }) => app.state === "KILLED" && !(app.runningContainers > 0));
  await call("PUT /apps/APP_ID/state (killed)", { state: "KILLED" });
  await call("PUT /apps/APP_ID/queue (killed)", { queue: "default" });
  await call("PUT /apps/APP_ID/priority (killed)", { priority: 1 });
  await calls("GET /apps/APP_ID (killed)", "GET /apps/APP_ID/appattempts (killed)");

  await submit("LOST_ID", { queue: "nowhere" });
  await awaited("/apps/LOST_ID/state", ({ state }) => state === "FAILED");
  await calls("GET /apps/LOST_ID", "GET /apps/LOST_ID/appattempts");
  await submit("LARGE_ID", { resource: { memory: 99999, vCores: 1 } });
  await submit("BAD_ID", { "application-id": "nonsense" });
  await submit("NO_ID", { "application-id": undefined });
}

async function reservations({ call, calls, awaited, ids }) {
  const id = (await call("POST /reservation/new-reservation"))["reservation-id"];
  const spare = (await call("POST /reservation/new-reservation"))["reservation-id"];
  ids.set("BOOKING_ID", id);
  const arrival = Date.now() + 3_600_000;
  const definition = (stage = {}, fields = {}, interpreter = 1) => ({
    ...{ arrival, deadline: arrival + 600_000, "reservation-name": "nightly", "recurrence-expression": "0", ...fields },
    "reservation-requests": {
      "reservation-request-interpreter": interpreter,
      "reservation-request": [
        {
          capability: { memory: 1024, vCores: 1 },
          "num-containers": 2,
          "min-concurrency": 2,
          duration: 60_000,
          ...stage,
        },
      ],
    },
  });
  const body = (fields = {}) => ({
    queue: "root.booked",
    "reservation-id": id,
    "reservation-definition": definition(),
    ...fields,
  });
  const other = (...changes) => body({ "reservation-id": spare, "reservation-definition": definition(...changes) });
  const submissions = {
    first: body(),
    again: body(),
    changed: body({ "reservation-definition": definition({ duration: 1000 }) }),
    "no plan": { ...other(), queue: "root.default" },
    "no queue": { ...other(), queue: undefined },
    "no id": body({ "reservation-id": undefined }),
    "bad id": body({ "reservation-id": "nonsense" }),
    "no definition": body({ "reservation-id": spare, "reservation-definition": undefined }),
    "too much": other({ "num-containers": 400 }),
    "no gang": other({ "min-concurrency": 0 }),
    past: other({}, { arrival: 1, deadline: 100_000 }),
    "bad period": other({}, { "recurrence-expression": "daily" }),
    "bad interpreter": other({}, {}, 7),
  };
  for (const [name, each] of Object.entries(submissions)) await call(`POST /reservation/submit (${name})`, each);
  await awaited("/reservation/list?queue=root.booked", ({ reservations }) => reservations);
  const queries = `queue=root.booked queue=booked queue=root.booked&include-resource-allocations=true queue=root.default
    queue=root.booked&reservation-id=BOOKING_ID queue=root.booked&reservation-id=reservation_1_0099 queue=nowhere
    queue=root.booked&reservation-id=nonsense queue=root.booked&end-time=5 queue=root.booked&start-time=9&end-time=5`;
  await calls("GET /reservation/list", ...queries.split(/\s+/).map((query) => `GET /reservation/list?${query}`));
  await call("POST /reservation/update", body({ "reservation-definition": definition({ duration: 120_000 }) }));
  await call(
    "POST /reservation/update (too much)",
    body({ "reservation-definition": definition({ "num-containers": 400 }) }),
  );
  await call("POST /reservation/update (unknown)", other());
  for (const [name, each] of Object.entries({ known: id, again: id, bad: "reservation_x_y", none: undefined })) {
    await call(`POST /reservation/delete (${name})`, { "reservation-id": each });
  }
}

async function configuration({ call }) {
  const map = (values: object) => ({ entry: Object.entries(values).map(([key, value]) => ({ key, value })) });
  const queue = (name: string, values: object) => [{ "queue-name": name, params: map(values) }];
  const changes = {
    update: { "update-queue": queue("root.default", { "maximum-capacity": "80" }) },
    add: { "add-queue": queue("root.teams.ml", { capacity: "0" }) },
    global: { "global-updates": map({ "yarn.scheduler.capacity.maximum-applications": "500" }) },
    "wrong sum": { "update-queue": queue("root.default", { capacity: "99" }) },
    "remove running": { "remove-queue": "root.teams.ml" },
    "remove unknown": { "remove-queue": ["root.nowhere"] },
    stop: { "update-queue": queue("root.teams.ml", { state: "STOPPED" }) },
    remove: { "remove-queue": ["root.teams.ml"] },
  };
  await call("GET /scheduler-conf");
  for (const name of ["update", "wrong sum"]) await call(`POST /scheduler-conf/validate (${name})`, changes[name]);
  for (const [name, change] of Object.entries(changes)) await call(`PUT /scheduler-conf (${name})`, change);
}
