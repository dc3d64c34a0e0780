import { HeddleError } from "@heddle/base";
import type { CapacityConfig } from "@heddle/capacity-config";
import { toWorker } from "@heddle/client/protocol";
import {
  type Application,
  type Container,
  type Outcome,
  type Refusal,
  Scheduler,
  type SchedulerCommand,
  type SchedulerEvent,
} from "@heddle/scheduler";
import { Drivers } from "./applications/drivers.js";
import { Masters } from "./applications/masters.js";
import { restoreApplications, resumeApplications } from "./applications/recovery.js";
import { type CommandSubmission, nextApplicationId, type Receipt, submitCommand } from "./applications/submissions.js";
import { Activity } from "./dashboard/activity.js";
import { type ApplicationEntry, type ContainerExit, History, type Retention } from "./history.js";
import { log } from "./log.js";
import { Nodes } from "./nodes.js";
import { Archives } from "./state/archives.js";
import { Journal } from "./state/journal.js";
import { type StartingQueues, startingQueues, storedQueues } from "./state/queues.js";
import { KEYS, type Records, readRecords, type StoredCluster, storedApplication } from "./state/records.js";
import type { Store } from "./store.js";

/** Events that come together change the reasons for waiting once. With thousands of applications it is longer. */
const EXPLAIN_AFTER_MS = 100;
const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;

type Admission = Omit<Extract<SchedulerEvent, { type: "application-submitted" }>, "type" | "applicationId">;

interface ClusterOptions {
  readonly config: CapacityConfig | undefined;
  readonly retention: Retention;
  readonly leaseMs: number;
}

/** Feeds the scheduler what drivers and workers say, carries out its commands, and stores what comes of them. */
export class Cluster {
  readonly startedAt = Date.now();
  /** When its state folder was first used. */
  readonly id: number;
  readonly epoch: number;
  readonly leaseMs: number;
  readonly scheduler: Scheduler;
  readonly history: History;
  readonly nodes: Nodes;
  readonly masters: Masters;
  readonly activity = new Activity();
  readonly drivers = new Drivers(this);
  onReservationDropped = (_id: string, _reason: string | undefined) => {};
  /** The application that a reservation was made for has ended. */
  onReservationUnused = (_id: string) => {};
  readonly #store: Store;
  readonly #journal: Journal;
  readonly #archives: Archives;
  readonly #queues: StartingQueues;
  readonly #counts: StoredCluster["counts"];
  /** Why, by the id of each container that is being killed by preemption. */
  readonly #preempted = new Map<string, string>();
  readonly #toRestore: Records["applications"];
  #wake: NodeJS.Timeout | undefined;
  #explaining: NodeJS.Timeout | undefined;
  #closed = false;

  /** Reads the store, and writes nothing before `start`. */
  static async open(store: Store, options: ClusterOptions): Promise<Cluster> {
    const records = readRecords(store);
    return new Cluster(store, records, await startingQueues(options.config, records.queues), options);
  }

  private constructor(store: Store, records: Records, queues: StartingQueues, { retention, leaseMs }: ClusterOptions) {
    const { cluster: last } = records;
    this.id = last?.id ?? this.startedAt;
    this.epoch = last ? last.epoch + 1 : 0;
    this.leaseMs = leaseMs;
    this.scheduler = new Scheduler(queues.config, this.epoch);
    this.history = new History(retention, last?.retired);
    this.#counts = last?.counts ?? { applicationIds: 0, nodeIds: 0, submitted: 0 };
    this.#queues = queues;
    this.#toRestore = records.applications;
    this.#store = store;
    this.#journal = new Journal(store);
    this.#archives = new Archives(`${store.path}/jobs`);
    this.nodes = new Nodes(this, this.#journal, records.nodes);
    this.masters = new Masters(this, this.#archives);
  }

  /** Takes up where the last manager left off. `children` is how many workers are about to be started beside it. */
  async start(children: number): Promise<void> {
    this.#journal.open();
    this.#noteCounts();
    if (!this.#queues.applied) this.#journal.note(KEYS.queues, () => undefined);
    restoreApplications(this, this.#toRestore.splice(0));
    this.#archives.sweep((id) => this.scheduler.applications.has(id));
    // A container's id holds the epoch, so none may be granted until that is on the disk.
    await this.#journal.flush();
    this.nodes.expect(children, this.leaseMs / 2, () => resumeApplications(this));
  }

  /** From now on nothing is decided or stored, so that what runs can be taken up by the next manager. */
  close(): Promise<void> {
    this.#closed = true;
    clearTimeout(this.#wake);
    clearTimeout(this.#explaining);
    this.nodes.close();
    this.drivers.close();
    return this.#journal.close();
  }

  get applicationsSubmitted(): number {
    return this.#counts.submitted;
  }

  get isStoreFailing(): boolean {
    return this.#journal.isFailing;
  }

  get applicationIdsIssued(): number {
    return this.#counts.applicationIds;
  }

  /** Adds one to a stored counter, and returns it. */
  count(counter: keyof StoredCluster["counts"]): number {
    this.#noteCounts();
    return ++this.#counts[counter];
  }

  async newApplicationId(): Promise<string> {
    const id = nextApplicationId(this);
    await this.#journal.flush();
    return id;
  }

  /** Resolves once it is stored. */
  submitCommand(submission: CommandSubmission): Promise<Receipt> {
    return submitCommand(this, this.#archives, submission);
  }

  /** Puts an application to the scheduler. One that is refused has ended. */
  admit(applicationId: string, admission: Admission): { application: Application; refusal: Refusal | undefined } {
    const commands = this.send({ type: "application-submitted", applicationId, ...admission });
    const retired = commands.flatMap((command) => (command.type === "retire" ? command.application : []));
    const application =
      this.scheduler.applications.get(applicationId) ?? retired.find(({ id }) => id === applicationId);
    if (!application) throw new HeddleError("MANAGER_STOPPED", "The manager is stopping. Try again once it is back.");
    return { application, refusal: commands.find((command) => command.type === "refuse-application")?.refusal };
  }

  /** Stores an application as it now is. Wait for this before acknowledging a change to it. */
  save(applicationId: string): Promise<void> {
    this.#note(applicationId);
    return this.#journal.flush();
  }

  /** Replaces and stores the queues, or throws and changes nothing. */
  async refresh(config: CapacityConfig): Promise<void> {
    const record = await storedQueues(config, this.#queues.file);
    await this.#journal.flush();
    const refusal = this.scheduler.refuseRefresh(config);
    if (refusal) throw new HeddleError("BAD_REQUEST", refusal.message);
    this.#store.put(KEYS.queues, record);
    this.send({ type: "queues-refreshed", config });
  }

  renewLease(applicationId: string): void {
    this.drivers.renewLease(applicationId);
  }

  /** Ends an application. The first outcome that it is given stands. */
  finish(applicationId: string, outcome: Outcome): void {
    this.drivers.stopLease(applicationId);
    this.send({ type: "application-finished", applicationId, outcome });
    void this.save(applicationId);
  }

  /** Ends an application that did not ask to end, and tells its driver why. */
  terminate(applicationId: string, code: string, outcome: Outcome): void {
    this.#tellOfEnd(applicationId, code, outcome.diagnostics);
    this.finish(applicationId, outcome);
  }

  /** Moves an application that has ended among those that are kept. `again` if it had been before a restart. */
  retire(entry: ApplicationEntry, again = false): void {
    const { id, reservationId, user, queue, state } = entry.application;
    const forgotten = this.history.retireApplication(entry, again);
    if (forgotten) this.#note(forgotten);
    if (again) return;
    log.info({ event: "application-ended", application: id, user, queue, state }, `${id} has ended: ${state}.`);
    this.#noteCounts();
    void this.save(id);
    this.drivers.forget(id);
    if (entry.master?.hasArchive) this.#journal.flush().then(() => this.#archives.remove(id), Boolean);
    entry.master = undefined;
    if (reservationId && entry.ownsReservation) queueMicrotask(() => this.onReservationUnused(reservationId));
  }

  // A worker is believed only about the containers that it holds.
  containerStarted(nodeId: string, containerId: string, pid: number): void {
    const entry = this.history.containers.get(containerId);
    if (entry?.container.nodeId === nodeId) entry.pid = pid;
  }

  containerExited(nodeId: string, containerId: string, exit: ContainerExit): void {
    const container = this.history.nodes.get(nodeId)?.node.containers.get(containerId);
    if (!container) return;
    // Executors end themselves as their driver lets go, and may beat the kill that is on its way.
    const expected = exit.reason === "exited" && this.scheduler.applications.get(container.applicationId)?.outcome;
    const cause = exit.code === 0 ? undefined : this.#preempted.get(containerId);
    if (cause !== undefined)
      this.#reportExit(container, { reason: "preempted", message: `it was preempted. ${cause.replace(/\.$/, "")}` });
    else this.#reportExit(container, expected ? { reason: "released", message: "" } : exit);
    this.send({ type: "container-exited", container });
    this.nodes.dismissIfDrained(nodeId);
  }

  send(event: SchedulerEvent): SchedulerCommand[] {
    if (this.#closed) return [];
    const commands = this.scheduler.handle(event, Date.now());
    for (const command of commands) this.#execute(command);
    clearTimeout(this.#wake);
    const { wakeAt } = this.scheduler;
    if (wakeAt !== undefined) {
      const delay = Math.min(Math.max(1, wakeAt - Date.now()), LONGEST_TIMEOUT_MS);
      this.#wake = setTimeout(() => this.send({ type: "time-passed" }), delay).unref();
    }
    this.#explaining ??= setTimeout(
      () => {
        this.#explaining = undefined;
        this.drivers.explainWaits();
      },
      Math.max(EXPLAIN_AFTER_MS, this.scheduler.applications.size / 5),
    ).unref();
    return commands;
  }

  /** What a command leads to is sent after the event's other commands, which were decided without it. */
  #execute(command: SchedulerCommand): void {
    switch (command.type) {
      case "launch": {
        const { container } = command;
        const entry = this.history.addContainer(container);
        this.#note(container.applicationId);
        if (container.role === "master" && entry) void this.masters.launch(container, entry);
        else this.drivers.of(container)?.launch(container);
        break;
      }
      case "warn":
        this.drivers.of(command.container)?.warn(command.container, command.killAt);
        break;
      case "reprieve":
        this.drivers.of(command.container)?.reprieve(command.container);
        break;
      case "kill": {
        const { id: containerId, nodeId } = command.container;
        if (command.preempted !== undefined) this.#preempted.set(containerId, command.preempted);
        this.activity.killed(command, this.scheduler.applications);
        if (!this.masters.cancel(containerId)) this.nodes.channels.get(nodeId)?.notify(toWorker.kill, { containerId });
        else queueMicrotask(() => this.containerExited(nodeId, containerId, { reason: "released", message: "" }));
        break;
      }
      case "report-lost": {
        const { nodeId } = command.container;
        const message = `its node ${nodeId} has gone: ${this.history.nodes.get(nodeId)?.cause}`;
        this.#reportExit(command.container, { reason: "node-lost", message });
        break;
      }
      case "report-expired":
        this.#tellOfEnd(
          command.applicationId,
          command.late ? "DEADLINE_MISSED" : "LIFETIME_EXCEEDED",
          command.diagnostics,
        );
        break;
      case "drop-reservation":
        this.onReservationDropped(command.reservationId, command.reason);
        break;
      case "refuse-request": {
        const { code, message } = command.refusal;
        queueMicrotask(() => this.terminate(command.applicationId, code, { status: "FAILED", diagnostics: message }));
        break;
      }
      case "retire": {
        // One that ends as it is admitted has no entry yet, and is retired by whoever makes that.
        const entry = this.history.applications.get(command.application.id);
        if (entry) this.retire(entry);
        break;
      }
    }
  }

  #tellOfEnd(applicationId: string, code: string, diagnostics: string): void {
    this.drivers.tellOfEnd(applicationId, code, `Application ${applicationId} has ended. ${diagnostics}`);
  }

  #reportExit(container: Container, exit: ContainerExit): void {
    this.#preempted.delete(container.id);
    const entry = this.history.endContainer(container, exit);
    this.#note(container.applicationId);
    if (container.role === "master" && entry) queueMicrotask(() => this.masters.exited(entry, container.id, exit));
    else this.drivers.of(container)?.lost(container, exit);
  }

  #note(applicationId: string): void {
    this.#journal.note(KEYS.applications + applicationId, () => {
      const entry = this.history.applications.get(applicationId);
      return entry && storedApplication(entry);
    });
  }

  #noteCounts(): void {
    const { id, epoch, history } = this;
    const build = (): StoredCluster => ({ version: 1, id, epoch, counts: this.#counts, retired: history.retired });
    this.#journal.note(KEYS.cluster, build);
  }
}
