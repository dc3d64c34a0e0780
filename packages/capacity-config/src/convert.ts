import { writeXml } from "./files/write-xml.js";
import type { CapacityConfig } from "./queues/config.js";

/** Writes a configuration as a capacity-scheduler.xml or in the YAML form, with variables and includes expanded. */
export async function formatConfig(config: CapacityConfig, form: "xml" | "yaml"): Promise<string> {
  return form === "xml" ? writeXml(config) : (await import("./yaml/write.js")).writeYaml(config);
}
