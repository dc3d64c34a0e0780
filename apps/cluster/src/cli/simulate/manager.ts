// Records what a Heddle manager remembers.
import type { ApplicationReport, Client, ContainerReport, RecordingReport } from "@heddle/client";
import type { WorkloadStage } from "@heddle/mock-scheduler";
import { formatResource } from "@heddle/resources";
import { recentApplications } from "../history/recent.js";
import { type RecordedApplication, type Recording, rounded } from "./recording.js";

/** Each takes a request, and a month's history may have very many. */
const RECORDED = 1000;

type Trace = NonNullable<RecordingReport["trace"]>;

/** Leaves out the fields that say nothing, so that the file can be read. */
const lean = <Fields extends object>(fields: Fields): Partial<Fields> =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value)) as Partial<Fields>;

function stageOf({ repeat, groups }: Trace["stages"][number]): WorkloadStage {
  const stage = groups.map(({ count, duration, delay, ...rest }) => ({
    count,
    duration: rounded(duration),
    ...lean({ delay: rounded(delay), ...rest }),
  }));
  return repeat > 1 ? { repeat, stage } : stage;
}

function tracedWork(
  { executors: { resources, startup, laterStartup, ...rest }, stages, worked }: Trace,
  seconds: number,
) {
  const executors = {
    resources: formatResource(resources),
    ...lean({ startup: rounded(startup), laterStartup: rounded(laterStartup), ...rest }),
  };
  return { executors, stages: stages.map(stageOf), linger: rounded(seconds - worked) };
}

/** A container that was taken away was asked for again, and only its replacement is part of the job's work. */
const didWork = ({ role, exitReason, startedTime }: ContainerReport) =>
  role !== "master" && startedTime > 0 && (exitReason ?? "released") === "released";

function containerStages(containers: readonly ContainerReport[], { startedTime, elapsedTime }: ApplicationReport) {
  const stage = containers.filter(didWork).map((container) => ({
    resources: formatResource({ "memory-mb": container.allocatedMB, vcores: container.allocatedVCores }),
    duration: rounded(((container.finishedTime || startedTime + elapsedTime) - container.startedTime) / 1000),
  }));
  return stage.length > 0 ? [stage] : [];
}

async function recordApplication(client: Client, report: ApplicationReport): Promise<RecordedApplication> {
  const { id, name, queue, user, priority, startedTime, finishedTime, elapsedTime } = report;
  const { master, slot, trace } = await client.recording(id);
  const seconds = master?.duration ?? elapsedTime / 1000;
  const isTraced = trace && (trace.stages.length > 0 || master);
  const stages = isTraced ? [] : containerStages(await client.containers(id), report);
  const isCommand = master && !trace && stages.length === 0;
  const work = isTraced
    ? tracedWork(trace, seconds)
    : isCommand
      ? { command: true, stages, linger: rounded(seconds) }
      : { stages };
  const size = trace?.executors.resources ?? master?.resources;
  const { containers = 0, ...times } = slot ?? {};
  return {
    name,
    queue,
    user,
    priority,
    label: report.appNodeLabelExpression || undefined,
    startedTime,
    finishedTime,
    ...(slot &&
      size &&
      containers > 0 && { slot: { ...(times as typeof slot), count: containers, resources: formatResource(size) } }),
    ...(master && { master: formatResource(master.resources), rerun: master.rerun }),
    ...work,
    actual: {
      wait: rounded(
        (master?.waited ?? 0) + (trace?.waited ?? Math.max(0, master ? 0 : report.launchTime - startedTime) / 1000),
      ),
      turnaround: rounded(elapsedTime / 1000),
      preempted: report.numNonAMContainerPreempted + report.numAMContainerPreempted,
    },
  };
}

export async function recordManager(client: Client, since: number | undefined): Promise<Recording> {
  const [nodes, { applications: reports }] = await Promise.all([
    client.nodes({ states: ["RUNNING"] }),
    since === undefined
      ? recentApplications(client, {}, RECORDED)
      : client.applications({ startedTimeBegin: since }).then((all) => ({ applications: all })),
  ]);
  const applications: RecordedApplication[] = [];
  for (const report of reports) applications.push(await recordApplication(client, report));
  const untraced = applications.filter(({ executors, stages }) => !executors && stages.length > 0).length;
  const note = `Applications with no record of their tasks, whose executors are replayed for as long as they ran: ${untraced}.`;
  return {
    nodes: nodes.map(({ totalResource: { memory, vCores, resourceInformations }, nodeLabels }) => ({
      resources: {
        ...Object.fromEntries(
          resourceInformations.resourceInformation.flatMap(({ name, value }) => (value > 0 ? [[name, value]] : [])),
        ),
        "memory-mb": memory,
        vcores: vCores,
      },
      label: nodeLabels?.[0],
    })),
    applications,
    notes: untraced > 0 ? [note] : [],
  };
}
