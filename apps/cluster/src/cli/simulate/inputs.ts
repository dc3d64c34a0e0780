import { plainText } from "@heddle/base";
import { type CapacityConfig, capacityWarnings, type Diagnostic } from "@heddle/capacity-config";
import { generateWorkload, loadWorkload, type Workload, type WorkloadNodes } from "@heddle/mock-scheduler";
import { clusterOf, withCount } from "@heddle/mock-scheduler/internal";

export interface InputFlags {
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
  { nodes: count, nodeResources }: InputFlags,
): readonly WorkloadNodes[] {
  const sized = nodes.map((group) => ({ ...group, resources: nodeResources ?? group.resources }));
  return count === undefined ? sized : withCount(sized, count);
}

export const warningsOf = (config: CapacityConfig, { nodes }: Workload): Diagnostic[] => [
  ...config.warnings,
  ...capacityWarnings(config, clusterOf(nodes)),
];

/** The workload that a command's flags describe. Its notes go to standard error. */
export async function workloadFrom(
  file: string | undefined,
  flags: InputFlags,
  config: CapacityConfig | undefined,
): Promise<Workload> {
  const given = resized([{ count: 20, resources: "memory=32Gi,vcores=16" }], flags);
  if (file === undefined) {
    const queues = config && [...config.queues.values()].filter(({ kind }) => kind === "leaf").map(({ path }) => path);
    return generateWorkload({ seed: flags.seed ?? 0, nodes: given, queues, hours: flags.hours, load: flags.load });
  }
  const loaded = await loadWorkload(
    file,
    flags.nodes !== undefined && flags.nodeResources !== undefined ? given : undefined,
  );
  const isMerged = !config && new Set(loaded.jobs.map(({ queue }) => queue)).size > 1;
  const notes = [
    ...(loaded.notes ?? []),
    ...(isMerged ? ["Without --config, one queue takes the jobs of all queues."] : []),
  ];
  const early = loaded.jobs.filter(({ submit = 0, deadline = Infinity }) => deadline < submit).length;
  if (early > 0)
    notes.push(
      `Jobs whose deadline is before their submission: ${early}. A deadline counts from the workload's start.`,
    );
  const workload = { ...loaded, notes, nodes: resized(loaded.nodes, flags) };
  const shut =
    config?.dialect === "hadoop" ? warningsOf(config, workload).filter(({ code }) => code === "NO_APPLICATIONS") : [];
  notes.push(...shut.map(({ message }) => `On YARN, ${message} Heddle takes them, and so does this replay.`));
  printNotes(notes);
  return workload;
}

export function printNotes(notes: readonly string[]): void {
  for (const note of notes) console.error(`heddle: note: ${plainText(note)}`);
}
