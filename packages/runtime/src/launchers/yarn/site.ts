import { HeddleError, hasCode, messageOf } from "@heddle/base";
import { type CallOptions, Configuration, hadoopUser, ONCE } from "@heddle/hadoop";
import { ResourceManager } from "@heddle/hadoop/yarn";
import { invalidOption } from "../../schema.js";

/** Longer than a failover usually takes. A job that has begun waits for as long as Hadoop's own clients do. */
const FIRST_CONTACT_MS = 15_000;

/** For a question that is asked beside the job, and keeps no process alive. */
export const ASIDE: CallOptions = { ...ONCE, ref: false };

/** A client of the cluster that the environment names. */
export function findYarn(): ResourceManager {
  const configuration = Configuration.load();
  if (configuration.files.some((file) => file.endsWith("yarn-site.xml")))
    return new ResourceManager(configuration, hadoopUser());
  const { HADOOP_CONF_DIR: folder } = process.env;
  const lack = folder ? `${folder} has no yarn-site.xml` : "HADOOP_CONF_DIR is not set";
  throw invalidOption(
    `YARN cannot be found: ${lack}. Set HADOOP_CONF_DIR to the folder of your cluster's yarn-site.xml.`,
  );
}

/** For the first call, which may be going to a wrong address. */
export function firstContact({ configuration }: ResourceManager): CallOptions {
  const configured = configuration.number("yarn.resourcemanager.connect.max-wait.ms", -1);
  const withinMs = configured < 0 ? FIRST_CONTACT_MS : Math.min(configured, FIRST_CONTACT_MS);
  return { patience: { firstMs: 100, longestMs: 1000, withinMs } };
}

export const refusal = (message: string, cause?: unknown): HeddleError =>
  new HeddleError("ENGINE_REFUSED", message, { cause });

/** Gives Hadoop's errors the codes that those of other engines have. */
export function asEngines(cause: unknown): Error {
  if (hasCode(cause, "HADOOP_REFUSED")) return refusal(messageOf(cause), cause);
  if (!hasCode(cause, "HADOOP_UNAVAILABLE")) return cause instanceof Error ? cause : new Error(String(cause));
  const remedy = "Check that it runs, and that the files in HADOOP_CONF_DIR are this cluster's.";
  return new HeddleError("ENGINE_UNAVAILABLE", `${messageOf(cause)} ${remedy}`, { cause });
}
