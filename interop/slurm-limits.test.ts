// A Slurm with accounting, and so with limits. Some count all of a user's jobs, so these tests have a cluster to themselves.
import { userInfo } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, type TestContext, test } from "vitest";
import { eventually, openPool, until } from "../packages/runtime/test/launcher-contract.js";
import { Daemons } from "./engines/daemons.js";
import { heddle, ROOT } from "./engines/jobs.js";
import { run, startSlurm, stopSlurm } from "./engines/slurm-cluster.js";
import { slurmSite, wrappedSbatch } from "./engines/slurm-site.js";

const QOS = {
  two: ["MaxSubmitJobsPerUser=2"],
  shared: ["GrpSubmitJobs=1"],
  serial: ["MaxJobsPerUser=1"],
  short: ["MaxWall=5"],
  strict: ["MaxWall=5", "Flags=DenyOnLimit"],
  small: ["MaxTRESPerJob=cpu=1,mem=600"],
  wide: ["MinTRESPerJob=cpu=2"],
};

const daemons = new Daemons();
beforeAll(async () => {
  await startSlurm(daemons, { limits: true });
  const add = (...words: string[]) => run("sacctmgr", "--immediate", "add", ...words);
  for (const [name, limits] of Object.entries(QOS)) await add("qos", name, ...limits);
  await add("account", "open,barred");
  await add("user", userInfo().username, "account=barred", "MaxSubmitJobs=0");
  await add("user", userInfo().username, "account=open", `qos=normal,${Object.keys(QOS)}`);
  await daemons.ready(() => run("sbatch", "--test-only", "--account=open", "--wrap=true"));
});
afterAll(() => stopSlurm(daemons));

const openSite = (qos: string) => slurmSite(daemons, { account: "open", sbatch: [`--qos=${qos}`] });

function wordCount(t: TestContext, site: { flags: string[] }, flags: string, env = {}) {
  const args = [...site.flags, "--account=open", ...flags.split(" "), "--", join(ROOT, "LICENSE")];
  return heddle(t, ["run", join(ROOT, "examples/word-count.ts"), ...args], env).ended;
}

// First and alone: any other job of this user's would be worth waiting for.
test("a submit limit that admits no job fails the script", async (t) => {
  const site = await slurmSite(daemons);
  const { code, stderr } = await wordCount(t, site, "--account=barred");
  t.expect(stderr).toMatch(/AssocMaxSubmitJobLimit.*Give another --account.*ENGINE_REFUSED/);
  t.expect([code, await site.leftovers()]).toEqual([1, []]);
});

test.concurrent("as many executors as a submit limit admits start, and the rest when there is room", async (t) => {
  const site = await openSite("two");
  const { pool, executors, waiting, ended } = await openPool(t, { ...site.options, executors: 3 });
  await executors(2);
  await eventually(() => t.expect(waiting.at(-1)).toMatch(/^1 executor is waiting .*QOSMaxSubmitJobPerUserLimit/));
  t.expect([await site.jobs(), ended]).toEqual([[t.expect.anything(), t.expect.anything()], []]);
  await run("sacctmgr", "--immediate", "modify", "qos", "two", "set", "MaxSubmitJobsPerUser=3");
  await executors(3);
  await pool.close();
  t.expect(await site.leftovers()).toEqual([]);
});

test.concurrent.for([
  ["shared", "QOSGrpSubmitJobsLimit"],
  ["serial", "QOSMaxJobsPerUserLimit"],
])("an executor waits for the job that fills the QOS %s", async ([qos, reason], t) => {
  const flags = ["--parsable", "--account=open", `--qos=${qos}`, "--output=/dev/null"];
  const other = await run("sbatch", ...flags, "--wrap=exec sleep 100");
  const { executors, waiting } = await openPool(t, { ...(await openSite(qos)).options, executors: 1 });
  await eventually(() => t.expect(waiting.at(-1)).toContain(reason));
  await run("scancel", other);
  await executors(1);
});

test.concurrent("an executor waits for a partition whose nodes are drained", async (t) => {
  await run("scontrol", "update", "NodeName=n3", "State=DRAIN", "Reason=test");
  const site = await slurmSite(daemons, { account: "open", partition: "spare" });
  const { executors, waiting } = await openPool(t, { ...site.options, executors: 1 });
  await eventually(() => t.expect(waiting.at(-1)).toMatch(/DRAINED|ReqNodeNotAvail/));
  await run("scontrol", "update", "NodeName=n3", "State=RESUME");
  await executors(1);
});

test.concurrent("more executors than MaxArraySize come in several arrays", async (t) => {
  const site = await openSite("normal");
  await (await openPool(t, { ...site.options, executors: 5 })).executors(5);
  const arrays = await site.jobs("%F");
  t.expect([arrays.length, new Set(arrays).size]).toEqual([5, 3]);
});

test.concurrent("where no array is accepted, each executor is a job", async (t) => {
  const site = await slurmSite(daemons);
  // An index that is too high gets the answer that every array gets under MaxArraySize=0.
  const env = wrappedSbatch(
    site.shared,
    'for a; do shift; set -- "$@" "$(echo "$a" | sed "s/^--array=.*/--array=9/")"; done; exec "$real" "$@"',
  );
  const { code, stdout, stderr } = await wordCount(t, site, "--executors=2", env);
  t.expect([code, stdout, await site.leftovers()], stderr).toEqual([0, t.expect.stringContaining("the"), []]);
});

test.concurrent.for([
  ["--sbatch=--qos=short --time-limit=10", /cannot start job .*QOSMaxWallDurationPerJobLimit.*Lower --time-limit/],
  ["--sbatch=--qos=strict --time-limit=10", /sbatch failed: QOSMaxWallDurationPerJobLimit.*Lower --time-limit/],
  ["--sbatch=--qos=small --executor-memory=1Gi", /QOSMaxMemoryPerJob.*Lower --executor-memory/],
  ["--sbatch=--qos=wide", /QOSMinCpuNotSatisfied.*Ask for more/],
  ["--partition=private", /account not permitted.*Give another --account/],
] as const)("%s can never start, and fails with the remedy", async ([flags, message], t) => {
  const site = await slurmSite(daemons);
  const { code, stderr } = await wordCount(t, site, flags);
  t.expect([code, stderr, await site.leftovers()]).toEqual([1, t.expect.stringMatching(message), []]);
});

test.concurrent("a gang above a limit for one job fails, and leaves the pool its executor", async (t) => {
  const { pool, executors, missed, ended } = await openPool(t, { ...(await openSite("small")).options, executors: 1 });
  await executors(1);
  pool.borrow(2);
  await until(() => missed.length === 2);
  t.expect([missed[0].message, ended]).toEqual([t.expect.stringMatching(/QOSMaxCpuPerJobLimit.*group smaller/), []]);
});
