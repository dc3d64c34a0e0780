import type { Workload, WorkloadJob, WorkloadNodes } from "@heddle/mock-scheduler";
import { formatResource } from "@heddle/resources";

/** What a cluster has said of itself. */
export interface Recording {
  readonly nodes: readonly { readonly memory: number; readonly vcores: number; readonly label?: string | undefined }[];
  readonly applications: readonly (Pick<WorkloadJob, "name" | "queue" | "user" | "priority" | "label" | "stages"> & {
    /** In epoch milliseconds, as is `finishedTime`, which is 0 for one that still runs. */
    readonly startedTime: number;
    readonly finishedTime: number;
  })[];
  /** How faithful a replay will be. */
  readonly note: string;
}

export function toWorkload({ nodes, applications, note }: Recording): Workload {
  const groups = new Map<string, WorkloadNodes>();
  for (const { memory, vcores, label } of nodes) {
    const resources = formatResource({ "memory-mb": memory, vcores });
    const key = `${resources} ${label}`;
    groups.set(key, { count: (groups.get(key)?.count ?? 0) + 1, resources, label });
  }
  const ran = applications.filter(({ stages }) => stages.length > 0).sort((a, b) => a.startedTime - b.startedTime);
  const [idle, running] = [
    applications.length - ran.length,
    ran.filter(({ finishedTime }) => finishedTime === 0).length,
  ];
  const notes = [note];
  if (idle > 0) notes.push(`Applications left out because they have run nothing: ${idle}.`);
  if (running > 0) notes.push(`Applications still running, which are recorded as far as they have got: ${running}.`);
  const origin = ran[0]?.startedTime ?? 0;
  const jobs = ran.map(({ name, queue, user, priority, label, startedTime, stages }) => ({
    name,
    queue,
    user,
    priority,
    label,
    submit: (startedTime - origin) / 1000,
    stages,
  }));
  return { version: 1, notes, nodes: [...groups.values()], jobs };
}
