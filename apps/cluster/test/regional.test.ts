import { afterAll, expect, test } from "vitest";
import { startCluster } from "./cluster-process.js";
import { project } from "./job-process.js";

const cluster = await startCluster({
  resources: "memory=2Gi,vcores=2",
  workerEnv: { TZ: "America/Lima", LC_ALL: "tr_TR" },
});
afterAll(() => cluster.stop());

const JOB = `
  import { connect, runGroup } from "heddle";
  const look = () =>
    [new Date(0).getHours(), Intl.DateTimeFormat().resolvedOptions().timeZone, (1234.5).toLocaleString(), "ä".localeCompare("z")].join(" ");
  // Too late for this process, and so of no account for its executors.
  process.env.LC_ALL = "fr_FR";
  const ctx = await connect({ executors: 1, executorMemory: 256 });
  const tasks = ctx.range(0, 1).map(look);
  const seen = [];
  for (const zone of [process.env.TZ, "Asia/Tokyo", undefined]) {
    if (zone) process.env.TZ = zone;
    else delete process.env.TZ;
    seen.push([look(), await tasks.first(), ...(await runGroup({ size: 1 }, look))]);
  }
  console.log(JSON.stringify(seen));
  await ctx.close();`;
const SWEDEN = { TZ: "Europe/Stockholm", LC_ALL: undefined, LANG: "sv_SE.UTF-8" };
const EXPECTED = [
  Array(3).fill("1 Europe/Stockholm 1\u00a0234,5 1"),
  Array(3).fill("9 Asia/Tokyo 1\u00a0234,5 1"),
  expect.toSatisfy((seen) => new Set(seen).size === 1 && !seen[0].includes("Tokyo")),
];
const inSweden = () => project({ "job.ts": JOB }, { ...SWEDEN, HEDDLE_STATE: cluster.env.HEDDLE_STATE });

test.for(["local", "inline", "a manager"])(
  "tasks and members have the driver's zone and locale on %s",
  async (name) => {
    const { stdout, stderr } = await inSweden().run("job.ts", "--cluster", name === "a manager" ? cluster.url : name);
    expect(stdout && JSON.parse(stdout), stderr).toEqual(EXPECTED);
  },
);

test("a detached job has those of the machine that sent it", async () => {
  const { run, start } = inSweden();
  const id = (await run("job.ts", "--detach", "--driver-memory", "256")).stdout.trim();
  const { stdout } = await start(["logs", id, "--follow"]).ended;
  expect(JSON.parse(/\[\[.*]]/.exec(stdout)?.[0] ?? stdout)).toEqual(EXPECTED);
});
