import { parseConfig } from "@heddle/capacity-config";
import { previewQueues } from "@heddle/manager";
import { expect, test } from "vitest";
import { Usage } from "../src/state/usage.js";
import { ADMIN, as, stage } from "./stage.js";

test("a reason for waiting names only the applications that its viewer may see", async () => {
  const cluster = await stage({ slots: 1 });
  const [holder, waiter] = [cluster.addDriver({ name: "payroll" }), cluster.addDriver({ caller: as("reports") })];
  for (const driver of [holder, waiter]) driver.request(["1"]);
  for (const [viewer, mentioned] of [
    [ADMIN, { [holder.id]: "payroll" }],
    [as("reports"), {}],
  ]) {
    const { application, queues } = cluster.view("application", { id: waiter.id }, viewer);
    expect(application.note).toContain(holder.id);
    expect(application.mentioned).toEqual(mentioned);
    expect(queues.map(({ path }) => path)).toEqual(["root", "root.default"]);
  }
});

test("a script that has asked for no executor is running, and waits only once it wants one", async () => {
  const cluster = await stage({ hosts: [] });
  const driver = cluster.addDriver();
  expect(cluster.view("applications", {}).counts).toMatchObject({ running: 1, waiting: 0 });
  driver.request(["1"]);
  expect(cluster.view("applications", {}).counts).toMatchObject({ running: 0, waiting: 1 });
});

test("a preemption is listed with its reason, for those who may see its application", async () => {
  const cluster = await stage();
  const driver = cluster.addDriver({ name: "payroll" });
  driver.request(["1"]);
  cluster.call("drain", { nodeId: "a:1", timeoutMs: 0 });
  const [{ id: containerId }] = cluster.containers(driver.id);
  expect(cluster.view("queues").preemptions).toMatchObject([
    { containerId, name: "payroll", reason: expect.stringContaining("drain") },
  ]);
  expect(cluster.view("queues", {}, as("reports")).preemptions).toEqual([]);
});

test("a preview gives each fault of the file, and each of what runs, by its code", async () => {
  const cluster = await stage({ queues: "queues: [etl, adhoc]" });
  cluster.command({ queue: "etl" });
  const faultsOf = async (text) =>
    previewQueues(cluster.state, await parseConfig(text)).findings.filter(({ severity }) => severity === "error");
  expect(await faultsOf("queues: [etl]")).toMatchObject([{ code: "REFRESH_REMOVES_RUNNING_QUEUE" }]);
  await cluster.changeQueues("queues: { etl: { capacity: 50%, state: stopped }, adhoc: 50% }");
  expect(await faultsOf("queues: [adhoc]")).toMatchObject([
    { code: "REFRESH_REFUSED", message: "root.etl still has applications, so it must stay a leaf." },
  ]);
});

test("of 10,000 applications, a page gets fifty, and a search finds any", async () => {
  const cluster = await stage({ hosts: [] });
  cluster.diskMode = "slow";
  for (let n = 0; n < 10_000; n++) cluster.askCommand({ name: `Report ${n}.`, caller: as(`team${n % 4}`) });

  const list = (query, caller = ADMIN) => cluster.view("applications", query, caller).list;
  const names = ({ items }) => items.map(({ name }) => name);
  expect(list({})).toMatchObject({ total: 10_000, pages: 200, items: { length: 50 } });
  expect(names(list({ page: 999 })).at(-1)).toBe("Report 0.");
  expect(names(list({ search: "7777. REPORT" }))).toEqual(["Report 7777."]);
  expect(list({ phase: "failed" }).total).toBe(0);
  expect(list({}, as("team1")).total).toBe(2500);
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
