import { oneLine } from "@heddle/base";
import { type CapacityConfig, formatConfig, parseConfig } from "@heddle/capacity-config";
import { loadOrRefuse, printAside } from "./diagnostics.js";
import type { ConvertFlags } from "./flags.js";
import { formByName, writeOutput } from "./output.js";

/** Converts, and says which queues could not stay reservable. */
export async function converted(config: CapacityConfig, form: "xml" | "yaml"): Promise<string> {
  const text = await formatConfig(config, form);
  if (form === "yaml" || config.dialect === "hadoop") return text;
  const { queues } = await parseConfig(text);
  const plain = [...config.queues.values()].filter((queue) => {
    const after = queues.get(queue.path);
    return queue.kind === "leaf" && queue.plan && after?.kind === "leaf" && !after.plan;
  });
  if (plain.length > 0) {
    const names =
      plain
        .slice(0, 5)
        .map(({ path }) => path)
        .join(", ") + (plain.length > 5 ? ` and ${plain.length - 5} more` : "");
    console.error(
      oneLine(
        `Not reservable in XML: ${names}. Hadoop needs a plain percentage for that, no ordering, and no mapping to the queue.`,
      ),
    );
  }
  return text;
}

export async function convert(file: string, flags: ConvertFlags): Promise<void> {
  const config = await loadOrRefuse(file, flags);
  if (!config) return;
  const text = await converted(
    config,
    flags.to ?? formByName(flags.output) ?? (config.dialect === "heddle" ? "xml" : "yaml"),
  );
  if (flags.output === undefined) process.stdout.write(text);
  else await writeOutput(flags.output, text, flags.force);
  printAside(config.warnings);
}
