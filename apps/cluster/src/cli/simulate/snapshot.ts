import { createClient } from "@heddle/client";
import type { Workload } from "@heddle/mock-scheduler";
import { printNotes } from "./inputs.js";
import { recordManager } from "./manager.js";
import { toWorkload } from "./recording.js";
import { recordYarn } from "./yarn.js";

export interface SnapshotFlags {
  readonly cluster?: string;
  readonly state?: string;
  readonly since?: number;
  readonly fromYarn?: string;
}

/** A job to a line, so that the file can be read and edited. */
function format({ jobs, ...rest }: Workload): string {
  const lines = jobs.map((job) => `    ${JSON.stringify(job)}`);
  return `${JSON.stringify(rest, undefined, 2).slice(0, -2)},\n  "jobs": [\n${lines.join(",\n")}\n  ]\n}`;
}

export async function snapshot({ cluster, state, since, fromYarn }: SnapshotFlags): Promise<void> {
  const workload = toWorkload(
    await (fromYarn === undefined
      ? recordManager(createClient({ cluster, state }), since)
      : recordYarn(fromYarn, since)),
  );
  printNotes(workload.notes ?? []);
  console.log(format(workload));
}
