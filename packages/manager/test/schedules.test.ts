import { listReservations, readRecords, reviewBackup } from "@heddle/manager";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { ADMIN, as, HOUR, MINUTE, SECOND, SLOT, stage } from "./stage.js";

const DAY = 24 * HOUR;
const SECRET = "a secret of the job's";

/** By default a program that has seconds 40 to 60 of each minute. */
function ask(cluster, { everyMs = MINUTE, timeZone = "UTC", deadline = cluster.now + everyMs, arrival, ...more } = {}) {
  const { caller = ADMIN, master = {}, ...fields } = more;
  return cluster.ask("submit-schedule", {
    session: cluster.connect({}, "driver", caller),
    ...{ caller, name: "night", queue: "default", resource: SLOT, executors: 0, durationMs: 20 * SECOND },
    master: { command: ["true"], env: { SECRET }, maxAttempts: 1, ...master },
    recurrence: { everyMs, timeZone, deadline, arrival },
    ...fields,
  });
}

const schedule = (cluster, fields = {}) => ask(cluster, fields).value.id;
const listed = (cluster, caller = ADMIN) => cluster.view("schedules", {}, caller).list.items;
const runs = (cluster) => listed(cluster)[0].runs.toReversed();
const statuses = (cluster) => runs(cluster).map(({ status }) => status);
const booked = ({ state, now }, queue = "default") => listReservations(state, queue, ADMIN, { from: now });
const told = ({ workers }) =>
  workers.flatMap(({ launches }) => launches.flatMap(({ env }) => env.HEDDLE_SLOT_TIME ?? []));
const stored = (cluster, id) => [...cluster.disk.keys()].filter((key) => key.endsWith(id));

/** The manager is away until then. */
async function returnAt(cluster, time, queues = undefined) {
  cluster.now = time;
  await cluster.restart(queues);
}

function reserve(cluster, arrival, duration, containers = 2) {
  const stages = [{ capability: SLOT, containers, concurrency: containers, duration }];
  const definition = { arrival, deadline: arrival + duration, stages, interpreter: "R_ALL" };
  const id = cluster.call("new-reservation");
  cluster.call("submit-reservation", { id, queue: "default", definition });
  return id;
}

describe("a schedule", () => {
  it("runs in each slot, which it is told, and gives back what a run leaves of that", async () => {
    const cluster = await stage();
    const [began, id] = [cluster.now, schedule(cluster)];
    cluster.pass(40 * SECOND - 1);
    expect(told(cluster)).toEqual([]);
    for (const wait of [1, 55 * SECOND]) {
      cluster.pass(wait + 5 * SECOND);
      cluster.workers[0].exitWith(wait === 1 ? 0 : 3);
    }
    expect(cluster.workers[0].launches[0].env).toEqual({
      SECRET,
      HEDDLE_SCHEDULE_ID: id,
      HEDDLE_SLOT_START: "2030-01-01T00:00:40+00:00",
      HEDDLE_SLOT_TIME: "2030-01-01T00:01:00+00:00",
    });
    expect(runs(cluster)).toMatchObject([
      { status: "succeeded", late: false, startedTime: began + 40 * SECOND, finishedTime: began + 45 * SECOND },
      { status: "failed", startedTime: began + 100 * SECOND, reason: expect.stringContaining("code 3") },
    ]);
    expect(listed(cluster)).toMatchObject([{ counts: { succeeded: 1, failed: 1 }, lastSuccessTime: began + 45_000 }]);
    expect(booked(cluster)[0].intervals[0].start).toBe(began + 160 * SECOND);
    expect(JSON.stringify(listed(cluster))).not.toContain(SECRET);
  });

  it("has its room on time on a full cluster, and keeps others from booking that", async () => {
    const cluster = await stage();
    const borrower = cluster.addDriver();
    borrower.request(["0", "1"]);
    const began = cluster.now;
    schedule(cluster, { master: { executorResource: SLOT }, archive: new Uint8Array(1) });
    expect(() => reserve(cluster, began + 10 * MINUTE - SECOND, SECOND, 1)).toThrow("night (schedule_");
    cluster.pass(41 * SECOND);
    expect(borrower.heard("lost")).toMatchObject([{ reason: "preempted" }, { reason: "preempted" }]);
    expect(listed(cluster)).toMatchObject([{ executors: 1, runs: [{ startedTime: began + 40 * SECOND }] }]);
    expect(cluster.workers[0].launches.at(-1).env.HEDDLE_EXECUTORS).toBe("1");
  });

  it("takes the latest room that is free or, with an arrival, the earliest", async () => {
    const cluster = await stage();
    const [began, nightly] = [cluster.now, { everyMs: DAY, deadline: cluster.now + 6 * HOUR, durationMs: HOUR }];
    reserve(cluster, began + 5.5 * HOUR, HOUR);
    schedule(cluster, nightly);
    schedule(cluster, { ...nightly, arrival: began + 2 * HOUR });
    const starts = listed(cluster).map(({ upcoming }) => upcoming.map(({ start }) => (start - began) / HOUR));
    expect(starts).toEqual([
      [4.5, 29, 53],
      [2, 26, 50],
    ]);
  });

  it("begins with the first slot that a run still fits in", async () => {
    const cluster = await stage();
    const deadline = cluster.now + 10 * MINUTE;
    const { value } = ask(cluster, { everyMs: DAY, deadline, durationMs: 20 * MINUTE });
    expect(value).toMatchObject({ start: deadline + DAY - 20 * MINUTE, deadline: deadline + DAY });
  });

  it("is refused whole if a coming slot has no room, or it could never run", async () => {
    const cluster = await stage();
    const other = reserve(cluster, cluster.now + 2 * MINUTE, MINUTE);
    const driver = { master: { executorResource: SLOT }, archive: new Uint8Array(1) };
    const refusals = [
      [{}, "RESERVATION_REFUSED"],
      [{ ...driver, executors: 2 }, "RESERVATION_REFUSED"],
      [{ durationMs: 2 * MINUTE }, "INVALID_SCHEDULE"],
      [{ everyMs: 999, durationMs: 1 }, "INVALID_SCHEDULE"],
      [{ deadline: Number.NaN }, "INVALID_SCHEDULE"],
      [{ arrival: cluster.now + 50 * SECOND }, "INVALID_SCHEDULE"],
      [{ timeZone: "Mars/Olympus" }, "INVALID_SCHEDULE"],
      [{ label: "gpu" }, "BAD_REQUEST"],
      [{ caller: { ...as("ana"), role: "application", applicationId: "any" } }, "FORBIDDEN"],
    ];
    expect(refusals.map(([fields]) => ask(cluster, fields).code)).toEqual(refusals.map(([, code]) => code));
    expect([listed(cluster), booked(cluster).map(({ id }) => id)]).toEqual([[], [other]]);
    expect([...cluster.disk.keys()].filter((key) => /schedule|reservation\//.test(key))).toEqual([
      `reservation/${other}`,
    ]);
  });

  it("is held to the average quota, though the plan sees only its nearest slots", async () => {
    const properties = "properties: { yarn.scheduler.capacity.root.default.average-capacity: 20 }";
    const cluster = await stage({ queues: `queues: [default]\n${properties}` });
    expect([ask(cluster).type, ask(cluster).message]).toEqual(["reply", expect.stringContaining("over 20%")]);
  });

  it("is made once however often it is sent, and a user has at most 50", async () => {
    const cluster = await stage();
    const weekly = { caller: as("ana"), everyMs: 7 * DAY };
    const ids = ["a", "a", ...Array.from({ length: 49 }, (_, at) => `${at}`)].map((key) =>
      schedule(cluster, { ...weekly, key }),
    );
    expect([ids[0], new Set(ids).size]).toEqual([ids[1], 50]);
    expect([ask(cluster, weekly).code, ask(cluster, { ...weekly, caller: as("bo") }).type]).toEqual([
      "TOO_MANY_SCHEDULES",
      "reply",
    ]);
  });

  it("does not pile up the reservations that are over", async () => {
    const cluster = await stage();
    schedule(cluster, { everyMs: SECOND, durationMs: SECOND });
    for (let second = 0; second < 100; second++) {
      cluster.pass(SECOND / 2);
      cluster.workers[0].exitWith(0);
      cluster.pass(SECOND / 2);
    }
    expect(listed(cluster)[0].counts).toMatchObject({ succeeded: 100, missed: 0, late: 0 });
    expect([...cluster.disk.keys()].filter((key) => key.startsWith("reservation/")).length).toBeLessThan(60);
  });
});

describe("through a change of the clocks", () => {
  /** The time that each of its first runs is told. The manager runs only around each slot. */
  async function slotTimes(first, everyMs, count, timeZone = "Europe/Paris") {
    const cluster = await stage();
    const deadline = Date.parse(first);
    await returnAt(cluster, deadline - MINUTE);
    schedule(cluster, { everyMs, timeZone, deadline });
    while (told(cluster).length < count) {
      await returnAt(cluster, listed(cluster)[0].upcoming[0].start - SECOND);
      cluster.pass(2 * SECOND);
      cluster.workers[0].exitWith(0);
    }
    expect(listed(cluster)[0].counts).toMatchObject({ succeeded: count, missed: 0, late: 0 });
    return told(cluster).map((time) => time.replace(/^\d+-\d+-(\d+T\d+:\d+):00/, "$1"));
  }

  it.each([
    ["06:00 stays, in spring", "2030-03-30T06:00+01:00", DAY, ["30T06:00+01:00", "31T06:00+02:00", "01T06:00+02:00"]],
    ["06:00 stays, in autumn", "2030-10-26T06:00+02:00", DAY, ["26T06:00+02:00", "27T06:00+01:00", "28T06:00+01:00"]],
    ["a skipped time moves on", "2030-03-30T02:30+01:00", DAY, ["30T02:30+01:00", "31T03:30+02:00", "01T02:30+02:00"]],
    ["a repeated one runs once", "2030-10-26T02:30+02:00", DAY, ["26T02:30+02:00", "27T02:30+02:00", "28T02:30+01:00"]],
    ["a week keeps its hour", "2030-03-25T06:00+01:00", 7 * DAY, ["25T06:00+01:00", "01T06:00+02:00"]],
    ["twice a day keeps its hours", "2030-03-30T18:00+01:00", 12 * HOUR, ["30T18:00+01:00", "31T06:00+02:00"]],
    ["an hour is an hour", "2030-10-27T02:00+02:00", HOUR, ["27T02:00+02:00", "27T02:00+01:00", "27T03:00+01:00"]],
  ])("%s", async (_, first, everyMs, expected) => {
    expect(await slotTimes(first, everyMs, expected.length)).toEqual(expected);
  });

  it("two times that become one have one run", async () => {
    const times = await slotTimes("2030-03-30T23:00Z", 2 * HOUR, 3, "Antarctica/Troll");
    expect(times).toEqual(["30T23:00+00:00", "31T03:00+02:00", "31T05:00+02:00"]);
  });
});

describe("a run", () => {
  it("that goes on is late, is not preempted for the next, and makes that wait or be missed", async () => {
    const cluster = await stage({ slots: 1 });
    const began = cluster.now;
    schedule(cluster);
    cluster.pass(61 * SECOND);
    expect(runs(cluster)).toMatchObject([{ status: "running", late: true }]);
    cluster.pass(109 * SECOND);
    expect(told(cluster)).toHaveLength(1);
    cluster.workers[0].exitWith(0);
    cluster.pass(11 * SECOND);
    const [{ applicationId }] = runs(cluster);
    expect(runs(cluster)).toMatchObject([
      { status: "succeeded", late: true, reason: "It was still running at its deadline." },
      { status: "missed", reason: `The last run, ${applicationId}, was still under way.` },
      { status: "running", startedTime: began + 170 * SECOND, reason: expect.stringContaining("start was put off") },
    ]);
    expect(listed(cluster)[0].counts).toMatchObject({ succeeded: 1, missed: 1, late: 2 });
    expect(cluster.log.map(({ event }) => event)).toEqual(expect.arrayContaining(["run-late", "run-missed"]));
  });

  it("is killed at its deadline if it was told to be", async () => {
    const cluster = await stage();
    schedule(cluster, { onLate: "kill" });
    cluster.pass(101 * SECOND);
    expect(runs(cluster)).toMatchObject([{ status: "killed", late: true }, { status: "running" }]);
  });

  it("is missed if it gets no container by its deadline, and later ones have room again", async () => {
    const cluster = await stage();
    schedule(cluster);
    cluster.tell("worker-left", { session: cluster.workers.pop().session });
    cluster.pass(61 * SECOND);
    expect(runs(cluster)).toMatchObject([{ status: "missed", reason: expect.stringContaining("had not started") }]);
    expect(listed(cluster)[0].upcoming.every(({ problem }) => /no workers/.test(problem))).toBe(true);
    cluster.addWorker("b");
    cluster.pass(40 * SECOND);
    expect(told(cluster)).toEqual(["2030-01-01T00:02:00+00:00"]);
    expect(listed(cluster)[0].upcoming.filter(({ problem }) => problem)).toEqual([]);
  });

  it("follows an update of its reservation, and is ordinary work once that is deleted", async () => {
    const cluster = await stage();
    const began = cluster.now;
    schedule(cluster);
    const [{ id, definition }, second] = booked(cluster);
    cluster.call("update-reservation", { id, definition: { ...definition, arrival: began + 20 * SECOND } });
    cluster.call("delete-reservation", { id: second.id });
    cluster.pass(30 * SECOND);
    cluster.workers[0].exitWith(0);
    expect(listed(cluster)[0].upcoming[0].problem).toContain("was deleted");
    cluster.pass(71 * SECOND);
    expect(runs(cluster).map(({ startedTime }) => startedTime - began)).toEqual([20 * SECOND, 100 * SECOND]);
  });

  it("is missed while the manager is away, however long that is, and starts if it is back in time", async () => {
    const cluster = await stage();
    const began = cluster.now;
    schedule(cluster);
    await returnAt(cluster, began + 100 * DAY + 50 * SECOND);
    cluster.pass(SECOND);
    expect(listed(cluster)[0].counts.missed).toBe(100 * 24 * 60);
    expect(runs(cluster).slice(-2)).toMatchObject([
      { status: "missed", reason: "The manager was not running.", deadline: began + 100 * DAY },
      { status: "running", deadline: began + 100 * DAY + MINUTE },
    ]);
  });

  it("is missed, with the refusal, once its user may not submit or its queue is gone", async () => {
    const queues = (more) =>
      `queues: { default: 50%, etl: { capacity: 50% } }\nproperties: { yarn.acl.enable: true, ${more} }`;
    const acl =
      "yarn.scheduler.capacity.root.acl_submit_applications: ' ', yarn.scheduler.capacity.root.acl_administer_queue: ' ', yarn.scheduler.capacity.root.etl.acl_submit_applications: ' night'";
    const cluster = await stage({ queues: queues(acl) });
    schedule(cluster, { queue: "etl", caller: { ...as("ana"), groups: ["night"] } });
    cluster.tell("groups-found", { user: "ana", groups: ["day"] });
    cluster.pass(MINUTE);
    await cluster.restart("queues: [default]");
    cluster.pass(MINUTE);
    expect(runs(cluster)).toMatchObject([
      { status: "missed", reason: expect.stringContaining("may not submit to root.etl") },
      { status: "missed", reason: expect.stringContaining("etl") },
    ]);
    cluster.call("remove-schedule", listed(cluster)[0]);
    expect([told(cluster), listed(cluster)]).toEqual([[], []]);
  });

  it("never starts twice or beside another, and each slot is accounted for, whenever the manager dies", async () => {
    const step = fc.oneof(
      { weight: 3, arbitrary: fc.integer({ min: 1, max: 30_000 }) },
      fc.constantFrom("exit", "crash", "working", "full", "slow"),
    );
    const property = fc.asyncProperty(fc.array(step, { minLength: 20, maxLength: 40 }), async (steps) => {
      const cluster = await stage();
      const [began, worker] = [cluster.now, cluster.workers[0]];
      schedule(cluster, { everyMs: 20 * SECOND, durationMs: 10 * SECOND });
      for (const each of [...steps, "crash"]) {
        if (typeof each === "number") cluster.pass(each);
        else if (each === "exit") worker.exitWith(0);
        else if (each === "crash") {
          cluster.diskMode = "working";
          await cluster.restart();
        } else if (cluster.diskMode !== "slow") cluster.diskMode = each;
        expect(worker.running.size).toBeLessThan(2);
      }
      cluster.pass(SECOND);
      const { counts, runs, upcoming } = listed(cluster)[0];
      const underWay = runs.filter(({ status }) => status === "running" || status === "waiting").length;
      const ended = counts.succeeded + counts.failed + counts.killed + counts.missed;
      expect(new Set(told(cluster)).size).toBe(told(cluster).length);
      expect(counts.succeeded + worker.running.size).toBe(told(cluster).length);
      expect(ended + underWay).toBe((upcoming[0].deadline - began) / (20 * SECOND) - 1);
    });
    await fc.assert(property, { seed: 18, numRuns: 25 });
  });
});

describe("a schedule's rights and secrets", () => {
  function user(cluster, id, lifetimeMs = undefined) {
    cluster.call("create-token", { id, hash: id, user: "ana", lifetimeMs });
    return { ...as("ana"), tokenId: id };
  }

  it("are its user's and the administrator's alone, and its runs are confined", async () => {
    const cluster = await stage();
    const id = schedule(cluster, { caller: as("ana") });
    expect([as("ana"), as("bo"), ADMIN].map((caller) => listed(cluster, caller).length)).toEqual([1, 0, 1]);
    for (const call of ["remove-schedule", "resume-schedule"])
      expect(cluster.ask(call, { id, caller: as("bo") }).code).toBe("FORBIDDEN");
    cluster.pass(41 * SECOND);
    expect(cluster.workers[0].launches).toMatchObject([{ confinedUser: "ana" }]);
  });

  it("end with its token, until that is renewed or its user gives it another", async () => {
    const cluster = await stage();
    const id = schedule(cluster, { caller: user(cluster, "old", 10 * SECOND) });
    cluster.pass(105 * SECOND);
    cluster.call("renew-token", { id: "old" });
    cluster.pass(SECOND);
    cluster.workers[0].exitWith(0);
    cluster.call("revoke-token", { id: "old" });
    const caller = user(cluster, "new");
    cluster.call("resume-schedule", { id });
    cluster.pass(75 * SECOND);
    cluster.call("resume-schedule", { id, caller });
    cluster.pass(MINUTE - 10 * SECOND);
    expect(runs(cluster)).toMatchObject([
      { status: "missed", reason: expect.stringContaining("has expired") },
      { status: "succeeded" },
      { status: "missed", reason: expect.stringContaining("was revoked") },
      { status: "running" },
    ]);
  });

  it("go as it is removed, or with the run that is then under way", async () => {
    const cluster = await stage({ slots: 4 });
    const job = { master: { executorResource: SLOT, maxAttempts: 2 }, archive: new Uint8Array(1), executors: 1 };
    const [idle, busy] = [schedule(cluster, job), schedule(cluster, job)];
    await cluster.restart();
    expect(stored(cluster, idle).sort()).toEqual([`jobs/${idle}`, `masters/${idle}`, `schedule/${idle}`]);
    expect(cluster.disk.get(`schedule/${idle}`)).not.toContain(SECRET);
    cluster.call("remove-schedule", { id: idle });
    cluster.pass(41 * SECOND);
    cluster.call("remove-schedule", { id: busy });
    await cluster.restart();
    cluster.workers[0].exitWith(1);
    expect([listed(cluster), stored(cluster, idle), stored(cluster, busy).length]).toEqual([[], [], 3]);
    cluster.workers[0].exitWith(0);
    cluster.pass(2 * MINUTE);
    expect(cluster.workers[0].launches).toMatchObject([{ schedule: busy }, { schedule: busy }]);
    expect([stored(cluster, busy), booked(cluster), [...cluster.disk.values()].join().includes(SECRET)]).toEqual([
      [],
      [],
      false,
    ]);
  });

  it("leave no trace if it cannot be stored", async () => {
    const cluster = await stage();
    cluster.diskMode = "full";
    expect(ask(cluster).code).toBe("STORE_FAILED");
    cluster.diskMode = "working";
    cluster.pass(MINUTE);
    expect([listed(cluster), booked(cluster), told(cluster), stored(cluster, "0001")]).toEqual([[], [], [], []]);
  });
});

describe("a schedule that is restored from a backup", () => {
  /** The backup is made before the first run, and is restored while that slot is still open. */
  async function restored({ hasLater = false, isConfirmed = false, meanwhile = (_cluster, _id) => {} }) {
    const cluster = await stage();
    const id = schedule(cluster);
    const backup = new Map(cluster.disk);
    cluster.pass(45 * SECOND);
    cluster.workers[0].exitWith(0);
    meanwhile(cluster, id);
    const later = hasLater ? readRecords(cluster.disk) : undefined;
    const { doubts, writes } = reviewBackup(readRecords(backup), later, cluster.now);
    for (const [key, value] of [...writes, ...(isConfirmed ? [] : doubts.map(({ otherwise }) => otherwise))])
      value === undefined ? backup.delete(key) : backup.set(key, value);
    cluster.disk = backup;
    await cluster.restart();
    cluster.pass(76 * SECOND);
    return { cluster, id, doubts: doubts.map(({ kind }) => kind) };
  }

  it("runs nothing until it is resumed", async () => {
    const { cluster, id, doubts } = await restored({});
    expect([doubts, told(cluster).length]).toEqual([["schedule"], 1]);
    expect(listed(cluster)[0].held).toContain("restored from a backup");
    cluster.call("resume-schedule", { id });
    cluster.pass(MINUTE - 10 * SECOND);
    expect(statuses(cluster)).toEqual(["missed", "missed", "running"]);
  });

  it("never repeats a slot that may have had its run, even if it is confirmed", async () => {
    const { cluster } = await restored({ isConfirmed: true });
    expect(runs(cluster)).toMatchObject([{ reason: expect.stringContaining("not run again") }, { status: "running" }]);
    expect(new Set(told(cluster)).size).toBe(told(cluster).length);
  });

  it("is in no doubt if the store that is replaced knows of it, or of its removal", async () => {
    const kept = await restored({ hasLater: true });
    expect([kept.doubts, statuses(kept.cluster)]).toEqual([[], ["succeeded", "running"]]);
    const meanwhile = (cluster, id) => cluster.call("remove-schedule", { id });
    const { cluster, id } = await restored({ hasLater: true, meanwhile });
    expect([listed(cluster), booked(cluster), stored(cluster, id)]).toEqual([[], [], []]);
  });
});
