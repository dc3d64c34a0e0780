import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, type TestContext, test, vi } from "vitest";
import { eventually, launcherContract, openPool, until } from "../packages/runtime/test/launcher-contract.js";
import { Daemons } from "./engines/daemons.js";
import { engineJobs, heddle, ROOT, sleeperGivesWay } from "./engines/jobs.js";
import { run, startSlurm, stopSlurm } from "./engines/slurm-cluster.js";
import { slurmSite, wrappedSbatch } from "./engines/slurm-site.js";

const WORD_COUNT = join(ROOT, "examples/word-count.ts");
const LICENSE = join(ROOT, "LICENSE");
const daemons = new Daemons();
vi.setConfig({ maxConcurrency: 6 });
beforeAll(() => startSlurm(daemons));
afterAll(() => stopSlurm(daemons));

const openSite = (_: TestContext, slurm = {}) => slurmSite(daemons, slurm);

test("an idle script gives its executor to a job that waits", async (t) =>
  sleeperGivesWay(t, await openSite(t), "--partition=spare"));

engineJobs(openSite);
launcherContract(openSite);

test.concurrent("the flags reach Slurm, a pending job says why, and the secret is nowhere that Slurm keeps", async (t) => {
  const site = await openSite(t);
  const flags = [
    "--partition=closed",
    "--account=research",
    "--time-limit=1:30:00",
    "--executor-memory=300",
    "--min-executors=2",
  ];
  const extra = ["--sbatch=--comment=a b", "--sbatch", "--nice=5"];
  const env = { HEDDLE_TOKEN: "a-token-for-a-manager" };
  const driver = heddle(t, ["run", WORD_COUNT, ...site.flags, ...flags, ...extra, "--", LICENSE], env);
  await driver.says(/2 executors are waiting for Slurm: pending in partition closed \(PartitionDown/);
  t.expect(await site.jobs("%a,%l,%m,%C,%k,%y")).toEqual(Array(2).fill("research,1:30:00,300M,1,a b,5"));

  const own = join(site.folder, readdirSync(site.folder)[0]);
  const secret = /HEDDLE_EXECUTOR_SECRET=([\w-]{20,})\n/.exec(readFileSync(join(own, "1.request"), "utf8"))[1];
  t.expect([own, join(own, "1.request")].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
  const state = join(daemons.folder, "state");
  const stored = await eventually(() =>
    readdirSync(state, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => readFileSync(join(entry.parentPath, entry.name), "latin1"))
      .join(),
  );
  t.expect(["supervisor.sh", "SLURM_CONF", secret, env.HEDDLE_TOKEN].map((text) => stored.includes(text))).toEqual([
    true,
    true,
    false,
    false,
  ]);

  // Jobs that have not started cannot notice that their driver is gone.
  driver.child.kill("SIGKILL");
  await eventually(async () => t.expect(await site.leftovers()).toEqual([]));
});

test.concurrent("a gang is one job, which can span nodes", async (t) => {
  const site = await openSite(t, { sbatch: ["--nodes=2"] });
  const { pool, executors } = await openPool(t, site.options, { empty: true });
  const ids = pool.borrow(2);
  t.expect((await executors(2)).map(({ host }) => host).sort()).toEqual(["n1", "n2"]);
  t.expect(await site.jobs("%C")).toEqual(["2"]);
  for (const id of ids) pool.giveBack(id);
  await eventually(async () => t.expect(await site.jobs()).toEqual([]));
});

test.concurrent.for([
  [{ partition: "closed" }, 2, /did not start all 2 executors of a gang within 5 s \(.*PartitionDown.*--gang-timeout/],
  [{}, 65, /PartitionConfig.*Ask for fewer executors/],
] as const)("a gang that cannot start is given up whole: %j", async ([slurm, size, message], t) => {
  const site = await openSite(t, slurm);
  const gangTimeoutMs = size === 2 ? 5000 : undefined;
  const { pool, missed } = await openPool(t, { ...site.options, gangTimeoutMs }, { empty: true });
  pool.borrow(size);
  await until(() => missed.length === size);
  t.expect(missed[0].message).toMatch(message);
  await eventually(async () => t.expect(await site.jobs()).toEqual([]));
});

test.concurrent("an executor that is preempted or loses its node is replaced, with Slurm's reason", async (t) => {
  const site = await openSite(t, { partition: "spare" });
  const { executors, lost } = await openPool(t, { ...site.options, executors: 1 });
  await executors(1);
  await run("sbatch", "--partition=urgent", "--output=/dev/null", "--wrap=true");
  await executors(2);
  await run("scontrol", "update", "NodeName=n3", "State=DOWN", "Reason=test");
  await until(() => lost.length === 2);
  await run("scontrol", "update", "NodeName=n3", "State=RESUME");
  await executors(3);
  t.expect(lost).toMatchObject([
    { reason: "preempted", message: t.expect.stringMatching(/^Slurm job \d+_0 was preempted/) },
    { reason: "node-lost", message: t.expect.stringContaining("NODE_FAIL") },
  ]);
});

test.concurrent("an sbatch whose answer is lost is not repeated", async (t) => {
  const site = await openSite(t);
  const lose = 'echo "sbatch: error: Socket timed out on send/recv operation" >&2; exit 1';
  const env = wrappedSbatch(site.shared, `"$real" "$@" >>'${site.shared}/submitted'; ${lose}`);
  const { code, stderr } = await heddle(t, ["run", WORD_COUNT, ...site.flags, "--min-executors=2", "--", LICENSE], env)
    .ended;
  t.expect([code, await site.leftovers()], stderr).toEqual([0, []]);
  t.expect(readFileSync(join(site.shared, "submitted"), "utf8")).toMatch(/^\d+\n$/);
});

test.concurrent("a driver can be a Slurm job itself", async (t) => {
  const site = await openSite(t);
  const [job, output] = [join(site.shared, "group.ts"), join(site.shared, "output")];
  writeFileSync(
    job,
    'import { runGroup } from "heddle"; console.log(await runGroup({ size: 2 }, ({ rank }) => rank));',
  );
  const command = `${process.execPath} ${ROOT}/dist/cli.js run ${job} --cluster=slurm --slurm-folder=${site.shared}`;
  const id = await run("sbatch", "--parsable", "--mem=2G", `--output=${output}`, `--wrap=${command}`);
  await until(async () => !(await run("squeue", "--noheader", "--format=%i")).split("\n").includes(id));
  t.expect(readFileSync(output, "utf8")).toContain("[ 0, 1 ]\n");
});

test.concurrent.for([
  ["--partition=missing", /invalid partition.*ENGINE_REFUSED/i],
  ["--executor-memory=1Ti", /Memory specification can not be satisfied.*ENGINE_REFUSED/],
  ["--time-limit=61", /PartitionTimeLimit.*Lower --time-limit/],
])("%s is refused with Slurm's reason", async ([flag, message], t) => {
  const site = await openSite(t);
  const { code, stderr } = await heddle(t, ["run", WORD_COUNT, ...site.flags, flag, "--", LICENSE]).ended;
  t.expect([code, stderr, await site.leftovers()]).toEqual([1, t.expect.stringMatching(message), []]);
});

test.concurrent("a folder that the nodes cannot see gives the remedy", async (t) => {
  const site = await openSite(t);
  // The nodes here share all files, so the job is sent to a folder that nobody has.
  const env = wrappedSbatch(site.shared, 'exec "$real" $(printf "%s\\n" "$@" | sed "s|^--chdir=|&/missing|")');
  const flags = ["--cluster=slurm", `--slurm-folder=${site.shared}`, "--executors=1"];
  const { code, stderr } = await heddle(t, ["run", WORD_COUNT, ...flags, "--", LICENSE], env).ended;
  t.expect([code, stderr]).toEqual([1, t.expect.stringMatching(/failed without writing in .*Give --slurm-folder/)]);
});
