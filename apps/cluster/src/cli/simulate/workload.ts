import { writeFile } from "node:fs/promises";
import { plainText, table } from "@heddle/base";
import type { CapacityConfig } from "@heddle/capacity-config";
import {
  generateWorkload,
  loadWorkload,
  simulateWorkload,
  type Workload,
  type WorkloadNodes,
} from "@heddle/mock-scheduler";
import { readQueues } from "../queues/file.js";
import { COLUMNS, describeProblem, type Run, rowsOf, summaryOf } from "./figures.js";
import { page } from "./page.js";

export interface WorkloadFlags {
  readonly config?: readonly string[];
  readonly site?: string;
  readonly nodes?: number;
  readonly nodeResources?: string;
  readonly seed?: number;
  readonly hours?: number;
  readonly load?: number;
  readonly html?: string;
  readonly json?: boolean;
}

/** Either flag alone keeps the other half of what the workload has. */
function resized(
  nodes: readonly WorkloadNodes[],
  { nodes: count, nodeResources }: WorkloadFlags,
): readonly WorkloadNodes[] {
  const sized = nodes.map((group) => ({ ...group, resources: nodeResources ?? group.resources }));
  return count === undefined ? sized : sized.slice(0, 1).map((group) => ({ ...group, count }));
}

async function workloadFrom(
  file: string | undefined,
  flags: WorkloadFlags,
  config: CapacityConfig | undefined,
): Promise<Workload> {
  const given = resized([{ count: 20, resources: "memory=32Gi,vcores=16" }], flags);
  if (file === undefined) {
    const leaves = config && [...config.queues.values()].filter(({ kind }) => kind === "leaf").map(({ path }) => path);
    return generateWorkload({
      seed: flags.seed ?? 0,
      nodes: given,
      queues: leaves,
      hours: flags.hours,
      load: flags.load,
    });
  }
  const loaded = await loadWorkload(
    file,
    flags.nodes !== undefined && flags.nodeResources !== undefined ? given : undefined,
  );
  return { ...loaded, nodes: resized(loaded.nodes, flags) };
}

function report(runs: readonly Run[]): string {
  const { QUEUE, CONFIG, ...figures } = COLUMNS;
  const columns = runs.length > 1 ? { QUEUE, CONFIG, ...figures } : { QUEUE, ...figures };
  const endings = runs.flatMap((run) => [
    summaryOf(run),
    ...run.problems.map((problem) => `  ${describeProblem(problem)}`),
  ]);
  return `${table(rowsOf(runs), columns)}\n\n${plainText(endings.join("\n"))}`;
}

export async function workload(file: string | undefined, flags: WorkloadFlags): Promise<void> {
  const configs: { name: string | null; config?: CapacityConfig }[] = [];
  for (const name of flags.config ?? []) configs.push({ name, config: await readQueues(name, flags.site) });
  if (configs.length === 0) configs.push({ name: null });
  const work = await workloadFrom(file, flags, configs[0]?.config);
  const notes = work.notes ?? [];
  for (const note of notes) console.error(`heddle: note: ${plainText(note)}`);

  const runs = configs.map(({ name, config }) => ({ config: name, ...simulateWorkload(work, config) }));
  if (flags.html !== undefined) await writeFile(flags.html, page(file ?? `Seed ${flags.seed}`, runs, notes));
  console.log(flags.json ? JSON.stringify({ notes, runs }) : report(runs));
}
