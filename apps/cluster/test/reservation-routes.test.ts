import { configFromProperties } from "@heddle/capacity-config";
import { createClient } from "@heddle/client";
import { listedReservation } from "@heddle/client/schemas";
import { describe, expect, it } from "vitest";
import { bad, refusal } from "./http-caller.js";
import { rig } from "./rig.js";

const HOUR = 3_600_000;
const arrival = Date.now() + HOUR / 2;

const PLAIN = { "root.queues": "default,etl", "root.default.capacity": 50, "root.etl.capacity": 50 };
const RESERVABLE = { ...PLAIN, "root.etl.reservable": true };

const definition = (containers = 2, requests = {}) => ({
  arrival,
  deadline: arrival + HOUR,
  "reservation-requests": {
    "reservation-request-interpreter": 1,
    "reservation-request": {
      capability: { memory: "1024", vCores: "1" },
      "num-containers": containers,
      "min-concurrency": containers,
      duration: HOUR,
    },
    ...requests,
  },
});

/** A manager with these settings and one worker, and its reservation routes. */
async function up(properties) {
  const named = Object.entries(properties).map(([name, value]) => [
    name.replace(/^root/, "yarn.scheduler.capacity.root"),
    String(value),
  ]);
  const { env, manager, token } = await rig({ slots: 4, config: configFromProperties(Object.fromEntries(named)) });
  async function call(route, body, headers = { authorization: `Bearer ${token}` }) {
    const response = await fetch(`${manager.url}/ws/v1/cluster/reservation/${route}`, {
      method: route.startsWith("list") ? "GET" : "POST",
      headers: { ...headers, "content-type": "application/json" },
      body: body && JSON.stringify(body),
    });
    const text = await response.text();
    return { status: response.status, body: text && JSON.parse(text) };
  }
  const newId = async () => (await call("new-reservation")).body["reservation-id"];
  const submit = (id, asked = definition(), user = "etl") =>
    call(`submit?user.name=${user}`, { queue: "etl", "reservation-id": id, "reservation-definition": asked });
  const list = async (query = "") => (await call(`list?queue=root.etl&${query}`)).body.reservations;
  return { env, call, newId, submit, list };
}

describe("YARN's reservation routes", { timeout: 60_000 }, () => {
  it("submit, list, update and delete, with its statuses and bodies", async () => {
    const { env, call, newId, submit, list } = await up(RESERVABLE);
    const id = await newId();
    expect(id).toMatch(/^reservation_\d{13}_0001$/);
    for (const _ of ["first", "retry"]) expect(await submit(id)).toEqual({ status: 202, body: "" });
    expect(await submit(id, definition(1))).toMatchObject(bad("different reservation"));
    expect(await submit(await newId())).toMatchObject(bad("The request cannot be satisfied"));

    const allocation = { startTime: arrival, endTime: arrival + HOUR, resource: { memory: 2048, vCores: 2 } };
    const listed = await list("include-resource-allocations=True");
    expect(listed).toMatchObject([{ "reservation-id": id, user: "etl", "resource-allocations": [allocation] }]);
    expect(listed.map((each) => listedReservation.parse(each))).toEqual(listed);
    expect(await createClient({ state: env.HEDDLE_STATE }).reservations({ queue: "etl", id })).toMatchObject([
      { id, user: "etl", intervals: [{ start: arrival, end: arrival + HOUR }] },
    ]);
    expect((await list())[0]).not.toHaveProperty("resource-allocations");
    expect(await list(`start-time=${arrival + HOUR}`)).toEqual([]);
    expect(await list(`end-time=${arrival - 1}`)).toEqual([]);
    expect(await list(`end-time=-1`)).toHaveLength(1);
    expect(await list(`end-time=1&reservation-id=${id.replace("_000", "_")}`)).toHaveLength(1);
    expect(await list("reservation-id=reservation_1_1")).toEqual([]);

    const update = (asked) => call("update", { "reservation-id": id, "reservation-definition": asked });
    expect(await update(definition(3))).toMatchObject(bad("cannot be satisfied"));
    expect(await list("include-resource-allocations=true")).toEqual(listed);
    expect(await update(definition(1))).toEqual({ status: 200, body: {} });
    expect((await submit(await newId(), definition(1))).status).toBe(202);
    expect(await call("delete", { "reservation-id": id })).toEqual({ status: 200, body: {} });
    expect(await list()).toHaveLength(1);

    const cases = [
      [call("delete", { "reservation-id": id }), bad("There is no reservation")],
      [update(definition()), bad("There is no reservation")],
      [call("delete"), bad("Give a reservation-id")],
      [call("submit", { "reservation-id": id, "reservation-definition": definition() }), bad("Give a queue")],
      [call("submit", { "reservation-id": id, queue: "etl" }), bad("reservation-definition")],
      [call("list"), bad("root.default is not reservable")],
      [call("list?queue=elt"), bad("no queue")],
      [call("list?queue=etl&start-time=2&end-time=1"), bad("before")],
      [submit("application_1_1"), refusal(404, "IOException")],
      [submit("reservation_a_b"), refusal(400, "NumberFormatException")],
      [submit(id, definition(1, { "reservation-request-interpreter": 4 })), refusal(503, "Exception", "interpreter")],
      [call("new-reservation", undefined, {}), refusal(401, "AuthorizationException")],
    ];
    for (const [reply, expected] of cases) expect(await reply).toMatchObject(expected);
  });

  it("say so when no queue is reservable", async () => {
    const { call } = await up(PLAIN);
    expect(await call("new-reservation")).toMatchObject(refusal(503, "Exception", "switched off"));
    expect(await call("list")).toMatchObject(bad("switched off"));
  });

  it("apply a queue's quota and its lists of users", async () => {
    const { env, call, newId, submit } = await up({
      ...RESERVABLE,
      "yarn.acl.enable": true,
      "yarn.acl.reservation-enable": true,
      "root.etl.instantaneous-max-capacity": 50,
      "root.etl.acl_submit_reservations": "etl,analyst",
      "root.etl.acl_list_reservations": "auditor",
      "root.etl.acl_administer_reservations": "operator",
    });
    const id = await newId();
    expect(await submit(id, definition(1), "guest")).toMatchObject(bad("acl_submit_reservations"));
    expect(await submit(id, definition(2))).toMatchObject(bad("cannot be satisfied"));
    expect((await submit(id, definition(1))).status).toBe(202);
    const as = async (user) => {
      const { token } = await createClient({ state: env.HEDDLE_STATE }).createToken({ role: "user", user });
      return { authorization: `Bearer ${token}` };
    };
    const seen = async (user) => (await call("list?queue=etl", undefined, await as(user))).body.reservations.length;
    expect(await Promise.all(["etl", "auditor", "analyst"].map(seen))).toEqual([1, 1, 0]);
    const remove = async (user) => call("delete?user.name=etl", { "reservation-id": id }, await as(user));
    expect(await remove("analyst")).toMatchObject(bad("administer"));
    expect((await remove("operator")).status).toBe(200);
  });
});
