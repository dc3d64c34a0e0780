import { HeddleError } from "@heddle/base";
import { kill, move, prioritize } from "./applications/changes.js";
import * as drivers from "./applications/drivers.js";
import { briefDrivers, obtainableBy, reportUse, tellRecalls } from "./applications/elasticity.js";
import { retire, terminate } from "./applications/endings.js";
import { restoreApplications, resumeApplications } from "./applications/recovery.js";
import { newApplicationId, recall, submit, submitApplication, submitCommand } from "./applications/submissions.js";
import * as containers from "./containers.js";
import type { Asked, Call, Calls, ManagerEvent, Notices, Reply, Step } from "./events.js";
import { drain, giveUpAwaited, nodeOf, removeNode, undrain } from "./nodes.js";
import { PutOff } from "./putting-off.js";
import { changeQueues, restoreQueues } from "./queues.js";
import type { Records } from "./records.js";
import { register } from "./registration.js";
import * as ledger from "./reservations/ledger.js";
import { announceRisks } from "./reservations/risks.js";
import { book, releaseAbandoned, resume } from "./reservations/slots.js";
import { regroup, removeSchedule, resumeSchedule, submitSchedule } from "./schedules/changes.js";
import { restoreRuns, runEnded } from "./schedules/runs.js";
import { keepSchedules } from "./schedules/upkeep.js";
import { type ManagerOptions, State, type Task, TICKS_PER_LEASE } from "./state/state.js";
import { SAMPLE_EVERY_MS } from "./state/usage.js";
import { checkToken, confirmTokens, createToken, renewToken, revokeToken } from "./tokens.js";
import { keepUp, sweep } from "./upkeep.js";

const NOTICES: { [Type in keyof Notices]: (state: State, event: Notices[Type]) => void } = {
  "time-passed"() {},
  stored: ({ journal }) => journal.stored(),
  "store-failed"(state, { reason }) {
    if (!state.journal.isFailing) state.log("error", "store-failing", reason);
    state.journal.failed(reason);
  },
  connected: (state, { session: id, kind, holder }) =>
    state.sessions.set(id, { id, kind, holder, silence: state.newSilence() }),
  disconnected: (state, { session }) => endSession(state, session),
  heard(state, { session }) {
    state.sessions.get(session)?.silence?.heard();
    const node = nodeOf(state, session);
    if (!node) return;
    node.heardAt = state.now;
    state.solitude.heard();
  },
  probed: (state, { session }) => state.sessions.get(session)?.driver && drivers.speaker(state, session),
  "lease-renewed": ({ history }, { applicationId }) => history.applications.get(applicationId)?.lease?.heard(),
  "executors-requested": drivers.requestExecutors,
  "executor-released": (state, { session, requestId }) =>
    drivers.release(state, drivers.speaker(state, session), requestId),
  "use-reported": (state, notice) => reportUse(state, drivers.speaker(state, notice.session), notice),
  "progress-reported": drivers.reportProgress,
  "work-traced": drivers.keepTrace,
  "container-started": containers.containerStarted,
  "worker-left": (state, { session }) =>
    removeNode(state, nodeOf(state, session), "SHUTDOWN", "the worker was stopped"),
  "groups-found": regroup,
};

// biome-ignore lint/suspicious/noConfusingVoidType: lets a handler with nothing to say return nothing
type Answer<Type extends keyof Calls> = Reply<Type> extends undefined ? void : Reply<Type>;

/** What a handler returns is its call's reply, and a HeddleError that it throws is the refusal. */
const CALLS: { [Type in keyof Calls]: (state: State, event: Asked<Type>) => Answer<Type> } = {
  sync: (state) => state.saveCluster(),
  stop,
  register,
  "report-exit": containers.reportExit,
  "log-collected": containers.logCollected,
  submit,
  reconnect: drivers.reconnect,
  measure: (state, { session }) => ({ obtainable: obtainableBy(state, drivers.speaker(state, session)) }),
  finish: drivers.finishDriver,
  "submit-command": submitCommand,
  recall,
  book,
  resume,
  "submit-schedule": submitSchedule,
  "resume-schedule": resumeSchedule,
  "remove-schedule": removeSchedule,
  "new-application": newApplicationId,
  "submit-application": submitApplication,
  kill,
  move,
  prioritize,
  drain,
  undrain,
  "change-queues": changeQueues,
  "new-reservation": ledger.newReservationId,
  "submit-reservation": (state, { queue, caller, id, definition }) =>
    void ledger.submitReservation(state, queue, caller, { id, definition }),
  "update-reservation": ledger.updateReservation,
  "delete-reservation": ledger.deleteReservation,
  "create-token": createToken,
  "renew-token": renewToken,
  "confirm-tokens": confirmTokens,
  "revoke-token": revokeToken,
};

/** These give their replies themselves, in a later step. */
const ANSWERED_LATER = new Set<keyof Calls>(["finish", "change-queues"]);
/** After a restart these wait for the workers, so that nothing is judged by a part of the cluster. */
const NEED_WORKERS = new Set<keyof Calls>([
  "submit",
  "reconnect",
  "submit-command",
  "submit-application",
  "submit-schedule",
  "book",
]);

/** Decides all that a manager decides. The same records, events and times always give the same steps. */
export class Manager {
  /** What reports and views are made from. Only `handle` may change it. */
  readonly state: State;
  readonly #postponed: Call[] = [];

  /** Takes up where the last manager left off. The first event brings out its first writes. */
  constructor(records: Records, options: ManagerOptions, now: number) {
    const state = new State(records, options, now);
    this.state = state;
    state.saveCluster();
    restoreQueues(state);
    ledger.restoreReservations(state, records.bookings);
    restoreApplications(state, records);
    restoreRuns(state, records);
    // Workers that are there come at once. Only running work is worth a longer wait for one that is slow.
    const isIdle = state.scheduler.applications.size === 0 && !options.children;
    state.alarms.set("recovery", state.leaseMs / (isIdle ? 10 : 2));
    this.#followUp();
  }

  /** Applies one event at time `now`, in milliseconds. */
  handle(event: ManagerEvent, now: number): Step {
    const { state } = this;
    const { alarms, scheduler, journal, outbox, logged } = state;
    alarms.advance(now);
    this.#apply(event);
    if (!state.isStopped) this.#keepTime();
    this.#followUp();
    const writes = journal.endStep();
    const wakeAt = state.isStopped ? Infinity : Math.min(alarms.next, scheduler.wakeAt ?? Infinity);
    return { writes, messages: outbox.splice(0), log: logged.splice(0), wakeAt };
  }

  #apply(event: ManagerEvent): void {
    const { state } = this;
    try {
      if (state.isStopped && event.type !== "stored" && event.type !== "store-failed") {
        throw new HeddleError("MANAGER_STOPPED", "The manager is stopping. Try again once it is back.");
      }
      if (!isCall(event)) NOTICES[event.type](state, event as never);
      else if (!state.isSettled && NEED_WORKERS.has(event.type)) this.#postponed.push(event);
      else {
        checkToken(state, event);
        state.placing = event.placing;
        const reply = CALLS[event.type](state, event as never);
        if (!ANSWERED_LATER.has(event.type)) state.reply(event.call, reply);
      }
    } catch (error) {
      if (!(error instanceof HeddleError)) throw error;
      const problem = error instanceof PutOff ? error.problem : undefined;
      if (isCall(event)) state.refuse(event.call, error.code, error.message, problem);
      else if ("session" in event && !state.isStopped) state.hangUp(event.session, true);
    }
    carryOutAgenda(state);
  }

  #keepTime(): void {
    const { state } = this;
    const { alarms, scheduler, now } = state;
    if ((scheduler.wakeAt ?? Infinity) <= now) state.schedule({ type: "time-passed" });
    if (alarms.rings("recovery")) giveUpAwaited(state);
    if (alarms.rings("tick")) tick(state);
    carryOutAgenda(state);
    if (alarms.rings("sweep")) sweep(state);
    if (alarms.rings("schedules") && state.isSettled) keepSchedules(state);
    if (alarms.rings("sample")) state.usage.sample(scheduler, now);
    if (alarms.rings("explain")) briefDrivers(state);
  }

  #followUp(): void {
    const { state } = this;
    carryOutAgenda(state);
    if (!state.isSettled && !state.isStopped && state.awaited.size === 0 && state.childrenAwaited <= 0) {
      state.isSettled = true;
      resumeApplications(state);
      state.alarms.set("schedules", 0);
      carryOutAgenda(state);
    }
    if (state.isSettled || state.isStopped) for (const call of this.#postponed.splice(0)) this.#apply(call);
    state.alarms.set("tick", Math.ceil(state.leaseMs / TICKS_PER_LEASE));
    state.alarms.set("sample", SAMPLE_EVERY_MS);
  }
}

const isCall = (event: ManagerEvent): event is Call => Object.hasOwn(CALLS, event.type);

/** A task may add others, which wait their turn, since those ahead were decided without them. */
function carryOutAgenda(state: State): void {
  while (state.agenda.length > 0) {
    const tasks = state.agenda.splice(0);
    const carryOutAll = () => {
      for (const task of tasks) carryOut(state, task);
    };
    // A node takes many containers with it, and a search for room after each would hold up a large cluster.
    if (tasks.filter(({ type }) => type === "report-lost").length > 1) state.together(carryOutAll);
    else carryOutAll();
  }
}

function carryOut(state: State, task: Task): void {
  const { applications, nodes } = state.history;
  if (task.type === "launch") containers.launch(state, task.container);
  else if (task.type === "kill") containers.killContainer(state, task.container, task.preempted);
  else if (task.type === "exited")
    containers.containerExited(state, nodes.get(task.nodeId), task.containerId, task.exit);
  else if (task.type === "drop-reservation") ledger.reservationDropped(state, task.reservationId);
  else if (task.type === "warn" || task.type === "reprieve") {
    if (task.type === "warn") state.warned.set(task.container.id, task);
    else state.warned.delete(task.container.id);
    drivers.tellWarning(state, task.container);
  } else if (task.type === "recall") tellRecalls(state, task.applicationId);
  else if (task.type === "report-lost") containers.containerLost(state, task.container);
  else if (task.type === "report-expired") {
    const code = task.late ? "DEADLINE_MISSED" : "LIFETIME_EXCEEDED";
    terminate(state, task.applicationId, code, { status: "KILLED", diagnostics: task.diagnostics });
  } else if (task.type === "refuse-request" && !applications.get(task.applicationId)?.application.outcome) {
    terminate(state, task.applicationId, task.refusal.code, { status: "FAILED", diagnostics: task.refusal.message });
  } else if (task.type === "retire") {
    const entry = applications.get(task.application.id);
    if (entry?.master?.schedule) runEnded(state, entry.master.schedule, entry.application);
    if (entry) retire(state, entry);
  } else if (task.type === "hang-up" && state.sessions.has(task.session)) {
    state.send(task.session, { type: "close", abrupt: task.abrupt });
    endSession(state, task.session);
  }
}

function endSession(state: State, id: number): void {
  const { driver, slot } = state.sessions.get(id) ?? {};
  const node = nodeOf(state, id);
  if (node) node.wasClosed = true;
  removeNode(state, node, "LOST", "the worker's connection closed");
  state.sessions.delete(id);
  if (driver) drivers.driverGone(state, driver);
  if (slot) ledger.releaseReservation(state, slot);
}

function tick(state: State): void {
  for (const { id, kind, silence } of state.sessions.values()) {
    if (!silence?.tick()) continue;
    removeNode(state, nodeOf(state, id), "LOST", `the worker was silent for ${state.leaseMs / 1000} s`);
    state.hangUp(id, kind === "worker");
  }
  // A manager that hears from none of its workers may be the one who is cut off.
  const isCutOff = state.solitude.tick() && state.history.nodes.size + state.awaited.size > 0;
  if (isCutOff) drivers.distrustConnections(state);
  else drivers.tickLeases(state);
  containers.tickAbsences(state, isCutOff);
  if (!isCutOff) releaseAbandoned(state);
  announceRisks(state);
  keepUp(state);
}

function stop(state: State, { endRunning }: Asked<"stop">): void {
  for (const { application, managed } of endRunning ? state.history.applications.values() : []) {
    if (application.outcome || (managed && application.state === "ACCEPTED")) continue;
    terminate(state, application.id, "MANAGER_STOPPED", { status: "KILLED", diagnostics: "Its manager was stopped." });
  }
  // A master that was granted the room of another must not start now, or it would be lost with its worker.
  state.agenda.splice(0, Infinity, ...state.agenda.filter(({ type }) => type !== "launch"));
  state.isStopped = true;
  keepUp(state);
  state.saveCluster();
}
