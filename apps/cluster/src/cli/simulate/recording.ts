import type { Workload, WorkloadJob, WorkloadNodes, WorkloadReservation } from "@heddle/mock-scheduler";
import { formatResource, type Resource } from "@heddle/resources";

/** Its times are epoch milliseconds, and `finishedTime` is 0 while it runs. */
export interface RecordedApplication extends Omit<WorkloadJob, "submit" | "deadline" | "reservation"> {
  readonly startedTime: number;
  readonly finishedTime: number;
  readonly slot?: Required<Pick<WorkloadReservation, "count" | "resources">> &
    Readonly<{ reservationId: string } & Record<"start" | "end" | "deadline", number>>;
}

/** What a cluster has said of itself. */
export interface Recording {
  readonly nodes: readonly { readonly resources: Resource; readonly label?: string | undefined }[];
  readonly applications: readonly RecordedApplication[];
  /** How faithful a replay will be. */
  readonly notes: readonly string[];
}

/** When a reservation was booked is not known. This is soon enough for its room to be cleared. */
const BOOKED_AHEAD_MS = 60_000;

/** To the millisecond. */
export const rounded = (seconds: number): number => Math.max(0, Math.round(1000 * seconds) / 1000);

export function toWorkload({ nodes, applications, notes: given }: Recording): Workload {
  const groups = new Map<string, WorkloadNodes>();
  for (const node of nodes) {
    const resources = formatResource(node.resources);
    const key = `${resources} ${node.label}`;
    groups.set(key, { count: (groups.get(key)?.count ?? 0) + 1, resources, label: node.label });
  }
  const ran = applications
    .filter(({ stages, master }) => stages.length > 0 || master)
    .sort((a, b) => a.startedTime - b.startedTime);
  const [idle, running] = [
    applications.length - ran.length,
    ran.filter(({ finishedTime }) => finishedTime === 0).length,
  ];
  const notes = [...given];
  if (idle > 0) notes.push(`Applications left out because they have run nothing: ${idle}.`);
  if (running > 0) notes.push(`Applications still running, which are recorded as far as they have got: ${running}.`);

  const origin = ran.reduce(
    (least, { startedTime, slot }) => Math.min(least, startedTime, slot?.start ?? least),
    Infinity,
  );
  const since = (time: number) => rounded((time - origin) / 1000);
  const reservations = new Map<string, WorkloadReservation>();
  /** For each queue, when its latest slot was to end, and when that slot's job did. */
  const latest = new Map<string | undefined, { end: number; finishedTime: number }>();
  const jobs = ran.map(({ name, queue, user, startedTime, finishedTime, slot, actual, ...work }): WorkloadJob => {
    const job = {
      name,
      queue,
      user,
      submit: since(startedTime),
      ...work,
      actual: finishedTime > 0 ? actual : undefined,
    };
    if (!slot || slot.end <= slot.start) return job;
    const { reservationId, start, end, deadline, ...size } = slot;
    const key = `${reservationId} until ${since(deadline)}`;
    // A plan counts in whole seconds.
    const arrival = Math.floor(since(start));
    const duration = Math.max(1, Math.floor(since(end)) - arrival);
    // Room that an earlier job's slot held can be booked only once that job has ended.
    const earlier = latest.get(queue);
    const bookedAt = Math.max(
      start - BOOKED_AHEAD_MS,
      earlier && earlier.end > start ? earlier.finishedTime + 1000 : 0,
    );
    const window = { submit: Math.min(since(bookedAt), job.submit, arrival), arrival, deadline: arrival + duration };
    if (!reservations.has(key)) reservations.set(key, { name: key, queue, user, ...size, ...window, duration });
    latest.set(queue, { end, finishedTime });
    return { ...job, reservation: key, deadline: since(deadline) };
  });
  return {
    version: 2,
    notes,
    nodes: [...groups.values()],
    ...(reservations.size > 0 && { reservations: [...reservations.values()] }),
    jobs,
  };
}
