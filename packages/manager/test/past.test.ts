import { applicationFor, atOnce, containerFor, filterApplications, PAST, usageReport } from "@heddle/manager";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { ADMIN, as, HOUR, MINUTE, SECOND, stage } from "./stage.js";

const DAY = 24 * HOUR;
/** Only the last application to end stays in memory. */
const retention = { applications: 1, containersPerApplication: 200, nodes: 100 };
const TWO_QUEUES = "queues: { default: { capacity: 50%, max: 100% }, etl: { capacity: 50%, max: 100% } }";

const listed = (cluster, filter = {}, caller = ADMIN) => atOnce(filterApplications(cluster.state, caller, filter));
const pastOf = (cluster) => [...cluster.disk.keys()].filter((key) => key.startsWith(PAST.all));

function run(cluster, { succeeded = true, ms = 0, work = undefined, ...fields } = {}) {
  const driver = cluster.addDriver(fields);
  driver.request(["1"]);
  if (work) driver.say("progress-reported", { fraction: 0.5, error: "Bad row.", work });
  cluster.pass(ms);
  driver.finish(succeeded);
  return driver;
}

function mistype(cluster, times, caller) {
  for (let n = 0; n < times; n++) cluster.askCommand({ queue: "typo", name: `attempt ${n}`, caller });
}

/** Lets a long time go by without a manager. */
async function after(cluster, ms) {
  cluster.now += ms;
  await cluster.restart();
  cluster.pass(10 * SECOND);
}

describe("an application that has ended", () => {
  it("is not loaded by a restart, and is still shown whole, to those who may see it", async () => {
    const cluster = await stage();
    const { id } = run(cluster, { caller: as("etl"), succeeded: false, ms: SECOND, work: Buffer.from("stages") });
    const [report, view] = [cluster.app(id), cluster.view("application", { id })];
    expect(view).toMatchObject({ application: { note: "Its driver failed. Bad row." }, containers: { length: 1 } });
    await cluster.restart();
    expect(cluster.state.history.applications.size).toBe(0);
    expect([cluster.app(id), cluster.view("application", { id }, as("etl"))]).toEqual([report, view]);
    expect(String(view.work)).toBe("stages");
    expect(cluster.view("overview")).toMatchObject({ failed: { total: 1, items: [{ id }] }, isEmpty: false });

    const stranger = as("other");
    const forbidden = expect.objectContaining({ code: "FORBIDDEN" });
    expect(() => cluster.view("application", { id }, stranger)).toThrow(forbidden);
    expect(() => applicationFor(cluster.state, stranger, id)).toThrow(forbidden);
    expect(() => containerFor(cluster.state, stranger, view.containers[0].id)).toThrow(forbidden);
    expect([listed(cluster, {}, stranger), cluster.view("usage", {}, stranger).rows]).toEqual([[], []]);
    expect(cluster.view("overview", {}, stranger)).toMatchObject({ failed: { total: 0 }, isEmpty: true });
  });

  it("has the last work that was written, if it ended while the manager was away", async () => {
    const cluster = await stage();
    const driver = cluster.addDriver();
    driver.say("progress-reported", { fraction: 0.5, error: "", work: Buffer.from("half") });
    cluster.pass(6 * SECOND);
    await cluster.restart();
    cluster.pass(MINUTE);
    const { application, work } = cluster.view("application", { id: driver.id });
    expect([application.phase, String(work)]).toEqual(["failed", "half"]);
  });

  it("is recalled by its key, can be killed to no effect, and has its success corrected", async () => {
    const cluster = await stage({ retention });
    const id = cluster.command({ key: "a..key" });
    cluster.workers[0].exitWith(0);
    const driver = run(cluster);
    mistype(cluster, 3, ADMIN);
    driver.finish(false);
    await cluster.restart();
    cluster.call("kill", { applicationId: id });
    expect(cluster.command({ key: "a..key" })).toBe(id);
    expect(listed(cluster, { states: ["FINISHED"] })).toEqual([id]);
    expect(cluster.app(driver.id).state).toBe("FAILED");
    const [{ jobs }] = cluster.state.past.jobs.all();
    const job = jobs.find(({ name }) => name === "job");
    expect([job.hasFailed, job.succeededAt]).toEqual([true, undefined]);
  });

  it("is listed while the store is slow or full, and stored once that is over", async () => {
    const cluster = await stage({ retention });
    const ids = [0, 1, 2].map(() => cluster.command());
    cluster.diskMode = "full";
    for (const applicationId of ids) cluster.ask("kill", { applicationId });
    expect(listed(cluster, { states: ["KILLED"] })).toEqual(ids);
    cluster.diskMode = "working";
    cluster.pass(2 * SECOND);
    await cluster.restart();
    expect(listed(cluster, { states: ["KILLED"] })).toEqual(ids);
  });

  it("under an earlier release is kept for 30 days from the upgrade, however old it is", async () => {
    const cluster = await stage();
    const { id } = run(cluster, { ms: SECOND });
    const record = JSON.parse(cluster.disk.get(PAST.application + id));
    for (const key of pastOf(cluster)) cluster.disk.delete(key);
    cluster.disk.set(`application/${id}`, JSON.stringify({ ...record, version: 1 }));
    for (const days of [60, 29]) await after(cluster, days * DAY);
    expect([listed(cluster), cluster.view("usage", { period: "90d" }).total.vcoreSeconds]).toEqual([[id], 1]);
    await after(cluster, DAY);
    expect(listed(cluster)).toEqual([]);
  });

  it("goes after 30 days with all that is its own, and its usage after 400", async () => {
    const cluster = await stage();
    const id = cluster.command({ key: "key" });
    const [{ id: containerId }] = cluster.containers(id);
    cluster.pass(SECOND);
    cluster.workers[0].exitWith(0);
    cluster.call("log-collected", { containerId, bytes: 5000 });
    cluster.disk.set(PAST.output + containerId, "output");
    run(cluster, { work: Buffer.from("stages") });
    await after(cluster, 29 * DAY);
    expect([listed(cluster).length, cluster.state.past.hasLog(containerId)]).toEqual([2, true]);
    await after(cluster, DAY);
    expect([listed(cluster), cluster.disk.has(PAST.output + containerId)]).toEqual([[], false]);
    const kinds = () => [...new Set(pastOf(cluster).map((key) => key.split("/")[1]))].sort();
    expect(kinds().filter((kind) => kind !== "running")).toEqual(["jobs", "usage"]);
    await after(cluster, 371 * DAY);
    expect(kinds().filter((kind) => kind !== "running")).toEqual([]);
  });
});

describe("the history's size", () => {
  const USERS = ["a", "b", "c"];
  const LIMIT = 60_000;
  const steps = fc.array(
    fc.record({ user: fc.constantFrom(...USERS), bytes: fc.nat(25_000), restarts: fc.integer({ min: 0, max: 9 }) }),
    { minLength: 5, maxLength: 30, size: "max" },
  );

  it("is kept to, at the cost of the oldest of whoever holds the most, and never of one within an equal share", async () => {
    const property = fc.asyncProperty(steps, async (all) => {
      const cluster = await stage({ past: { logBytes: LIMIT } });
      let held = [];
      const sizeOf = (user) => held.reduce((sum, log) => sum + (!user || log.user === user ? log.size : 0), 0);
      for (const { user, bytes, restarts } of all) {
        const [{ id }] = cluster.containers(run(cluster, { caller: as(user) }).id);
        const before = cluster.state.past.quotas.logs.bytes;
        cluster.call("log-collected", { containerId: id, bytes });
        held.push({ id, user, size: cluster.state.past.quotas.logs.bytes - before });
        expect(held.at(-1).size).toBeGreaterThanOrEqual(bytes);
        if (restarts === 0) await cluster.restart();
        cluster.pass(6 * SECOND);
        const kept = held.filter((log) => cluster.state.past.hasLog(log.id));
        for (const each of USERS) {
          const [had, has] = [held, kept].map((logs) => logs.filter((log) => log.user === each));
          expect(has).toEqual(had.slice(had.length - has.length));
          if (sizeOf(each) <= LIMIT / USERS.length) expect(has).toEqual(had);
        }
        const lost = held.filter((log) => !kept.includes(log));
        held = kept;
        expect(cluster.state.past.quotas.logs.bytes).toBe(sizeOf());
        expect(sizeOf()).toBeLessThanOrEqual(LIMIT);
        for (const each of new Set(lost.map((log) => log.user))) {
          const last = lost.findLast((log) => log.user === each);
          expect(sizeOf(each) + last.size).toBeGreaterThanOrEqual(Math.max(...USERS.map(sizeOf)));
        }
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 30 });
  });

  it("lets a flood push out only its own user's applications, and nobody's usage or named jobs", async () => {
    const cluster = await stage({ retention, past: { applicationBytes: 100_000 } });
    const quiet = run(cluster, { caller: as("quiet"), name: "report", ms: SECOND });
    const own = [0, 1].map(() => run(cluster, { caller: as("loud"), name: "report", ms: SECOND, succeeded: false }));
    mistype(cluster, 400, as("loud"));
    cluster.pass(10 * SECOND);
    await cluster.restart();
    const ids = listed(cluster);
    expect([ids[0], ids.includes(own[1].id), cluster.app(ids.at(-1)).name]).toEqual([quiet.id, false, "attempt 399"]);
    expect(ids.length).toBeLessThan(50);
    expect(cluster.view("usage").rows).toEqual([
      { name: "loud", vcoreSeconds: 2, memorySeconds: 2048 },
      { name: "quiet", vcoreSeconds: 1, memorySeconds: 1024 },
    ]);
    const named = Object.fromEntries([...cluster.state.past.jobs.all()].map(({ user, jobs }) => [user, jobs]));
    expect(named.quiet).toMatchObject([{ name: "report", hasFailed: false }]);
    expect([named.loud.length, named.loud[0]]).toMatchObject([100, { name: "report", hasFailed: true }]);
  });
});

describe("a listing", () => {
  const NAMES = ["plain", 'a "tab"\there', "Straße\n", "ΟΔΟΣ", "issue #7"];

  async function mixed() {
    const cluster = await stage({ retention, hosts: [], queues: TWO_QUEUES });
    const ids = [];
    for (let n = 0; n < 600; n++) {
      const fields = { name: NAMES[n % 5], queue: n % 4 ? "default" : "etl", tags: [NAMES[n % 3]] };
      ids.push(cluster.command({ ...fields, caller: as(`team${n % 7}`) }));
      if (n % 11 > 1) cluster.call("kill", { applicationId: ids[n] });
      cluster.now++;
      if (n === 300) await cluster.restart(TWO_QUEUES);
    }
    return { cluster, all: ids.map((id) => cluster.app(id)) };
  }

  it("gives, page by page, just what matches and may be seen", async () => {
    const { cluster, all } = await mixed();
    const filters = fc.record(
      {
        user: fc.constantFrom("team1", "nobody"),
        queue: fc.constantFrom("root.etl", "root"),
        name: fc.constantFrom(...NAMES, "PLAIN"),
        states: fc.subarray(["ACCEPTED", "KILLED", "FAILED"], { minLength: 1 }),
        applicationTags: fc.subarray(
          NAMES.map((name) => name.toUpperCase()),
          { minLength: 1, maxLength: 2 },
        ),
        startedTimeBegin: fc.constantFrom(...all.map(({ startedTime }) => startedTime)),
      },
      { requiredKeys: [] },
    );
    const callers = fc.constantFrom(ADMIN, as("team1"));
    const property = fc.property(filters, callers, fc.integer({ min: 20, max: 300 }), (filter, caller, limit) => {
      const { user, queue = "", name, states, applicationTags: tags, startedTimeBegin = 0 } = filter;
      const expected = all.filter(
        (app) =>
          (caller === ADMIN || app.user === caller.user) &&
          (user ?? app.user) === app.user &&
          (name ?? app.name) === app.name &&
          app.queue.startsWith(queue) &&
          app.startedTime >= startedTimeBegin &&
          (states?.includes(app.state) ?? true) &&
          (tags?.includes(app.applicationTags.toUpperCase()) ?? true),
      );
      const found = [];
      for (let page = [0]; page.length > 0; found.unshift(...page))
        page = listed(cluster, { ...filter, limit, before: found[0] }, caller);
      expect(found).toEqual(expected.map(({ id }) => id));
    });
    fc.assert(property, { seed: 1, numRuns: 100 });
  });

  it("in the dashboard counts and searches all that is kept, by words or by number", async () => {
    const { cluster, all } = await mixed();
    const view = (query) => cluster.view("applications", query);
    const ids = (query) => view(query).list.items.map(({ id }) => id);
    const newest = all.map(({ id }) => id).reverse();
    expect(view({}).counts).toEqual({ waiting: 110, running: 0, succeeded: 0, failed: 0, killed: 490 });
    expect([ids({ page: 7 }), ids({ page: 99 })]).toEqual([newest.slice(300, 350), newest.slice(550)]);
    expect([ids({ search: "#3" }), ids({ search: "#303 STRASSE" })]).toEqual([[all[2].id], [all[302].id]]);
    expect([view({ search: "#7" }).list.total, view({ search: "οδος" }).list.total]).toEqual([121, 120]);
    expect(view({ user: "team0", queue: "root.etl", sinceMs: 100 }).list.total).toBe(4);
  });

  it("finds what ran in a queue that has been removed, and refuses one that never was", async () => {
    const cluster = await stage({ queues: TWO_QUEUES });
    const { id } = run(cluster, { queue: "etl" });
    await cluster.restart("queues: [default]");
    expect(listed(cluster, { queue: "etl" })).toEqual([id]);
    expect(() => listed(cluster, { queue: "elt" })).toThrow(/no queue "elt"/);
  });
});

describe("usage", () => {
  const used = (cluster, query, field = "vcoreSeconds") =>
    Object.fromEntries(
      atOnce(usageReport(cluster.state, ADMIN, { by: "user", from: 0, to: cluster.now, ...query }, cluster.now)).map(
        (row) => [row.name, row[field]],
      ),
    );

  it("within any period is what containers held then, ended or not, in the queue that they were in", async () => {
    const moves = fc.array(
      fc.tuple(fc.constantFrom("toggle", "toggle", "move"), fc.nat(2), fc.integer({ min: 1, max: 40 * MINUTE })),
      { minLength: 4, maxLength: 20 },
    );
    const fractions = fc.tuple(fc.nat(99), fc.integer({ min: 1, max: 100 }), fc.integer({ min: 1, max: 5 }));
    const property = fc.asyncProperty(moves, fractions, async (all, [skipped, taken, steps]) => {
      const cluster = await stage({ slots: 8, queues: TWO_QUEUES });
      const [start, held] = [cluster.now, []];
      const jobs = [0, 1, 2].map(() => ({ driver: cluster.addDriver(), queue: "root.default", request: undefined }));
      for (const [index, [what, which, ms]] of all.entries()) {
        const job = jobs[which];
        if (what === "move") {
          job.queue = job.queue === "root.etl" ? "root.default" : "root.etl";
          cluster.call("move", { applicationId: job.driver.id, queue: job.queue });
        } else {
          job.request ? job.driver.release(job.request) : job.driver.request([`${index}`]);
          job.request = job.request ? undefined : `${index}`;
        }
        for (const { queue, request } of jobs)
          if (request) held.push({ queue, from: cluster.now, to: cluster.now + ms });
        cluster.now += ms;
        for (const peer of [cluster.workers[0], ...jobs.map(({ driver }) => driver)]) peer.beat();
      }
      const stepMs = Math.ceil(((cluster.now - start) * taken) / 100 / steps);
      const from = start + Math.floor(((cluster.now - start) * skipped) / 100);
      const series = used(cluster, { by: "queue", from, to: from + steps * stepMs, stepMs }, "steps");
      for (const queue of ["root.default", "root.etl"]) {
        for (let step = 0; step < steps; step++) {
          const [a, b] = [from + step * stepMs, from + (step + 1) * stepMs];
          const overlaps = held.map(
            (each) => Number(each.queue === queue) * (Math.min(b, each.to) - Math.max(a, each.from)),
          );
          const seconds = overlaps.reduce((sum, ms) => sum + Math.max(0, ms), 0) / 1000;
          expect(series[queue]?.[step].vcoreSeconds ?? 0).toBeCloseTo(seconds, 2);
          expect(series[queue]?.[step].memorySeconds ?? 0).toBeCloseTo(1024 * seconds, 2);
        }
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 50 });
  });

  it("of a busy hour is stored in a bounded record, and loses nothing", async () => {
    const cluster = await stage();
    for (let n = 0; n < 200; n++) run(cluster, { ms: 100 + n });
    expect(used(cluster)).toEqual({ administrator: 39.9 });
    const records = pastOf(cluster).filter((key) => key.startsWith(PAST.usage));
    expect(records.map((key) => JSON.parse(cluster.disk.get(key)).spans.length)).toEqual([60]);
  });

  it("counts a manager's absence only for as long as a container really ran", async () => {
    const cluster = await stage({ hosts: ["a", "b", "c"], slots: 1 });
    const start = cluster.now;
    for (const user of ["a", "b", "c"]) cluster.command({ caller: as(user) });
    cluster.pass(10 * SECOND);
    const [, ending, vanishing] = cluster.workers;
    const [id] = ending.running.keys();
    ending.exit(id, { reason: "exited", message: "", code: 0, endedAt: start + HOUR }, { silently: true });
    vanishing.isFrozen = true;
    await after(cluster, DAY - 10 * SECOND);
    cluster.pass(2 * MINUTE);
    expect(used(cluster, { to: start + DAY })).toEqual({ a: 86_400, b: 3600, c: 8 });
  });
});
