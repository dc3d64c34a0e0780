import { writeXml } from "./files/write-xml.js";
import { resolveTarget } from "./placement/targets.js";
import { PREFIX } from "./property.js";
import type { CapacityConfig } from "./queues/config.js";
import { hasPlainPercentages } from "./queues/plan.js";

/**
 * Writes a configuration as a capacity-scheduler.xml or in the YAML form, with variables and includes expanded.
 * A leaf of the YAML form stays reservable in XML only if Hadoop then keeps its capacity, its ordering and its mappings.
 */
export async function formatConfig(config: CapacityConfig, form: "xml" | "yaml"): Promise<string> {
  if (form === "yaml") return (await import("./yaml/write.js")).writeYaml(config);
  const properties = [...config.properties.values()];
  if (config.dialect === "hadoop") return writeXml(properties);
  // The YAML form has to spell out what Hadoop has off by default. Copied to a site file, that could switch it off.
  const { TOP_FIELDS } = await import("./yaml/fields.js");
  const unneeded = [...TOP_FIELDS.values()].filter(
    ({ key, defaults }) => defaults && config.properties.get(key)?.value === defaults.hadoop,
  );
  const omitted = new Set([...unneeded.map(({ key }) => key), ...plansBeyondHadoop(config)]);
  return writeXml(properties.filter(({ name }) => !omitted.has(name)));
}

function plansBeyondHadoop({ queues, mappings, legacyMode, properties }: CapacityConfig): string[] {
  const targets = new Set(
    mappings.rules.flatMap(({ action }) => {
      const found = action.type === "place" && resolveTarget(queues, action.target);
      return found && "queue" in found ? [found.queue] : [];
    }),
  );
  return [...queues.values()]
    .filter(
      (queue) =>
        queue.kind === "leaf" &&
        queue.plan &&
        (targets.has(queue.path) ||
          properties.has(`${PREFIX}${queue.path}.ordering-policy`) ||
          !(legacyMode || hasPlainPercentages(queue))),
    )
    .map(({ path }) => `${PREFIX}${path}.reservable`);
}
