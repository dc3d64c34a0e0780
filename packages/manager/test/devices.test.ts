import { listReservations } from "@heddle/manager";
import { describe, expect, it } from "vitest";
import { ADMIN, HOUR, MINUTE, SLOT, stage } from "./stage.js";

const WITH_GPU = { ...SLOT, gpu: 1 };
const PREFIX = "yarn.scheduler.capacity";
const property = ([name, value]) => `<property><name>${PREFIX}.${name}</name><value>${value}</value></property>`;
const HADOOP = Object.entries({
  "root.queues": "default",
  "root.default.capacity": 100,
  "root.default.reservable": true,
});

describe.each([
  ["no queue file", undefined],
  ["a YAML file", "queues: [default]"],
  ["Hadoop's default calculator", `<configuration>${HADOOP.map(property).join("")}</configuration>`],
])("GPUs under %s", (_, queues) => {
  async function withGpus(hosts = ["plain"]) {
    const cluster = await stage({ hosts, slots: 4, queues });
    const worker = cluster.addWorker("g", { capacity: { "memory-mb": 8192, vcores: 8, gpu: 2 } });
    return { cluster, worker };
  }

  it("are counted, even after a restart, and hold up nothing that needs none", async () => {
    const { cluster, worker } = await withGpus([]);
    const ids = [0, 1, 2].map(() => cluster.command({ resource: WITH_GPU }));
    await cluster.restart(queues);
    const plain = cluster.command();
    const states = () => [...ids, plain].map((id) => cluster.app(id).state);
    expect(states()).toEqual(["RUNNING", "RUNNING", "ACCEPTED", "RUNNING"]);
    worker.exitWith(0);
    expect(states()).toEqual(["FINISHED", "RUNNING", "RUNNING", "RUNNING"]);
    expect(cluster.addDriver({ resource: WITH_GPU }).obtainable).toBe(2);
  });

  it("are gathered for one who needs several, though later asks need fewer", async () => {
    const { cluster, worker } = await withGpus([]);
    const ids = [1, 1, 2, 1].map((gpu) => cluster.command({ resource: { ...SLOT, gpu } }));
    worker.exitWith(0);
    worker.exitWith(0);
    expect(ids.map((id) => cluster.app(id).state)).toEqual(["FINISHED", "FINISHED", "RUNNING", "ACCEPTED"]);
  });

  it("are refused at once under a name that no worker offers, for a detached job's executors too", async () => {
    const { cluster } = await withGpus();
    const resource = { ...SLOT, gpus: 1 };
    const master = { command: ["job.ts"], env: {}, maxAttempts: 1, executorResource: resource };
    for (const answer of [cluster.askCommand({ resource }), cluster.askCommand({ master, archive: new Uint8Array(1) })])
      expect(answer).toMatchObject({
        code: "REQUEST_TOO_LARGE",
        message: expect.stringContaining("offers gpus, only gpu"),
      });
  });

  it("are reserved for a job's executors and not for its driver, which has its room at the same time", async () => {
    const { cluster } = await withGpus();
    const book = (fields) => {
      const wish = { name: "job", queue: "default", durationMs: 10 * MINUTE, deadline: cluster.now + HOUR };
      return cluster.call("book", { session: cluster.connect(), ...wish, ...fields });
    };
    // This leaves room for the executors, but not for the driver beside them.
    const { end } = book({ resource: SLOT, executors: 10, driverContainers: 0 });
    const { reservationId: id, executors } = book({ resource: WITH_GPU, executors: 0, driverContainers: 1 });
    expect(executors).toBe(3);
    expect(listReservations(cluster.state, "default", ADMIN, { id })[0].intervals).toEqual([
      { start: end, end: end + 10 * MINUTE, resource: { "memory-mb": 3072, vcores: 3, gpu: 2 } },
    ]);
  });

  it("that are reserved are taken back from a borrower in time", async () => {
    const { cluster } = await withGpus();
    const borrower = cluster.addDriver({ resource: WITH_GPU });
    borrower.request(["0", "1"], { resource: WITH_GPU });
    const { start } = cluster.call("submit-schedule", {
      ...{ session: cluster.connect(), name: "night", queue: "default", resource: WITH_GPU, executors: 0 },
      master: { command: ["true"], env: {}, maxAttempts: 1 },
      recurrence: { everyMs: HOUR, timeZone: "UTC", deadline: cluster.now + 2 * MINUTE },
      durationMs: MINUTE,
    });
    cluster.pass(MINUTE + 1000);
    expect(borrower.heard("lost")).toMatchObject([{ reason: "preempted" }]);
    expect(cluster.view("schedules").list.items).toMatchObject([{ runs: [{ startedTime: start }] }]);
  });
});
