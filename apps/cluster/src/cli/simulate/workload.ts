import type { CapacityConfig } from "@heddle/capacity-config";
import { simulateWorkload } from "@heddle/mock-scheduler";
import { readQueues } from "../queues/file.js";
import { againstActual, timelines } from "./charts.js";
import { delayTable, endingOf, jobTable, queueTable, userTable } from "./figures.js";
import { type InputFlags, workloadFrom } from "./inputs.js";
import { asText, writePage } from "./report.js";

export interface WorkloadFlags extends InputFlags {
  readonly config?: readonly string[];
  readonly top: number;
}

export async function workload(file: string | undefined, flags: WorkloadFlags): Promise<void> {
  const configs: { name: string | null; config?: CapacityConfig }[] = [];
  for (const name of flags.config ?? []) configs.push({ name, config: await readQueues(name, flags.site) });
  if (configs.length === 0) configs.push({ name: null });
  const work = await workloadFrom(file, flags, configs[0]?.config);
  const { notes = [] } = work;

  const results = configs.map(({ name, config }) => ({ config: name, ...simulateWorkload(work, config) }));
  const runs = results.map((result) => ({ ...result, name: result.config ?? "One queue" }));
  const blocks = [
    queueTable(runs),
    ...timelines(runs),
    ...againstActual(runs),
    ...[delayTable, userTable, jobTable].flatMap((table) => table(runs, flags.top)),
    runs.map(endingOf).join("\n"),
    ...(runs[0]?.accuracy
      ? ["Under the queues and nodes that were in force, that error is the replay's. Under others, it is their effect."]
      : []),
  ];
  if (flags.html !== undefined)
    await writePage(flags.html, `${file ?? `Seed ${flags.seed}`}, simulated`, [...notes, ...blocks]);
  console.log(flags.json ? JSON.stringify({ notes, runs: results }) : asText(blocks));
}
