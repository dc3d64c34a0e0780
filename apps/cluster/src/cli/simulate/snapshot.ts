import { plainText } from "@heddle/base";
import { type Client, type ContainerReport, createClient } from "@heddle/client";
import type { Workload, WorkloadJob } from "@heddle/mock-scheduler";
import { recentApplications } from "../history/recent.js";
import { type Recording, toWorkload } from "./recording.js";
import { recordYarn } from "./yarn.js";

export interface SnapshotFlags {
  readonly cluster?: string;
  readonly state?: string;
  readonly since?: number;
  readonly fromYarn?: string;
}

/** Each takes a request, and a month's history may have very many. */
const RECORDED = 1000;

/** A container that was taken away was asked for again, and only its replacement is part of the job's work. */
const didWork = ({ exitReason, startedTime }: ContainerReport) =>
  startedTime > 0 && (exitReason ?? "released") === "released";

async function recordHeddle(client: Client, since: number | undefined): Promise<Recording> {
  const [nodes, { applications }] = await Promise.all([
    client.nodes({ states: ["RUNNING"] }),
    since === undefined
      ? recentApplications(client, {}, RECORDED)
      : client.applications({ startedTimeBegin: since }).then((all) => ({ applications: all })),
  ]);
  const recorded: Recording["applications"][number][] = [];
  for (const application of applications) {
    const stage = (await client.containers(application.id)).filter(didWork).map((container) => ({
      resources: { "memory-mb": container.allocatedMB, vcores: container.allocatedVCores },
      duration:
        Math.max(
          0,
          (container.finishedTime || application.startedTime + application.elapsedTime) - container.startedTime,
        ) / 1000,
    }));
    const stages: WorkloadJob["stages"] = stage.length > 0 ? [stage] : [];
    recorded.push({ ...application, stages });
  }
  return {
    nodes: nodes.map(({ totalResource, nodeLabels }) => ({
      memory: totalResource.memory,
      vcores: totalResource.vCores,
      label: nodeLabels?.[0],
    })),
    applications: recorded,
    note: "Each executor is replayed for as long as it ran, and all of a job's are asked for at its start. Labels and reservations of jobs are not recorded.",
  };
}

/** A job to a line, so that the file can be read and edited. */
function format({ jobs, ...rest }: Workload): string {
  const lines = jobs.map((job) => `    ${JSON.stringify(job)}`);
  return `${JSON.stringify(rest, undefined, 2).slice(0, -2)},\n  "jobs": [\n${lines.join(",\n")}\n  ]\n}`;
}

export async function snapshot({ cluster, state, since, fromYarn }: SnapshotFlags): Promise<void> {
  const workload = toWorkload(
    await (fromYarn === undefined ? recordHeddle(createClient({ cluster, state }), since) : recordYarn(fromYarn)),
  );
  for (const note of workload.notes ?? []) console.error(`heddle: note: ${plainText(note)}`);
  console.log(format(workload));
}
