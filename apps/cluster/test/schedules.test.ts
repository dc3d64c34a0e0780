import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createClient } from "@heddle/client";
import { expect, it, onTestFinished } from "vitest";
import { project, until } from "./job-process.js";
import { SeparateCluster } from "./separate-cluster.js";

const JOB = `import { appendFileSync } from "node:fs";
import { connect } from "heddle";
const ctx = await connect();
const total: number = await ctx.range(0, 10).reduce((a, b) => a + b);
appendFileSync("runs.txt", [process.env.HEDDLE_SLOT_TIME, process.env.WORD, total].join(" ") + "\\n");`;

it("runs a job in each slot, through a kill and a restore, until it is removed", {
  tags: "slow",
  timeout: 120_000,
}, async () => {
  const cluster = new SeparateCluster();
  onTestFinished(() => cluster.stop());
  await cluster.startManager();
  await cluster.addWorker();
  const [script, file] = [join(cluster.root, "job.ts"), join(cluster.root, "runs.txt")];
  const lines = () => (existsSync(file) ? readFileSync(file, "utf8").trim().split("\n") : []);
  writeFileSync(script, JOB);
  const flags = [
    "--every",
    "4s",
    "--deadline",
    "+5s",
    "--duration",
    "3s",
    "--tz",
    "Asia/Kolkata",
    "--env",
    "WORD=hush",
  ];
  const id = await cluster.heddle("run", "job.ts", "--detach", ...flags);
  rmSync(script);
  const schedule = () => cluster.client.schedule(id);
  await until(async () => (await schedule()).counts.succeeded > 0);
  await cluster.heddle("backup", "copy");

  const { token } = await cluster.client.createToken({ role: "user", user: "ana" });
  const metrics = async (secret) =>
    (await fetch(`${cluster.manager.url}/metrics`, { headers: { authorization: `Bearer ${secret}` } })).text();
  const stranger = createClient({ cluster: cluster.manager.url, token });
  expect(await stranger.schedules()).toEqual([]);
  await expect(stranger.removeSchedule(id)).rejects.toMatchObject({ code: "FORBIDDEN" });
  expect(await metrics(token)).not.toContain(id);

  const lost = (await schedule()).upcoming[1];
  await cluster.killManager();
  await until(() => Date.now() > lost.deadline);
  await cluster.startManager();
  await until(async () => (await schedule()).lastSuccessTime > lost.deadline);
  const [listed] = JSON.parse(await cluster.heddle("schedules", "--json"));
  expect(listed.runs).toContainEqual(expect.objectContaining({ deadline: lost.deadline, status: "missed" }));
  expect(await cluster.heddle("schedules", id)).toMatch(/\+05:30 +missed +The manager was not running/);
  const reader = await cluster.client.createToken({ role: "read-only" });
  expect(await metrics(reader.token)).toMatch(/heddle_schedule_runs_total\{.*name="job.ts".*status="missed"\} [1-9]/);

  await cluster.killManager();
  const store = join(cluster.env.HEDDLE_STATE, "store");
  rmSync(store, { recursive: true });
  expect(JSON.parse(await cluster.heddle("restore", "copy", "--json"))).toMatchObject({ heldSchedules: [id] });
  await cluster.startManager();
  const resumedAt = Date.now();
  expect(await cluster.heddle("schedules", "resume", id)).toBe(`Resumed ${id}.`);
  await until(async () => (await schedule()).lastSuccessTime > resumedAt);

  expect(await cluster.heddle("schedules", "remove", id)).toContain(`Removed ${id}.`);
  await until(() => ["jobs", "masters"].every((folder) => readdirSync(join(store, folder)).length === 0));
  expect([await cluster.heddle("schedules"), (await cluster.client.plans())[0].reservations]).toEqual([
    "There are no schedules.",
    [],
  ]);
  expect(lines().length).toBeGreaterThanOrEqual(3);
  expect(new Set(lines()).size).toBe(lines().length);
  for (const line of lines()) expect(line).toMatch(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\+05:30 hush 45$/);
});

it("refuses wrong calls of --every", { timeout: 60_000 }, async () => {
  const { start } = project({ "job.mjs": "" });
  const slot = ["--deadline", "06:00", "--duration", "20m"];
  for (const [args, words] of [
    [["run", "job.mjs", "--every", "1d", ...slot], "are for --detach"],
    [["run", "job.mjs", "--detach", "--every", "1d"], "give --every, --deadline and --duration"],
    [["submit", ...slot, "--", "true"], "give --every, --deadline and --duration"],
    [["submit", "--every", "1d", ...slot, "--tz", "Mars/Olympus", "--", "true"], "not a time zone"],
  ])
    expect(await start(args).ended).toMatchObject({ code: 2, stderr: expect.stringContaining(words) });
});
