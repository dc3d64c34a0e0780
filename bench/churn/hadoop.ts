import { join } from "node:path";
import { startJava } from "../../interop/hadoop/java.js";
import { PEERS } from "../harness/setup.js";
import type { Churner } from "./shape.js";

/** They come after the flags with which tests start a JVM quickly, and undo those. */
const FLAGS = [
  "-XX:TieredStopAtLevel=4",
  "-XX:-UseSerialGC",
  "-XX:+UseParallelGC",
  "-Xms4g",
  "-Xmx4g",
  "-XX:+AlwaysPreTouch",
  "-XX:+UseTransparentHugePages",
  "-XX:-UsePerfData",
  "-Dorg.slf4j.simpleLogger.defaultLogLevel=off",
];

/** Drives Hadoop's CapacityScheduler in one JVM, which lasts until `stop`. */
export function hadoopChurner(): Churner {
  const java = startJava(join(PEERS, "CapacityChurn"), [], "lib", FLAGS);
  const call = async (request: object) => {
    java.send(JSON.stringify(request));
    return JSON.parse(await java.nextLine());
  };
  return {
    fill: (fill) => call({ fill }),
    churn: (churn) => call({ churn }),
    audit: () => call({}),
    stop: java.stop,
  };
}
