import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createClient } from "@heddle/client";
import { describe, expect, it, onTestFinished } from "vitest";
import { startCommand } from "./cluster-process.js";
import { project, until } from "./job-process.js";
import { fixture } from "./rig.js";

const HOUR = 3_600_000;
const FILES = {
  "queues.yaml": `queues: [default]
properties: { yarn.resourcemanager.monitor.capacity.preemption.max_wait_before_kill: 2000 }`,
  "fails.mjs": 'throw new Error("no input");',
  "idles.mjs": "setInterval(() => {}, 1000);",
};

/** A project with its own cluster of two executors' room. `up` starts that again. */
async function cluster(...flags) {
  const here = project(FILES);
  const state = join(here.root, "state");
  const env = { PATH: process.env.PATH, HEDDLE_STATE: state, TMPDIR: here.tmp };
  async function up() {
    const paths = flags.map((flag) => (flag in FILES ? join(here.root, flag) : flag));
    const manager = await startCommand(
      ["up", "--port", "0", "--worker-resources", "memory=1Gi,vcores=1", ...paths],
      env,
    );
    onTestFinished(manager.stop);
    return manager;
  }
  const client = () => createClient({ cluster: "", state });
  const booked = async () => (await client().plans())[0].reservations;
  const heddle = (...args) => here.start(args).ended;
  return { ...here, manager: await up(), up, client, booked, heddle };
}

const bookAll = (heddle, duration) =>
  heddle("reservation", "submit", "--executors", "2", "--duration", duration, "--deadline", "+1h", "--json").then(
    ({ stdout }) => JSON.parse(stdout),
  );

describe("heddle run --deadline", { timeout: 90_000 }, () => {
  it("gets its containers in its slot on a cluster that a best-effort job fills", { tags: "slow" }, async () => {
    const { root, start, manager, client, booked } = await cluster("--config", "queues.yaml");
    const filler = start(["run", fixture("squares.mjs"), "--cluster", manager.url, "--", root, "wait"]);
    await until(() => readdirSync(root).filter((name) => name.startsWith("wait-")).length === 2);

    const flags = ["--executors", "2", "--duration", "20m", "--deadline", "+1h", "--tz", "+05:30"];
    const job = start(["run", fixture("timed.mjs"), ...flags, "--", root, "2"]);
    const [slot] = await until(async () => (await booked())[0]?.intervals);
    const { code, stdout, stderr } = await job.ended;
    expect(stderr).toMatch(
      /Reserved 2 executors in root\.default for 20m, as reservation_\d+_0001\. The job starts at .*\+05:30/,
    );
    expect(code).toBe(0);
    const [began, processes] = stdout.trim().split("\n").map(Number);
    expect(began).toBeGreaterThanOrEqual(slot.start);
    expect(processes).toBe(2);

    const [borrower, owner] = await client().applications();
    const started = (await client().containers(owner.id)).map(({ startedTime }) => startedTime);
    expect(started.filter((time) => time >= slot.start && time < slot.end)).toHaveLength(2);
    const preempted = (await client().containers(borrower.id)).filter(({ exitReason }) => exitReason === "preempted");
    expect(preempted).toHaveLength(2);
    await until(async () => (await booked()).length === 0);

    writeFileSync(join(root, "go"), "");
    expect(await filler.ended).toMatchObject({ code: 0, stdout: `16 ${(999 * 1000 * 1999) / 6}\n` });
  });

  it("releases its reservation however it ends, on a cluster without a queue file", { tags: "slow" }, async () => {
    const { start, run, booked, heddle } = await cluster();
    const flags = ["--duration", "10m", "--deadline", "+1h"];
    const failed = await run("fails.mjs", ...flags);
    expect(failed).toMatchObject({ code: 1, stderr: expect.stringMatching(/2 executors.*\(now\)[\s\S]*no input/) });
    await until(async () => (await booked()).length === 0);

    const { intervals } = await bookAll(heddle, "30m");
    for (const signal of ["SIGINT", "SIGKILL"]) {
      const waiting = start(["run", "fails.mjs", ...flags]);
      await until(() => waiting.output.stderr.includes("The job starts at"));
      expect((await booked())[1].intervals[0].start).toBe(intervals[0].end);
      waiting.child.kill(signal);
      expect((await waiting.ended).signal).toBe(signal);
      await until(async () => (await booked()).length === 1);
    }

    const refused = await run("fails.mjs", "--duration", "40m", "--deadline", "+1h", "--tz", "UTC");
    const earliest = new Date(intervals[0].end + (2 * HOUR) / 3).toISOString().slice(0, 19).replace("T", " ");
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining(`would be accepted is ${earliest}`) });
  });

  it("ends a late job only if told to", { tags: "slow" }, async () => {
    const { root, start, run } = await cluster();
    const late = ["--executors", "1", "--duration", "1s", "--deadline", "+5s"];
    const [killed, idle] = await Promise.all([
      run(fixture("squares.mjs"), ...late, "--on-late", "kill", "--", root, "wait"),
      run("idles.mjs", ...late, "--on-late", "kill"),
    ]);
    for (const ended of [killed, idle]) {
      expect(ended).toMatchObject({ code: 1, stderr: expect.stringContaining("DEADLINE_MISSED") });
    }
    const moved = start(["run", fixture("squares.mjs"), ...late, "--", root, "wait"]);
    await until(() => moved.output.stderr.includes("no longer guaranteed"));
    writeFileSync(join(root, "go"), "");
    expect((await moved.ended).code).toBe(0);
  });

  it("waits through a kill of the manager, and follows an update or a deletion", { tags: "slow" }, async () => {
    const { root, start, manager, up, booked, heddle } = await cluster();
    const blocker = await bookAll(heddle, "30m");
    const jobs = [];
    for (const name of [fixture("timed.mjs"), "fails.mjs"]) {
      const job = start(["run", name, "--executors", "1", "--duration", "1m", "--deadline", "+1h", "--", root, "1"]);
      jobs.push({ ...job, id: await until(() => /reservation_\d+_\d+/.exec(job.output.stderr)?.[0]) });
    }
    const before = await booked();
    manager.child.kill("SIGKILL");
    await manager.closed;
    await up();
    expect(await booked()).toEqual(before);

    await heddle("reservation", "delete", jobs[1].id);
    expect(await jobs[1].ended).toMatchObject({ code: 1, stderr: expect.stringContaining("deleted") });
    await heddle("reservation", "delete", blocker.id);
    await heddle("reservation", "update", jobs[0].id, "--arrival", "now");
    expect((await jobs[0].ended).code).toBe(0);
    await until(async () => (await booked()).length === 0);
  });

  it("says that it needs a manager, and refuses wrong calls", async () => {
    const { run } = project(FILES);
    const flags = ["--deadline", "06:00", "--duration", "20m"];
    const cases = [
      [flags, 1, "needs a manager"],
      [[...flags, "--cluster", "local"], 1, "needs a manager"],
      [["--deadline", "06:00"], 2, "--duration"],
      [["--on-late", "kill"], 2, "--deadline"],
      [[...flags, "--tz", "Mars/Olympus"], 2, "not a time zone"],
      [["--deadline", "2027-03-28 02:30", "--duration", "1m", "--tz", "Europe/Paris"], 2, "clocks go forward"],
    ];
    for (const [args, code, words] of cases) {
      expect(await run("fails.mjs", ...args)).toMatchObject({ code, stderr: expect.stringContaining(words) });
    }
  });
});

describe("heddle reservation", { timeout: 90_000 }, () => {
  it("books, lists, explains, updates and deletes", { tags: "slow" }, async () => {
    const { root, start, run, client, heddle } = await cluster();
    // The clocks go forward in this window, so it is five hours long.
    const year = new Date().getFullYear() + 1;
    const sunday = 31 - new Date(Date.UTC(year, 2, 31)).getUTCDay();
    const window = ["--arrival", `${year}-03-${sunday} 00:00`, "--deadline", "06:00", "--tz", "Europe/Paris"];
    const submitted = await heddle(
      "reservation",
      "submit",
      ...window,
      "--duration",
      "20m",
      "--name",
      "night\u001b",
      "--json",
    );
    const { id, definition } = JSON.parse(submitted.stdout);
    expect(definition.deadline - definition.arrival).toBe(5 * HOUR);

    const { stdout } = await heddle("reservation", "list", "--tz", "Europe/Paris");
    expect(stdout).toMatch(
      new RegExp(`${id} +night\\\\u001b .* 00:00:00\\+01:00 +20m +memory=1Gi,vcores=1 .* 06:00:00\\+02:00`),
    );
    expect(stdout).toMatch(/total +·{59}▄ +peak 50%/);

    const job = start(["run", fixture("timed.mjs"), "--reservation", id, "--executors", "1", "--", root, "1"]);
    const [application] = await until(async () => {
      const found = await client().applications();
      return found[0] && (await client().why(found[0].id)).waiting && found;
    });
    expect((await heddle("why", application.id)).stdout).toContain(`Waiting for ${id}: its slot`);

    expect(await heddle("reservation", "update", id, "--executors", "3")).toMatchObject({ code: 1 });
    expect(
      (await heddle("reservation", "update", id, "--arrival", "now", "--deadline", "+1h", "--every", "2h")).stdout,
    ).toContain("every 2h");
    expect((await job.ended).code).toBe(0);
    expect(JSON.parse((await heddle("reservation", "list", "--json")).stdout)).toMatchObject([
      { id, queue: "root.default" },
    ]);

    expect((await heddle("reservation", "delete", id)).stdout).toBe(`Deleted ${id}.\n`);
    expect((await heddle("reservation", "list")).stdout).toBe("There are no reservations.\n");
    const gone = await run(fixture("timed.mjs"), "--reservation", id, "--", root, "1");
    expect(gone).toMatchObject({ code: 1, stderr: expect.stringContaining("There is no reservation") });
  });
});
