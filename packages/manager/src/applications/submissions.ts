import { HeddleError } from "@heddle/base";
import { parseReservationId } from "@heddle/reservations";
import { formatResource, type Resource } from "@heddle/resources";
import { parseApplicationId, type SchedulerEvent } from "@heddle/scheduler";
import type { Asked, Reply, Submission } from "../events.js";
import { badRequest, findApplication } from "../lookup.js";
import { KEYS, type Particulars } from "../records.js";
import { checkUse } from "../reservations/ledger.js";
import { noteSlot } from "../reservations/occurrence.js";
import type { ApplicationEntry } from "../state/history.js";
import { nextApplicationId } from "../state/ids.js";
import type { State } from "../state/state.js";
import { refuseExposed } from "./confinement.js";
import { attach, running, takeSession } from "./drivers.js";
import { MAX_OFFER } from "./elasticity.js";
import { finish } from "./endings.js";
import { kindOf } from "./master-kinds.js";
import { requestMaster } from "./masters.js";

const UNUSED_IDS_KEPT = 100_000;

export function newApplicationId(state: State): string {
  const { unusedIds } = state;
  const id = nextApplicationId(state.cluster);
  state.saveCluster();
  if (unusedIds.add(id).size > UNUSED_IDS_KEPT) unusedIds.delete(unusedIds.values().next().value ?? "");
  return id;
}

export function submit(state: State, submission: Asked<"submit">): Reply<"submit"> {
  const session = takeSession(state, submission.session);
  const own = state.history.applications.get(session.holder.applicationId ?? "");
  const id = own?.managed ? own.application.id : acceptOrThrow(state, submission, {});
  const entry = running(state, id);
  const obtainable = offer(state, entry, submission.resource);
  const { scope } = attach(state, session, entry, submission.resource);
  return { applicationId: id, scope, leaseMs: state.leaseMs, obtainable, isConfined: entry.isConfined };
}

export function submitCommand(state: State, submission: Asked<"submit-command">): Reply<"submit-command"> {
  const { resource, archive, reservationId, key } = submission;
  const session = takeSession(state, submission.session);
  const { applicationId } = recall(state, { key: key ?? "" });
  if (applicationId) return { applicationId };
  if (!submission.master.command[0]) throw badRequest("There is no command to run.");
  const master = { ...submission.master, resource, hasArchive: archive !== undefined };
  const ownsReservation = session.slot !== undefined && session.slot === reservationId;
  const applicationType = archive ? undefined : "COMMAND";
  const id = acceptOrThrow(state, { ...submission, applicationType }, { master, ownsReservation, key });
  if (archive) state.journal.write(KEYS.archive + id, () => archive);
  if (ownsReservation) session.slot = undefined;
  session.silence = undefined;
  return { applicationId: id };
}

export function recall(state: State, { key }: { key: string }): Reply<"recall"> {
  const { application, attempts } = state.history.keyed.get(key) ?? findApplication(state, state.past.keyed(key)) ?? {};
  // One that was refused has no attempt, and its submitter is owed the refusal.
  if (!application || !attempts?.length) return { applicationId: undefined };
  state.save(application.id);
  return { applicationId: application.id };
}

export function submitApplication(state: State, submission: Asked<"submit-application">): string {
  const { unusedIds } = state;
  const id = parseApplicationId(submission.id) ?? "";
  const earlier = findApplication(state, id)?.application;
  if (earlier && earlier.user !== submission.caller.user) {
    throw badRequest(`${id} is the id of another user's application. Ask for a new one.`);
  }
  // An id that came back would run a command twice, and lead to the logs of the application that first had it.
  if (!earlier && !unusedIds.has(id)) {
    const fault = "is not an id that this cluster gave out, or is too old, or has been used";
    throw badRequest(`"${submission.id}" ${fault}. Ask new-application for another.`);
  }
  if (earlier) state.save(id);
  else {
    const resource = masterResource(state, submission.resource);
    accept(state, id, { ...submission, resource }, { master: { ...submission.master, resource, hasArchive: false } });
  }
  unusedIds.delete(id);
  return id;
}

type Admission = Omit<Extract<SchedulerEvent, { type: "application-submitted" }>, "type" | "applicationId">;

/** Puts an application to the scheduler. One that is refused has ended, and is about to retire. */
export function admit(state: State, id: string, admission: Admission) {
  const commands = state.schedule({ type: "application-submitted", applicationId: id, ...admission });
  const retired = commands.flatMap((command) => (command.type === "retire" ? command.application : []));
  const application = state.scheduler.applications.get(id) ?? retired.find((each) => each.id === id);
  if (!application) throw new TypeError(`${id} was submitted, but has no record.`);
  return { application, refusal: commands.find((command) => command.type === "refuse-application")?.refusal };
}

type Running = Pick<Particulars, "master" | "ownsReservation" | "key">;

/** An application that the scheduler refuses is kept too, as FAILED. Without an id it is given the next. */
function accept(state: State, given: string | undefined, submission: Submission, { master, ...how }: Running) {
  const { caller, name, queue, priority, label, onLate, resource, applicationType = "HEDDLE", tags = [] } = submission;
  const { user, groups } = caller;
  if (caller.applicationId) throw new HeddleError("FORBIDDEN", "An application's token cannot submit another.");
  const reservationId =
    submission.reservationId && (parseReservationId(submission.reservationId) ?? submission.reservationId);
  if (reservationId) checkUse(state, caller, reservationId);
  const id = given ?? nextApplicationId(state.cluster);
  const asked = { name, user, groups, queue, priority, label, reservationId, onLate, containerResource: resource };
  const { application, refusal: unplaced } = admit(state, id, { ...asked, ...kindOf(master) });
  const isConfined = caller.role !== "administrator";
  const refusal = unplaced ?? (isConfined ? refuseExposed(state, application) : undefined);
  const attempts = refusal ? [] : [{ number: 1, startedAt: state.now, diagnostics: "" }];
  const particulars = { type: applicationType, tags, managed: master !== undefined, label, onLate, master, attempts };
  const entry = state.history.addApplication(application, {
    ...particulars,
    isConfined,
    rerun: master?.rerun || undefined,
    ...how,
    failures: 0,
  });
  if (master) state.journal.write(KEYS.master + id, () => master);
  else entry.lease = state.newSilence();
  noteSlot(state, entry);
  state.cluster.counts.submitted++;
  state.saveCluster();
  state.save(id);
  // Its master is asked for only once it is stored, so that one that is refused has held nothing.
  const fail = (diagnostics: string) => finish(state, id, { status: "FAILED", diagnostics });
  if (refusal) fail(refusal.message);
  else state.journal.hold(() => requestMaster(state, entry), fail);
  const fields = { application: id, user, refusal: refusal?.code };
  state.log("info", "application-submitted", `${id} was submitted by ${user}.`, fields);
  return { id, refusal };
}

export function acceptOrThrow(state: State, submission: Submission, how: Running): string {
  const { id, refusal } = accept(state, undefined, submission, how);
  if (refusal) throw new HeddleError(refusal.code, refusal.message);
  return id;
}

/** How many executors the application could get on an idle cluster, beside its master. */
function offer({ scheduler }: State, { application, master }: ApplicationEntry, resource: Resource): number {
  const whole = Math.min(scheduler.obtainable(application.id, resource), MAX_OFFER);
  if (!master) return whole;
  const left = scheduler.obtainable(application.id, resource, true);
  if (left > 0 || whole === 0 || scheduler.config.calculator.name !== "dominant") return Math.min(left, whole);
  throw new HeddleError(
    "REQUEST_TOO_LARGE",
    `An executor of ${formatResource(resource)} can never fit beside the driver, which holds ` +
      `${formatResource(master.resource)}. Ask for less, start more workers, or run the driver outside the cluster.`,
  );
}

/** The most of each that one worker has and the queue file allows. Undefined without workers. */
export function largestContainer({ scheduler: { nodeSizes, config } }: State): Resource | undefined {
  const most = (kind: "memory-mb" | "vcores", unit: string) => {
    const largest = nodeSizes.reduce((largest, size) => Math.max(largest, size[kind]), 0);
    const isLimited = config.properties.has(`yarn.scheduler.maximum-allocation-${unit}`);
    return isLimited ? Math.min(largest, config.maximumAllocation[kind]) : largest;
  };
  return nodeSizes.length > 0 ? { "memory-mb": most("memory-mb", "mb"), vcores: most("vcores", "vcores") } : undefined;
}

/** As in YARN, 0 stands for the least, and too much is refused at once. */
function masterResource(state: State, asked: Resource): Resource {
  const least = state.scheduler.config.minimumAllocation;
  const resource = { ...asked };
  for (const kind of ["memory-mb", "vcores"] as const) resource[kind] ||= least[kind];
  const most = largestContainer(state);
  if (!most || (resource["memory-mb"] <= most["memory-mb"] && resource.vcores <= most.vcores)) return resource;
  throw badRequest(
    `A container can have ${formatResource(most)} at most, not ${formatResource(resource)}. Ask for less.`,
  );
}
