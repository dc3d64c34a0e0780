import { join } from "node:path";
import { BENCH, type Command, ROOT } from "./command.js";
import { firstLine, PEERS, python, sparkInstallation, toolVersion } from "./setup.js";
import type { Session } from "./suite.js";

/** Runs a job in a fresh process, which prints `{"seconds": ..., "result": ...}` each time it has done the job. */
export interface Engine {
  readonly name: string;
  readonly version: string;
  /** Does the job several times in one process, and the first does not count. */
  readonly warm?: boolean;
  readonly env?: Readonly<Record<string, string>>;
  command(job: string, args: readonly string[], scratch: string): Command;
}

export const HEDDLE: Command = [process.execPath, join(ROOT, "dist", "cli.js")];

export async function heddle(session: Session, flags: readonly string[] = []): Promise<Engine> {
  const version = await toolVersion(session, [...HEDDLE, "--version"], "Heddle does not start. Run `pnpm build`.");
  return {
    name: "heddle",
    version: `Heddle ${version}`,
    command: (job, args) => [
      ...HEDDLE,
      "run",
      join(BENCH, "jobs", `${job}.ts`),
      "--executors",
      "2",
      ...flags,
      "--",
      ...args,
    ],
  };
}

/** What spark-submit would open. Starting `java` directly spares Spark that script's extra JVM. */
const OPENED_PACKAGES =
  "java.lang java.lang.invoke java.lang.reflect java.io java.net java.nio java.util java.util.concurrent " +
  "java.util.concurrent.atomic jdk.internal.ref sun.nio.ch sun.nio.cs sun.security.action sun.util.calendar";

const TUNING = ["-Xms4g", "-XX:+UseParallelGC", "-Dspark.serializer=org.apache.spark.serializer.KryoSerializer"];

/** `properties` override those given here. */
export async function spark(
  session: Session,
  tuned: boolean,
  properties: Readonly<Record<string, string>> = {},
): Promise<Engine> {
  const { classPath, version } = await sparkInstallation(session);
  return {
    name: tuned ? "spark-tuned" : "spark",
    version,
    warm: tuned,
    env: { SPARK_LOCAL_IP: "127.0.0.1", SPARK_LOCAL_HOSTNAME: "localhost" },
    command: (job, args, scratch) => [
      "java",
      "-Xmx4g",
      ...(tuned ? TUNING : []),
      ...OPENED_PACKAGES.split(" ").map((name) => `--add-opens=java.base/${name}=ALL-UNNAMED`),
      "-Dio.netty.tryReflectionSetAccessible=true",
      "-XX:-UsePerfData", // Its file would go to /tmp, whatever java.io.tmpdir says.
      `-Djava.io.tmpdir=${scratch}`,
      `-Dlog4j2.configurationFile=${join(PEERS, "log4j2.properties")}`,
      "-Dspark.master=local[2]",
      "-Dspark.ui.enabled=false",
      "-Dspark.driver.bindAddress=127.0.0.1",
      ...Object.entries(properties).map(([name, value]) => `-D${name}=${value}`),
      ...["-cp", classPath, "SparkJobs", tuned ? "3" : "1", job, ...args],
    ],
  };
}

export async function duckdb(session: Session): Promise<Engine> {
  const interpreter = await python(session);
  const version = await firstLine(session, [interpreter, "-c", "import duckdb; print(duckdb.__version__)"]);
  return {
    name: "duckdb",
    version: `DuckDB ${version}`,
    command: (job, args) => [interpreter, join(PEERS, "duckdb_jobs.py"), job, ...args],
  };
}

/** Sets up the engines that the session asks for. */
export async function chosenEngines(session: Session): Promise<Engine[]> {
  const engines: Engine[] = [];
  if (session.engines.includes("heddle")) engines.push(await heddle(session));
  if (session.engines.includes("spark")) engines.push(await spark(session, false));
  if (session.engines.includes("spark-tuned")) engines.push(await spark(session, true));
  if (session.engines.includes("duckdb")) engines.push(await duckdb(session));
  return engines;
}
