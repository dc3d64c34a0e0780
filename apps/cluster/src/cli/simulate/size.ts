import { counted } from "@heddle/base";
import type { Sizing } from "@heddle/mock-scheduler";
import { size as search } from "@heddle/mock-scheduler/internal";
import { formatResource } from "@heddle/resources";
import { readQueues } from "../queues/file.js";
import { sizeCurves, timelines } from "./charts.js";
import { delayTable, endingOf, queueTable } from "./figures.js";
import { workloadFrom } from "./inputs.js";
import { asText, type Block, writePage } from "./report.js";
import { checkOutput, describeEffort, describeJitter, goalTable, onExecutors, type SearchFlags } from "./searching.js";

export interface SizeFlags extends SearchFlags {
  readonly config?: string;
}

function verdictOf({ nodes, current, cluster, ranOut }: Sizing, count: number): string {
  const kinds = cluster.map(({ count, resources, label }) => {
    return `${count} of ${typeof resources === "string" ? resources : formatResource(resources)}${label ? ` with the label ${label}` : ""}`;
  });
  return nodes === null
    ? `No number of nodes was found that meets the goals. The table shows the nearest miss, with ${counted(count, "node")}. The workload has ${current}.`
    : `The fewest nodes${ranOut ? " found in the time" : ""}${kinds.length > 1 ? ", in the workload's own mix," : ""} that meet the goals: ${nodes} (${kinds.join(", ")}). The workload has ${current}.`;
}

function marginOf({ jitter, nodes, sturdyNodes }: Sizing): string[] {
  if (!jitter) return [];
  return [
    describeJitter(jitter) +
      (sturdyNodes && sturdyNodes !== nodes ? ` With ${sturdyNodes} nodes they hold on all.` : ""),
  ];
}

export async function size(file: string, flags: SizeFlags): Promise<void> {
  await checkOutput("--html", flags.html, [file, flags.site, flags.config]);
  const config = flags.config === undefined ? undefined : await readQueues(flags.config, flags.site);
  const workload = await workloadFrom(file, flags, config);
  const { notes = [] } = workload;
  const sizing = await onExecutors(flags, (options, runner) => search(workload, config, options, runner));

  const count = sizing.cluster.reduce((total, each) => total + each.count, 0);
  const after = { ...sizing.after, name: counted(count, "node"), accuracy: undefined };
  const runs =
    count === sizing.current ? [after] : [{ ...sizing.before, name: counted(sizing.current, "node") }, after];
  const blocks: Block[] = [
    verdictOf(sizing, count),
    goalTable(sizing.goals),
    sizeCurves(sizing),
    ...marginOf(sizing),
    ...(sizing.met ? [] : delayTable([after], 5)),
    ...(after.problems.length > 0 ? [endingOf(after)] : []),
    describeEffort(sizing),
  ];
  if (flags.html !== undefined)
    await writePage(flags.html, `Nodes for ${file}`, [
      ...blocks,
      ...notes,
      { heading: "The replays" },
      queueTable(runs),
      ...timelines(runs),
    ]);
  console.log(flags.json ? JSON.stringify({ ...sizing, notes }) : asText(blocks));
  if (!sizing.met) process.exitCode = 1;
}
