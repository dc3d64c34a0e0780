import type { Client } from "@heddle/client";
import type { Command } from "commander";
import { clusterCommand, type Result } from "../flags/cluster-command.js";

async function show(client: Client): Promise<Result> {
  const [root, { queueTree }] = await Promise.all([client.queues(), import("../queues/tree.js")]);
  return { json: root, text: queueTree(root) };
}

async function apply(client: Client, file: string, site: string | undefined): Promise<Result> {
  const [{ formatConfig }, { readQueues }, { queueTree }] = await Promise.all([
    import("@heddle/capacity-config"),
    import("../queues/file.js"),
    import("../queues/tree.js"),
  ]);
  // Includes and variables are expanded here, because the manager reads no file for a caller.
  const config = await readQueues(file, site);
  const root = await client.applyQueues(await formatConfig(config, config.dialect === "heddle" ? "yaml" : "xml"));
  return { json: root, text: `Applied.\n\n${queueTree(root)}` };
}

export function register(program: Command): void {
  const queues = clusterCommand(program, "queues", "show the queues, with their use against their guarantee", show);
  const command: Command = clusterCommand(
    queues,
    "apply <file>",
    "check a queue file and, if the running manager can take it, replace its queues",
    (client, file) => apply(client, file, command.opts<{ site?: string }>().site),
  ).option("--site <file>", "a yarn-site.xml to layer it over");
}
