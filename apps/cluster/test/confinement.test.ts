import { execFileSync, spawn } from "node:child_process";
import { chmodSync, chownSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { CLI } from "./cluster-process.js";
import { until } from "./job-process.js";
import { CAN_CONFINE, heddle } from "./rig.js";
import { scene } from "./scene.js";

const idOf = (name) => Number(execFileSync("id", ["-u", name]));
/** Any account of this machine that is not the system's. */
const PERSON = /^([a-z]\w*):[^:]*:1\d{3}:[1-9]/m.exec(readFileSync("/etc/passwd", "utf8"))?.[1];

async function withUser(t, options) {
  const made = await scene(t, options);
  const { env, manager, client } = made.cluster;
  const { token } = await client.createToken({ role: "user", user: "analyst" });
  const own = { ...env, HEDDLE_STATE: made.path("laptop"), HEDDLE_CLUSTER: manager.url, HEDDLE_TOKEN: token };
  return { ...made, own, asUser: (...args) => heddle(own, args) };
}

describe.runIf(process.platform === "linux" && CAN_CONFINE).concurrent("a user's container", () => {
  test("can read neither the administrator's token nor its worker's, and the administrator's stays root", async (t) => {
    const { cluster, path, asUser } = await withUser(t, { workers: 0 });
    const { token } = await cluster.client.createToken({ role: "worker" });
    chmodSync(cluster.root, 0o755);
    cluster.env.HEDDLE_TOKEN = token;
    const { child } = await cluster.addWorker();
    delete cluster.env.HEDDLE_TOKEN;
    const script = `id -u; id -G; env; cat ${path("state/token")} /proc/${child.pid}/environ; touch "$HOME/own" && echo done`;
    const { stdout } = await asUser("submit", "--follow", "--", "sh", "-c", script);
    expect(stdout).toMatch(/^\d{5,}\n65534\n.*done\n$/s);
    for (const secret of [token, readFileSync(path("state/token"), "utf8").trim()])
      expect(stdout).not.toContain(secret);
    expect(await cluster.heddle("submit", "--follow", "--", "id", "-u")).toBe("0");
  });

  test("cannot read or signal another user's, and has its user's id on every worker", async (t) => {
    const { cluster, own, asUser } = await withUser(t);
    const holding = 'echo "$KEY" > "$HOME/key"; echo $$ "$HOME" $(id -u); exec sleep 60';
    const id = (await asUser("submit", "--env", "KEY=first-secret", "--", "sh", "-c", holding)).stdout.trim();
    const [pid, home, uid] = await until(async () =>
      /(\d+) (\/\S+) (\d+)/.exec(await cluster.heddle("logs", id))?.slice(1),
    );
    const looking = ["sh", "-c", `cat /proc/${pid}/environ ${home}/key; kill -0 ${pid} && echo reached; id -u`];

    const { token } = await cluster.client.createToken({ role: "user", user: "other" });
    const theirs = await heddle({ ...own, HEDDLE_TOKEN: token }, ["submit", "--follow", "--", ...looking]);
    expect(theirs.stdout).toMatch(/^\d+\n$/);
    expect(theirs.stdout).not.toBe(`${uid}\n`);
    await cluster.addWorker(undefined, "--labels", "second");
    const { stdout } = await asUser("submit", "--follow", "--label", "second", "--", ...looking);
    expect(stdout).toContain(`first-secret\nreached\n${uid}\n`);
  });

  test.runIf(PERSON)("has its user's own account under --own-accounts, but never one of the system's", async (t) => {
    const { cluster, own } = await withUser(t, { workers: 0 });
    await cluster.addWorker(undefined, "--own-accounts", "--run-as", "nobody");
    for (const [user, account] of [
      [PERSON, PERSON],
      ["root", "nobody"],
      ["daemon", "nobody"],
      ["analyst", "nobody"],
    ]) {
      const { token } = await cluster.client.createToken({ role: "user", user });
      const { stdout } = await heddle({ ...own, HEDDLE_TOKEN: token }, ["submit", "--follow", "--", "id", "-un"]);
      expect(stdout, user).toBe(`${account}\n`);
    }
  });

  test("does not start in a folder that it could not have entered", async (t) => {
    const { path, own } = await withUser(t);
    mkdirSync(path("open"), { mode: 0o755 });
    const options = { cwd: path("open"), env: own, stdio: "pipe" };
    expect(String(execFileSync(process.execPath, [CLI, "submit", "--follow", "--", "pwd"], options))).toMatch(
      /^\/tmp\/heddle-container-\w+\/work\n$/,
    );
  });

  test("runs a job, attached or detached, which saves to a shared folder", async (t) => {
    const { cluster, path, write, asUser, ended } = await withUser(t);
    chmodSync(cluster.root, 0o755);
    mkdirSync(path("shared"));
    chmodSync(path("shared"), 0o1777);
    const job = write(
      "job.ts",
      `import { connect } from "heddle"; const ctx = await connect({ executors: 1 });
      await ctx.range(0, 2, { partitions: 1 }).map(() => process.getuid()).saveAsTextFile(process.argv[2]);`,
    );
    expect(await asUser("run", job, "--", path("shared/attached"))).toMatchObject({ status: 0 });
    const { stdout } = await asUser("run", job, "--detach", "--", path("shared/detached"));
    expect(await ended(stdout.trim())).toMatchObject({ state: "FINISHED" });
    expect(readdirSync(path("shared")).sort()).toEqual(["attached", "detached"]);
    const { stdout: id } = await asUser("submit", "--follow", "--", "id", "-u");
    for (const name of ["attached", "detached"]) {
      expect(readFileSync(path(`shared/${name}/part-00000`), "utf8")).toBe(id.repeat(2));
      expect(statSync(path(`shared/${name}`)).mode & 0o022).toBe(0);
    }
  });

  test("keeps memoized work in a folder that only its driver can enter, where a local run finds it", async (t) => {
    const { cluster, path, write, asUser } = await withUser(t);
    chmodSync(cluster.root, 0o755);
    const directory = path("kept");
    mkdirSync(directory, { mode: 0o700 });
    const job = write(
      "job.ts",
      `import { connect } from "heddle"; const ctx = await connect({ executors: 1 });
      const directory = process.argv[2], calls = ctx.accumulator(), numbers = ctx.range(0, 4, { partitions: 2 });
      const ask = async (n) => (calls.add(1), n + ":" + process.getuid());
      const entries = await numbers.mapAsync(ask).memoize({ directory }).collect();
      const answers = await numbers.mapAsync(ask, { memoize: { directory } }).collect();
      console.log(calls.value, ...entries, ...answers);`,
    );
    const id = Number((await asUser("submit", "--follow", "--", "id", "-u")).stdout);
    const records = [0, 1, 2, 3, 0, 1, 2, 3].map((n) => `${n}:${id}`).join(" ");
    const run = (...flags) => asUser("run", job, ...flags, "--", directory);
    expect((await run()).stdout).toBe(`8 ${records}\n`);
    expect((await run()).stdout).toBe(`0 ${records}\n`);
    expect((await run("--cluster", "local")).stdout).toBe(`0 ${records}\n`);

    const files = readdirSync(directory, { recursive: true }).map((name) => `${directory}/${name}`);
    expect(new Set(files.map((file) => statSync(file).uid))).toEqual(new Set([process.getuid()]));
    writeFileSync(
      files.find((file) => /\/[\da-f]{2}\/\w+$/.test(file)),
      "torn",
    );
    expect(await run()).toMatchObject({ stdout: `1 ${records}\n`, stderr: expect.stringContaining("A damaged entry") });
  });

  test("is refused, with the remedy, by a worker that is not root", async (t) => {
    const { cluster, path, asUser } = await withUser(t, { workers: 0 });
    const { token } = await cluster.client.createToken({ role: "worker" });
    const uid = idOf("nobody");
    chmodSync(cluster.root, 0o755);
    mkdirSync(path("home"));
    chownSync(path("home"), uid, uid);
    const env = { PATH: process.env.PATH, HOME: path("home"), TMPDIR: path("home"), HEDDLE_TOKEN: token };
    const early = (await asUser("submit", "--", "true")).stdout.trim();
    const worker = spawn(process.execPath, [CLI, "worker", "--cluster", cluster.manager.url], {
      uid,
      gid: uid,
      env,
      cwd: "/",
    });
    t.onTestFinished(() => new Promise((resolve) => worker.on("exit", resolve).kill()));
    const { diagnostics } = await until(() =>
      cluster.client.application(early).then((app) => app.state === "FAILED" && app),
    );
    expect(diagnostics).toContain("Start it as root");
    expect(await asUser("submit", "--", "true")).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/Start it as root.*\[WORKER_UNSAFE]/),
    });
    expect(await cluster.heddle("submit", "--follow", "--", "id", "-u")).toBe(String(uid));
  });

  test("is refused if its account could read the manager's token", async (t) => {
    const { path, asUser } = await withUser(t);
    for (const name of ["", "state", "state/token"]) chmodSync(path(name), 0o755);
    expect(await asUser("submit", "--follow", "--", "cat", path("state/token"))).toMatchObject({
      status: 1,
      stdout: "",
      stderr: expect.stringMatching(/"analyst" could read .*state\/token.*chmod 600/),
    });
  });
});
