import { NO_RESOURCE } from "@heddle/resources";
import type { Application, Outcome } from "@heddle/scheduler";
import type { Cluster } from "../cluster.js";
import type { ContainerExit } from "../history.js";
import type { StoredApplication } from "../state/records.js";

const RELEASED: ContainerExit = { reason: "released", message: "" };
const VANISHED: ContainerExit = { reason: "node-lost", message: "it was gone when the manager had restarted" };

/** Gives the scheduler the stored applications that had not ended, and the history all of them. */
export function restoreApplications(cluster: Cluster, records: readonly StoredApplication[]): void {
  const { history } = cluster;
  // Those that had started go first, so that they keep their places under the limits on running applications.
  const waited = ({ launchedAt }: StoredApplication) => Number(launchedAt === undefined);
  const applications = new Map(
    records
      .toSorted((a, b) => waited(a) - waited(b))
      .map((record) => [record, record.outcome ? ended(record, record.outcome) : resubmit(cluster, record)]),
  );
  const restored = records.flatMap((record) => {
    const { type, tags, managed, label, onLate, ownsReservation, master, failures, attempts, spent } = record;
    const particulars = { type, tags, managed, label, onLate, ownsReservation, master, failures, attempts, spent };
    const application = applications.get(record);
    return application ? { record, entry: history.addApplication(application, particulars, record.containers) } : [];
  });
  const endOf = ({ entry }: (typeof restored)[number]) => entry.application.finishedAt ?? 0;
  for (const { record, entry } of restored.sort((a, b) => endOf(a) - endOf(b))) {
    if (entry.application.finishedAt === undefined) {
      if (!entry.managed) cluster.drivers.startLease(record.id);
      continue;
    }
    for (const { container } of entry.live.values()) history.endContainer(container, RELEASED);
    cluster.retire(entry, record.retired);
  }
}

/** Call once the workers have had their chance to report the containers that still run. */
export function resumeApplications({ history, masters }: Cluster): void {
  for (const entry of [...history.applications.values()]) {
    const held = new Set([...entry.application.containers.values()].map(({ id }) => id));
    for (const { container } of [...entry.live.values()]) {
      if (held.has(container.id)) continue;
      history.endContainer(container, VANISHED);
      masters.exited(entry, container.id, VANISHED);
    }
    masters.request(entry);
  }
}

function resubmit(cluster: Cluster, record: StoredApplication): Application {
  const { id, name, user, queue, priority, label, reservationId, onLate, submittedAt, launchedAt } = record;
  const submission = { name, user, queue, priority, label, reservationId, onLate };
  const { application } = cluster.admit(id, { ...submission, recovered: { submittedAt, launchedAt } });
  cluster.send({ type: "attempt-started", applicationId: id, attempt: record.attempts.at(-1)?.number ?? 1 });
  if (reservationId && record.ownsReservation && launchedAt === undefined) {
    cluster.send({ type: "reservation-expected", reservationId });
  }
  return application;
}

function ended(record: StoredApplication, outcome: Outcome): Application {
  const { id, name, user, queue, reservationId, priority, submittedAt, launchedAt, finishedAt } = record;
  return {
    ...{ id, name, user, queue, reservationId, priority, outcome, submittedAt, launchedAt, finishedAt },
    state: outcome.status === "SUCCEEDED" ? "FINISHED" : outcome.status,
    pending: new Map(),
    reservations: 0,
    containers: new Map(),
    allocated: NO_RESOURCE,
  };
}
