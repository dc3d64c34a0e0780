import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startYarn, type Yarn } from "../../interop/engines/yarn-cluster.js";
import { HASTE } from "../../interop/engines/yarn-site.js";
import { startHdfs } from "../../interop/hdfs.js";
import { tool } from "../../interop/tools.js";
import { ROOT, runCommand } from "../harness/command.js";
import { type Engine, heddle, spark } from "../harness/engines.js";
import { sparkInstallation } from "../harness/setup.js";
import type { Session, Suite } from "../harness/suite.js";
import { figure, ratioTable, table } from "../harness/tables.js";
import { compare, medianOf, report } from "../harness/trials.js";

const ARCHIVE = "/spark-jars.zip";

/** The driver is the master, as Heddle's is, and it waits neither for a second executor nor long between polls. */
const TUNING = {
  "spark.yarn.unmanagedAM.enabled": "true",
  "spark.yarn.report.interval": "100ms",
  "spark.yarn.scheduler.initial-allocation.interval": "50ms",
  "spark.yarn.scheduler.heartbeat.interval-ms": "100ms",
  "spark.scheduler.minRegisteredResourcesRatio": "0",
};

/** Runs `hadoop fs`. */
const fs = (session: Session, { confDir }: Yarn, ...args: string[]) =>
  runCommand(
    ["java", "-cp", `${confDir}:${tool("hadoop", "lib/*")}`, "org.apache.hadoop.fs.FsShell", ...args],
    session,
  );

/** Stages Spark's jars where all can read them, as its manual advises, so that nodes keep them between jobs. */
async function sparksOn(session: Session, yarn: Yarn): Promise<Engine[]> {
  const { jars, classes } = await sparkInstallation(session);
  const [archive, jobs] = [join(session.scratch, "jars.zip"), join(session.scratch, "jobs.jar")];
  await runCommand(["jar", "c0Mf", archive, "-C", jars, "."], session);
  await runCommand(["jar", "cf", jobs, "-C", classes, "."], session);
  await fs(session, yarn, "-put", archive, ARCHIVE);
  const { lines } = await runCommand(["sh", "-c", 'dirname "$(readlink -f "$(command -v java)")"'], session);
  const javaHome = join(lines[0]?.text ?? "", "..");
  const properties = {
    ...Object.fromEntries(
      Object.entries(yarn.properties).flatMap(([name, value]) =>
        value === undefined ? [] : [[`spark.hadoop.${name}`, `${value}`]],
      ),
    ),
    "spark.master": "yarn",
    "spark.executor.instances": "2",
    "spark.driver.host": "127.0.0.1",
    "spark.jars": jobs,
    "spark.yarn.archive": `hdfs://${ARCHIVE}`,
    "spark.executorEnv.JAVA_HOME": javaHome,
    "spark.yarn.appMasterEnv.JAVA_HOME": javaHome,
    "spark.yarn.appMasterEnv.SPARK_LOCAL_IP": "127.0.0.1",
  };
  const tuned = await spark(session, false, { ...properties, ...TUNING });
  return [await spark(session, false, properties), { ...tuned, name: "spark-tuned" }];
}

async function measure(session: Session, yarn: Yarn) {
  const hasSpark = session.engines.some((name) => name.startsWith("spark"));
  const engines = [await heddle(session, ["--cluster", "yarn"]), ...(hasSpark ? await sparksOn(session, yarn) : [])]
    .filter(({ name }) => session.engines.includes(name))
    .map((engine) => ({ ...engine, env: { ...engine.env, HADOOP_CONF_DIR: yarn.confDir } }));

  async function whenIdle(answer: unknown) {
    while (yarn.processes().length > 0) await sleep(100, undefined, session);
    return answer;
  }
  /** Nodes know a file by its path and time. Heddle must upload its files again too, while Spark's stay staged. */
  async function emptyCaches(answer?: unknown) {
    await whenIdle(answer);
    await fs(session, yarn, "-rm", "-r", "-f", "/user");
    await fs(session, yarn, "-touch", "-c", ARCHIVE);
    return answer;
  }
  const run = (title: string, answer: typeof whenIdle, runs = session.runs) =>
    compare({ ...session, runs }, { job: "tiny", title, answer }, engines);

  await run("Warming the daemons", whenIdle, 1);
  const later = await run("Later runs", whenIdle);
  await emptyCaches();
  return { engines, comparisons: [await run("First run", emptyCaches), later] };
}

export const suite: Suite = {
  engines: ["heddle", "spark", "spark-tuned"],
  async run(session) {
    await runCommand([join(ROOT, "interop", "install.sh"), "hadoop"], session);
    const hdfs = await startHdfs({ replicas: 2, hosts: ["127.0.0.2", "127.0.0.3"], isTuned: true });
    const properties = {
      // YARN's own heartbeats and checks, in place of those that suit tests.
      ...Object.fromEntries(Object.keys(HASTE).map((name) => [name, undefined])),
      "yarn.nodemanager.resource.memory.enforced": undefined,
      "fs.defaultFS": `hdfs://${hdfs.rpcAddress}`,
      "dfs.replication": 2,
    };
    const { engines, comparisons } = await startYarn({ properties })
      .then((yarn) => measure(session, yarn).finally(yarn.stop))
      .finally(hdfs.stop);
    const ratios = comparisons.flatMap((each) =>
      ["spark", "spark-tuned"].map((peer) => ({
        title: `${each.workload.title}: ${peer} / heddle`,
        value: medianOf(each, peer, "firstResultSeconds") / medianOf(each, "heddle", "firstResultSeconds"),
        ...(peer === "spark" && { target: { atLeast: 2 } }),
      })),
    );
    const times = engines.map(({ name }) => [
      name,
      ...comparisons.map((each) => figure(medianOf(each, name, "firstResultSeconds"))),
    ]);
    return report(comparisons, engines, [
      table(["Process start to first result", "First run, s", "Later runs, s"], times),
      ratioTable(ratios),
    ]);
  },
};
