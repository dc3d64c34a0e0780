import { HeddleError } from "@heddle/base";
import type { Resource } from "@heddle/resources";
import { applicationId, parseApplicationId, type Refusal } from "@heddle/scheduler";
import type { Cluster } from "../cluster.js";
import type { MasterSpec } from "../history.js";
import { log } from "../log.js";
import type { Archives } from "../state/archives.js";

export interface Submission {
  readonly name: string;
  readonly user: string;
  readonly groups: readonly string[];
  readonly queue: string;
  readonly priority?: number | undefined;
  readonly label?: string | undefined;
  readonly reservationId?: string | undefined;
  readonly onLate?: "continue" | "kill" | undefined;
  readonly type?: string | undefined;
  readonly tags?: readonly string[] | undefined;
}

export interface CommandSubmission extends Submission {
  /** From `newApplicationId`. By default, a new one. */
  readonly id?: string | undefined;
  readonly master: Omit<MasterSpec, "hasArchive">;
  /** The code of a detached job. */
  readonly archive?: Uint8Array | undefined;
  /** The reservation was made for this application, and is released as it ends. */
  readonly ownsReservation?: boolean | undefined;
}

/** An application that the scheduler has refused is kept too, as FAILED. */
export interface Receipt {
  readonly id: string;
  readonly refusal?: Refusal | undefined;
}

export const nextApplicationId = (cluster: Cluster): string =>
  applicationId(cluster.id, cluster.count("applicationIds"));

/** Takes an application whose driver runs outside the cluster, and will ask for executors of `resource`. */
export async function submitDriven(cluster: Cluster, submission: Submission, resource: Resource): Promise<Receipt> {
  const { id, refusal } = await accept(cluster, nextApplicationId(cluster), submission, resource, {});
  if (cluster.scheduler.applications.has(id)) cluster.drivers.startLease(id);
  return { id, refusal };
}

/** Takes an application whose master is a container. The same id again changes nothing, so that it is safe to retry. */
export async function submitCommand(
  cluster: Cluster,
  archives: Archives,
  submission: CommandSubmission,
): Promise<Receipt> {
  const { archive, ownsReservation } = submission;
  const id = submission.id === undefined ? nextApplicationId(cluster) : issuedId(cluster, submission.id);
  if (archive) await archives.write(id, archive);
  await cluster.nodes.settled;
  const earlier = cluster.history.applications.get(id);
  if (earlier && earlier.application.user !== submission.user) {
    throw new HeddleError("BAD_REQUEST", `${id} is the id of another user's application. Ask for a new one.`);
  }
  if (earlier) return cluster.save(id).then(() => ({ id }));
  const master = { ...submission.master, hasArchive: archive !== undefined };
  const receipt = await accept(cluster, id, submission, master.resource, { master, ownsReservation });
  const entry = cluster.history.applications.get(id);
  if (entry) cluster.masters.request(entry);
  return receipt;
}

function issuedId(cluster: Cluster, text: string): string {
  const id = parseApplicationId(text) ?? "";
  const counter = Number(id.slice(id.lastIndexOf("_") + 1));
  if (counter >= 1 && counter <= cluster.applicationIdsIssued && id === applicationId(cluster.id, counter)) return id;
  throw new HeddleError(
    "BAD_REQUEST",
    `"${text}" is not an id that this cluster gave out. Ask new-application for one.`,
  );
}

async function accept(
  cluster: Cluster,
  id: string,
  { name, user, groups, queue, priority, label, reservationId, onLate, type = "HEDDLE", tags = [] }: Submission,
  containerResource: Resource,
  { master, ownsReservation }: { master?: MasterSpec; ownsReservation?: boolean | undefined },
): Promise<Receipt> {
  const asked = { name, user, groups, queue, priority, label, reservationId, onLate, containerResource };
  const { application, refusal } = cluster.admit(id, asked);
  const attempts = refusal ? [] : [{ number: 1, startedAt: application.submittedAt, diagnostics: "" }];
  const managed = master !== undefined;
  const particulars = { type, tags, managed, label, onLate, ownsReservation, master, failures: 0, attempts };
  const entry = cluster.history.addApplication(application, particulars);
  cluster.count("submitted");
  log.info(
    { event: "application-submitted", application: id, user, refusal: refusal?.code },
    `${id} was submitted by ${user}.`,
  );
  if (application.finishedAt !== undefined) cluster.retire(entry);
  try {
    await cluster.save(id);
  } catch (error) {
    cluster.finish(id, { status: "FAILED", diagnostics: Object(error).message });
    throw error;
  }
  return { id, refusal };
}
