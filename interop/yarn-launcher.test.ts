import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, describe, type TestContext, test, vi } from "vitest";
import { eventually, launcherContract, openPool, until } from "../packages/runtime/test/launcher-contract.js";
import { HdfsFileSystem } from "../packages/storage/dist/index.js";
import { heddle } from "./engines/jobs.js";
import { SHARED_QUEUES, startYarn, type Yarn } from "./engines/yarn-cluster.js";
import { startHdfs } from "./hdfs.js";

const HOSTS = ["127.0.0.2", "127.0.0.3"];
const CAPACITY = "yarn.scheduler.capacity.root";
let yarn: Yarn;
let hdfs: Awaited<ReturnType<typeof startHdfs>>;
let names = 0;

vi.setConfig({ maxConcurrency: 4 });
beforeAll(async () => {
  const properties = {
    ...SHARED_QUEUES,
    [`${CAPACITY}.queues`]: "default,etl,urgent,booked,closed",
    [`${CAPACITY}.urgent.maximum-capacity`]: 25,
    [`${CAPACITY}.closed.capacity`]: 0,
    [`${CAPACITY}.closed.state`]: "STOPPED",
    // The containers' logs are searched after they have ended.
    "yarn.nodemanager.log.retain-seconds": 3600,
  };
  await Promise.all([
    startYarn({ ha: true, properties }).then((started) => (yarn = started)),
    startHdfs({ scheme: "hdfs", hosts: HOSTS, settings: { "dfs.ls.limit": 1000 } }).then((started) => (hdfs = started)),
  ]);
  process.env.HADOOP_CONF_DIR = confDir();
});
afterAll(() => Promise.all([yarn?.stop(), hdfs?.stop()]));

const confDir = (more = {}) => yarn.confDirWith({ ...hdfs.site, "dfs.replication": 1, ...more });
const appsCalled = async (name: string) => (await yarn.apps()).filter((app) => app.name === name);
const leftovers = async (name: string) =>
  (await appsCalled(name)).flatMap(({ id, finalStatus }) => (finalStatus === "UNDEFINED" ? id : []));
const filesUnder = (folder: string) =>
  readdirSync(folder, { recursive: true, withFileTypes: true }).flatMap((entry) =>
    entry.isFile() ? join(entry.parentPath, entry.name) : [],
  );

/** Runs a script in which `await gate("NAME")` says the name, and waits until the test has opened that gate. */
function run(t: TestContext, source: string, flags: string[] = [], env = {}) {
  const name = `job-${++names}.ts`;
  const folder = join(hdfs.home, name);
  mkdirSync(folder);
  const prelude = `import { existsSync, readFileSync } from "node:fs";
    import { setTimeout as sleep } from "node:timers/promises";
    import { connect, runGroup, sum } from "heddle";
    const isOpen = (name) => existsSync(${JSON.stringify(folder)} + "/" + name);
    async function gate(name) { console.error("at " + name); while (!isOpen(name)) await sleep(50); }
    const hostName = () => /NM_HOST=([^\\0]*)/.exec(readFileSync("/proc/self/environ", "utf8"))[1];\n`;
  writeFileSync(join(folder, name), prelude + source);
  const driver = heddle(t, ["run", join(folder, name), "--cluster=yarn", ...flags], env);
  return {
    ...driver,
    name,
    app: async () => (await appsCalled(name)).at(0),
    open: (gate: string) => writeFileSync(join(folder, gate), ""),
    async prints(stdout: string) {
      const ended = await driver.ended;
      t.expect([ended.code, ended.stdout, await leftovers(name)], ended.stderr).toEqual([0, stdout, []]);
      return ended.stderr;
    },
    async fails(message: RegExp) {
      const { code, stderr } = await driver.ended;
      t.expect([code, stderr, await leftovers(name)]).toEqual([1, t.expect.stringMatching(message), []]);
    },
  };
}

const COUNT = "console.log(await (await connect()).range(0, 10, { partitions: 1 }).count());";

test("word count goes from hdfs:// to hdfs://, with each task on its block's host", async (t) => {
  const place = await hdfs.place();
  // Lines of 64 bytes, so that none crosses a block, each with the number of its block.
  const lineOf = (at: number) => `b${at >> 14} w${at % 7} w${at % 11}`.padEnd(63);
  const lines = Array.from({ length: 12 << 14 }, (_, at) => lineOf(at));
  await hdfs.put(`${place}/in/words.txt`, `${lines.join("\n")}\n`);
  const hosts = await hdfs.ask("hosts", `${place}/in/words.txt`);
  const expected = new Map();
  for (const word of lines.join(" ").match(/\S+/g)) expected.set(word, (expected.get(word) ?? 0) + 1);

  const job = run(
    t,
    `const ctx = await connect();
    const seen = ctx.textFile("${place}/in").mapPartitions(async function* (lines) {
      let count = 0;
      // A task also reads the first line of the next split.
      for await (const line of lines) yield count++ === 1 ? line + " " + line.split(" ")[0] + "@" + hostName() : line;
    });
    await seen.flatMap((line) => line.match(/\\S+/g)).map((word) => [word, 1]).reduceByKey((a, b) => a + b)
      .map((pair) => pair.join(" ")).saveAsTextFile("hdfs://${new URL(place).pathname}/out");`,
    ["--queue=etl", "--executors=2"],
  );
  await job.prints("");
  // Each block is two splits.
  for (const [block, host] of hosts.entries()) expected.set(`b${block}@${host}`, 2);
  const saved = Object.values(await hdfs.tree(`${place}/out`)).flatMap((part) => String(part).match(/.+/g) ?? []);
  t.expect(saved.sort()).toEqual(Array.from(expected, (pair) => pair.join(" ")).sort());
  t.expect(await job.app()).toMatchObject({ queue: "root.etl", finalStatus: "SUCCEEDED", unmanagedApplication: true });
});

describe("the contract", () =>
  launcherContract(async () => {
    const name = `contract-${++names}`;
    return { options: { cluster: "yarn", name }, leftovers: () => leftovers(name) };
  }));

describe.concurrent("a job", () => {
  test("gets its executors on the host that it prefers", async (t) => {
    const { pool, executors } = await openPool(t, { cluster: "yarn" }, { empty: true });
    for (const [at, host] of HOSTS.entries()) {
      pool.prefer([host]);
      pool.borrow(1);
      t.expect((await executors(at + 1))[at].host).toBe(host);
    }
  });

  test("has an allreduce between containers, and is refused a gang that could never fit", async (t) => {
    const member = "async (group) => (await group.allReduce(new Float64Array([group.rank]), sum))[0]";
    const tooMany = "await runGroup({ size: 17 }, () => 0).catch(({ message }) => console.error(message));";
    const stderr = await run(t, `console.log(await runGroup({ size: 3 }, ${member})); ${tooMany}`).prints(
      "[ 3, 3, 3 ]\n",
    );
    t.expect(stderr).toMatch(/room for 16 executors, so a group of 17 can never start/);
  });

  test("uses WebAssembly under the virtual-memory check, and keeps its secret and odd text out of scripts and logs", async (t) => {
    const place = await hdfs.place();
    const job = run(
      t,
      `const ctx = await connect();
      await ctx.range(0, 1e5).map((n) => ({ n, word: "w" + (n % 9) })).saveAsParquet("${place}", { compression: "zstd" });
      console.log(await ctx.parquet("${place}").map(({ word, n }) => [word, n]).reduceByKey((a, b) => a + b).count());
      console.log(...await ctx.range(0, 1).map(async () => {
        const memories = Array.from({ length: 8 }, () => new WebAssembly.Memory({ initial: 1 }));
        memories[0].grow(2000);
        await sleep(1000);
        return [memories[0].buffer.byteLength, new Date(0).getHours()];
      }).collect());
      await gate("end");`,
      ["--executors=1", "--executor-memory=256"],
      // A zone three hours east, which a shell would take for redirections.
      { TZ: "<+03>-3" },
    );
    await job.says(/at end/);
    const { id } = await job.app();
    const script = yarn.nodes.flatMap(({ logDir }) =>
      existsSync(join(logDir, id)) ? filesUnder(join(logDir, id)) : [],
    );
    const texts = script.map((file) => readFileSync(file, "utf8")).join();
    t.expect(["code/main.mjs", "HEDDLE_EXECUTOR", "<+03>"].map((text) => texts.includes(text))).toEqual([
      true,
      false,
      false,
    ]);
    job.open("end");
    await job.prints(`9\n[ ${2001 * 65_536}, ${new Date(0).getUTCHours()} ]\n`);
  });

  test("fails at once, naming the setting, where the nodes check virtual memory and the client's files say not", (t) => {
    const env = { HADOOP_CONF_DIR: confDir({ "yarn.nodemanager.vmem-check-enabled": false }) };
    const hog = "async () => { globalThis.kept = new WebAssembly.Memory({ initial: 1 }); await sleep(60_000); }";
    return run(t, `await (await connect()).range(0, 1).map(${hog}).collect();`, [], env).fails(
      /virtual memory.*yarn.nodemanager.vmem-check-enabled.*ENGINE_REFUSED/,
    );
  });

  test.for([
    ["--queue=missing", /unknown queue: missing.*ENGINE_REFUSED/s],
    ["--queue=closed", /application: Queue root.closed is STOPPED.*ENGINE_REFUSED/s],
    ["--executor-memory=9Gi", /cannot give an executor 9Gi.* has 8Gi.*ENGINE_REFUSED/],
    ["--executor-memory=5Gi --queue=urgent", /cannot give an executor 5Gi: root.urgent may hold 4Gi in all/],
    ["--executor-resources=gpu=1", /no resource called yarn.io\/gpu/],
    ["--yarn-node=/bin/false", /Executors keep failing to start.*exited with code 1/],
    ["--yarn-staging=s3://bucket/folder", /cannot put its files on s3/],
    ["--deadline=+1h --duration=1m --queue=etl", /root.etl is not managed by reservation system.*RESERVATION_REFUSED/],
    [
      "--deadline=+1h --duration=1m --queue=booked --executors=5",
      /5 executors.*exceed the capacity.*RESERVATION_REFUSED/,
    ],
    ["--reservation=reservation_1_0001 --queue=booked", /no reservation_1_0001 in root.booked.*UNKNOWN_RESERVATION/],
  ] as const)("is refused %s, with the reason", ([flags, message], t) =>
    run(t, COUNT, flags.split(" ")).fails(message),
  );

  test("runs in a reservable queue by its short name, for a user whose name has a domain", async (t) => {
    const job = run(t, COUNT, ["--queue=booked"], { HADOOP_USER_NAME: `${userInfo().username}@EXAMPLE.ORG` });
    await job.prints("10\n");
  });

  test("names the scheduler's address if only that is closed", (t) => {
    const scheduler = "yarn.resourcemanager.scheduler.address";
    const standby = { [`${scheduler}.rm1`]: yarn.properties[`${scheduler}.rm2`] };
    const HADOOP_CONF_DIR = confDir({ ...standby, "yarn.resourcemanager.connect.max-wait.ms": 500 });
    return run(t, COUNT, [], { HADOOP_CONF_DIR }).fails(/scheduler.address\) is not available at .*ENGINE_UNAVAILABLE/);
  });

  test("is refused Kerberos by name", (t) =>
    run(t, COUNT, [], { HADOOP_CONF_DIR: confDir({ "hadoop.security.authentication": "kerberos" }) }).fails(
      /requires Kerberos.*HADOOP_UNSUPPORTED/,
    ));

  test.for([
    ["process.exit(0)", "SUCCEEDED"],
    ["throw new Error('no')", "FAILED"],
  ])("that ends by %s is %s to YARN", async ([ending, finalStatus], t) => {
    const job = run(t, `await connect(); ${ending};`);
    await job.ended;
    t.expect(await job.app()).toMatchObject({ finalStatus });
  });

  test("says why executors wait, and stops asking for those that it no longer needs", async (t) => {
    const tasks = 'range(0, 2, { partitions: 2 }).map((n) => (n === 0 ? gate("one") : n)).count()';
    const job = run(t, `await (await connect()).${tasks}; await gate("end");`, [
      "--queue=urgent",
      "--executor-memory=4Gi",
      "--executors=2",
    ]);
    await job.says(/1 executor is waiting for YARN: the queue root.urgent has no more room for \w+\n/);
    const asked = async () =>
      [(await job.app()).resourceRequests ?? []].flat().reduce((sum, ask) => sum + ask.numContainers, 0);
    t.expect(await asked()).toBe(1);
    job.open("one");
    await eventually(async () => t.expect(await asked()).toBe(0));
    job.open("end");
    await job.prints("");
  });

  test("hears that it was killed", async (t) => {
    const job = run(t, `await (await connect()).range(0, 1).map(() => gate("never")).collect();`);
    await job.says(/at never/);
    await yarn.rest(`apps/${(await job.app()).id}/state`, "PUT", { state: "KILLED" });
    await job.fails(/as KILLED: .*killed.*APPLICATION_KILLED/i);
  });
});

test("Node and the code were uploaded once for all those jobs, and fetched once by each node", async (t) => {
  const kindsOf = (files: string[]) =>
    files.flatMap((file) => /(node|heddle)-\w{64}[^/]*$/.exec(file)?.[1] ?? []).sort();
  const staged = await new HdfsFileSystem().list(
    `${hdfs.site["fs.defaultFS"]}/user/${userInfo().username}/.heddle/yarn`,
  );
  // The root package and the runtime alone, and Node and the program that stood in for it.
  t.expect(kindsOf(staged.map(({ path }) => path))).toEqual(["heddle", "heddle", "node", "node"]);
  t.expect(staged).toHaveLength(4);
  for (const { localDir } of yarn.nodes) {
    const cache = join(localDir, "usercache", userInfo().username, "filecache");
    const fetched = filesUnder(cache).flatMap((file) => /\/((node|heddle)-[^/]+)$/.exec(file)?.[1] ?? []);
    t.expect(fetched.length).toBeGreaterThan(1);
    t.expect(fetched).toEqual([...new Set(fetched)]);
  }
});

test("a job is right after a preemption, a restart, a failover and a roll-over of keys", async (t) => {
  const job = run(
    t,
    `const ctx = await connect();
    const sums = ctx.range(0, 400, { partitions: 400 })
      .map(async (n) => { if (!isOpen("hurry")) await sleep(400); return [n % 3, n]; })
      .reduceByKey((a, b) => a + b).sortByKey();
    console.log(String(await sums.collect()));
    await gate("again");
    console.log(await runGroup({ size: 4 }, ({ rank }) => rank), String(await sums.collect()));`,
    ["--queue=etl", "--executor-memory=4Gi"],
  );
  const held = async () => (await job.app())?.runningContainers;
  await until(async () => (await held()) === 4 && yarn.processes().length >= 4);

  const urgent = run(t, `${COUNT} await gate("end");`, [
    "--queue=urgent",
    "--executor-memory=4Gi",
    "--min-executors=1",
  ]);
  await urgent.says(/at end/);
  // It was drained and given back, before YARN had to kill it.
  t.expect(await job.app()).toMatchObject({ runningContainers: 3, numNonAMContainerPreempted: 0 });

  // Its fourth executor is still being asked for, which each new ResourceManager must be told.
  await yarn.restartManager(() => sleep(1500));
  await until(async () => (await job.app())?.state === "RUNNING" && (await held()) === 3);
  await yarn.rollKeys();
  await sleep(2500);
  await yarn.activateKeys();
  await yarn.failover();
  urgent.open("end");
  await urgent.prints("10\n");
  await until(async () => (await held()) === 4);

  job.open("hurry");
  job.open("again");
  const sums = "0,26733,1,26467,2,26600";
  t.expect(await job.prints(`${sums}\n[ 0, 1, 2, 3 ] ${sums}\n`)).not.toMatch(/was lost|retry/i);
  t.expect(await job.app()).toMatchObject({ finalStatus: "SUCCEEDED" });
});

test("a script that sleeps gives its executors to a job that waits", async (t) => {
  const flags = ["--executor-memory=8Gi", "--executors=2"];
  const both = "const ctx = await connect(); const count = () => ctx.range(0, 2, { partitions: 2 }).count();";
  const sleeper = run(t, `${both} await count(); await gate("wake"); console.log(await count());`, flags);
  await sleeper.says(/at wake/);
  await until(async () => (await sleeper.app()).runningContainers === 2);
  await run(t, COUNT, flags).prints("10\n");
  sleeper.open("wake");
  await sleeper.prints("2\n");
});

test("a deadline books the earliest reservation, which is run in and then released", async (t) => {
  const flags = (duration: string) => ["--queue=booked", "--deadline=+2h", `--duration=${duration}`];
  const first = run(t, `${COUNT} await gate("end");`, flags("10m"));
  await first.says(/Reserved 3 executors in root.booked for 10m, as reservation_.*at end/s);
  const [{ "reservation-id": id }] = await yarn.reservations();
  // Hadoop gives the reservation its room only when it next sizes all queues, as it does when a node joins.
  await first.says(/no room yet.*root.booked itself/);
  await yarn.startNode("127.0.0.4");
  await eventually(async () =>
    t.expect(await first.app()).toMatchObject({ queue: `root.booked.${id}`, runningContainers: 3 }),
  );

  // The queue has too little left, so this one comes straight after, and not just before its deadline.
  const second = run(t, COUNT, flags("20m"));
  await second.says(/The job starts at .*\(in (9m\d+s|10m(\ds)?)\)/);
  t.expect(await yarn.reservations()).toHaveLength(2);
  second.child.kill("SIGKILL");
  await eventually(async () => t.expect(await yarn.reservations()).toHaveLength(1));

  await yarn.restartManager();
  first.open("end");
  await first.prints("10\n");
  t.expect(await first.app()).toMatchObject({ finalStatus: "SUCCEEDED" });
  t.expect(await yarn.reservations()).toEqual([]);
});

test("a job that waits for its reservation outlasts a failover, and books another if YARN drops it", async (t) => {
  const flags = (duration: string) => ["--queue=booked", "--deadline=+1h", `--duration=${duration}`];
  const first = run(t, 'await gate("end");', flags("8s"));
  await first.says(/at end/);
  const second = run(t, COUNT, flags("1m"));
  await second.says(/Reserved/);
  for (const { "reservation-id": id } of await yarn.reservations())
    await yarn.rest(`reservation/delete?user.name=${userInfo().username}`, "POST", { "reservation-id": id });
  await yarn.failover();
  first.open("end");
  t.expect((await second.prints("10\n")).match(/Reserved/g)).toHaveLength(2);
  t.expect([await first.prints(""), await yarn.reservations()]).toEqual([
    t.expect.not.stringContaining("Cleaning up"),
    [],
  ]);
});

test("a job that the ResourceManager forgets says so, and leaves no container", async (t) => {
  const job = run(t, `await (await connect()).range(0, 1).map(() => gate("never")).collect();`);
  await job.says(/at never/);
  await yarn.forget();
  await job.fails(/has forgotten application_.*recovery.enabled/);
  await eventually(() => t.expect(yarn.processes()).toEqual([]));
});
