import { HeddleError } from "@heddle/base";
import { type CapacityConfig, findQueue } from "@heddle/capacity-config";
import { addResources, NO_RESOURCE, type Resource } from "@heddle/resources";
import { Scheduler, type SchedulerCommand, type SchedulerEvent } from "@heddle/scheduler";
import TinyQueue from "tinyqueue";
import { toResource } from "../cluster/job.js";
import { Account, type WorkloadFigures } from "./accounts.js";
import { checkWorkload } from "./check.js";
import { Driver, toMs, type World } from "./driver.js";
import { WORKLOAD_LIMITS, type Workload, type WorkloadJob, type WorkloadReservation } from "./model.js";

/** With nothing running or due, jobs that still wait are given this long for the scheduler to find them a way. */
const PATIENCE_MS = 86_400_000;
/** Stopping here ends a run in which containers are preempted for ever. */
const LAST_MS = 2 * toMs(WORKLOAD_LIMITS.seconds);

/** Jobs or reservations that met one fate, and what the scheduler said of the first. */
export interface WorkloadProblem {
  readonly kind: "job-refused" | "job-ended" | "job-stuck" | "reservation-refused";
  readonly queue: string;
  readonly count: number;
  readonly first: string;
  readonly message: string;
}

export interface WorkloadResult {
  /** When the last job ended. */
  readonly seconds: number;
  readonly cluster: WorkloadFigures;
  /** By the path of each queue that was given a job. */
  readonly queues: Readonly<Record<string, WorkloadFigures>>;
  readonly problems: readonly WorkloadProblem[];
}

class Simulation implements World {
  now = 0;
  readonly #scheduler: Scheduler;
  /** Without a configuration, all work goes to the one queue that there is. */
  readonly #queueOf: (asked: string | undefined) => string;
  readonly #agenda = new TinyQueue<{ time: number; order: number; action(): void }>(
    [],
    (a, b) => a.time - b.time || a.order - b.order,
  );
  readonly #events: SchedulerEvent[] = [];
  readonly #drivers = new Map<string, { readonly driver: Driver; readonly queue: string }>();
  readonly #cluster = new Account();
  readonly #accounts = new Map<string, Account>();
  readonly #problems = new Map<string, WorkloadProblem>();
  #total: Resource = NO_RESOURCE;
  #order = 0;
  #lastActivity = 0;

  constructor(config: CapacityConfig | undefined) {
    this.#scheduler = new Scheduler(config);
    this.#queueOf = (asked) => (config && asked) || "default";
  }

  send(event: SchedulerEvent): void {
    this.#events.push(event);
  }

  at(time: number, action: () => void): void {
    this.#agenda.push({ time, order: this.#order++, action });
  }

  run({ nodes, reservations = [], jobs }: Workload): WorkloadResult {
    for (const { count, resources, label } of nodes)
      for (let n = 0; n < count; n++) this.#addNode(toResource(resources), label);
    const deadlines = new Map(reservations.map(({ name, deadline }) => [name, deadline]));
    for (const reservation of reservations) this.at(toMs(reservation.submit ?? 0), () => this.#reserve(reservation));
    for (const [index, job] of jobs.entries()) {
      const deadline = job.deadline ?? (job.reservation === undefined ? undefined : deadlines.get(job.reservation));
      this.at(toMs(job.submit ?? 0), () => this.#submit(job, index, deadline));
    }
    const lastSlot = reservations.reduce((latest, { deadline }) => Math.max(latest, toMs(deadline)), 0);
    this.#settle();
    while (this.#step(lastSlot)) this.#settle();

    for (const [id, { driver, queue }] of this.#drivers) {
      if (!driver.hasEnded)
        this.#note(
          "job-stuck",
          queue,
          driver.job.name ?? id,
          this.#scheduler.why(id)?.message ?? "It was still running after two years.",
        );
    }
    const figures = (account: Account) => account.figures(this.#lastActivity, this.#total);
    return {
      seconds: this.#lastActivity / 1000,
      cluster: figures(this.#cluster),
      queues: Object.fromEntries(
        [...this.#accounts].sort(([a], [b]) => (a < b ? -1 : 1)).map(([path, account]) => [path, figures(account)]),
      ),
      problems: [...this.#problems.values()],
    };
  }

  /** Moves the clock to the next thing that happens, and does it. False when nothing more will. */
  #step(lastSlot: number): boolean {
    const due = this.#agenda.peek()?.time;
    const wakeAt = this.#scheduler.wakeAt ?? Infinity;
    const isOver =
      due === undefined && (this.#drivers.size === 0 || wakeAt > Math.max(this.#lastActivity, lastSlot) + PATIENCE_MS);
    if (isOver || this.now > LAST_MS) return false;
    this.now = Math.max(this.now, Math.min(due ?? Infinity, wakeAt));
    if (due !== undefined && due <= wakeAt) this.#agenda.pop()?.action();
    else this.send({ type: "time-passed" });
    return true;
  }

  #settle(): void {
    // The loop also reaches the events that obeying adds.
    for (const event of this.#events) {
      if (event.type !== "time-passed" && !event.type.startsWith("reservation")) this.#lastActivity = this.now;
      for (const command of this.#scheduler.handle(event, this.now)) this.#obey(command);
    }
    this.#events.length = 0;
  }

  #addNode(capacity: Resource, label: string | undefined): void {
    const nodeId = `node-${this.#order++}`;
    this.#total = addResources(this.#total, capacity);
    this.send({ type: "node-added", nodeId, host: nodeId, capacity, label });
  }

  #submit(job: WorkloadJob, index: number, deadline: number | undefined): void {
    const applicationId = `job-${index + 1}`;
    const { name = applicationId, user = "user", priority, label } = job;
    // A job whose reservation was refused takes its chances without.
    const booking = job.reservation === undefined ? undefined : this.#scheduler.reservation(job.reservation);
    const [executors] = job.stages.flat();
    const submission = {
      applicationId,
      name,
      user,
      priority,
      label,
      queue: booking?.queue ?? this.#queueOf(job.queue),
      reservationId: booking?.reservation.id,
      isImagined: true,
      executorResource: job.master && executors ? toResource(executors.resources) : undefined,
    };
    const commands = this.#scheduler.handle({ type: "application-submitted", ...submission }, this.now);
    const queue = this.#scheduler.applications.get(applicationId)?.queue ?? submission.queue;
    const account = this.#accounts.get(queue) ?? new Account();
    this.#accounts.set(queue, account);
    const driver = new Driver(applicationId, job, deadline, [account, this.#cluster], this);
    this.#drivers.set(applicationId, { driver, queue });
    this.#lastActivity = this.now;
    for (const command of commands) this.#obey(command);
    if (booking) this.send({ type: "reservation-expected", reservationId: booking.reservation.id });
    driver.start();
  }

  #reserve({
    name,
    user = "user",
    count = 1,
    gang,
    resources,
    duration,
    deadline,
    arrival,
    ...rest
  }: WorkloadReservation): void {
    let queue = this.#queueOf(rest.queue);
    try {
      queue = findQueue(this.#scheduler.config, queue).path;
      const plan = this.#scheduler.plan(queue);
      if (!plan) throw new HeddleError("NOT_RESERVABLE", `${queue} takes no reservations.`);
      const stages = [
        {
          capability: toResource(resources),
          containers: count,
          concurrency: gang ? count : 1,
          duration: toMs(duration),
        },
      ];
      const window = { arrival: arrival === undefined ? this.now : toMs(arrival), deadline: toMs(deadline) };
      const definition = { ...window, stages, interpreter: "R_ALL", period: 0 } as const;
      this.send({
        type: "reservation-accepted",
        queue,
        reservation: plan.propose({ id: name, user, definition }, this.now),
      });
    } catch (error) {
      if (!(error instanceof Error && "code" in error)) throw error;
      this.#note("reservation-refused", queue, name, error.message);
    }
  }

  #obey(command: SchedulerCommand): void {
    if (command.type === "retire") {
      this.#drivers.get(command.application.id)?.driver.end();
      this.#drivers.delete(command.application.id);
    } else if (command.type === "launch") {
      this.#lastActivity = this.now;
      this.#drivers.get(command.container.applicationId)?.driver.launched(command.container);
    } else if (command.type === "kill") {
      this.send({ type: "container-exited", container: command.container });
      if (command.preempted !== undefined)
        this.#drivers.get(command.container.applicationId)?.driver.preempted(command.container);
    } else if ("applicationId" in command && command.type !== "recall") {
      const { driver, queue = "" } = this.#drivers.get(command.applicationId) ?? {};
      if (!driver || driver.hasEnded) return;
      const name = driver.job.name ?? driver.id;
      if ("refusal" in command) this.#note("job-refused", queue, name, command.refusal.message);
      else this.#note("job-ended", queue, name, command.diagnostics);
      driver.end();
    }
  }

  #note(kind: WorkloadProblem["kind"], queue: string, first: string, message: string): void {
    const known = this.#problems.get(`${kind} ${queue}`) ?? { kind, queue, count: 0, first, message };
    this.#problems.set(`${kind} ${queue}`, { ...known, count: known.count + 1 });
  }
}

/** Plays a workload to the real scheduler on a virtual clock. Without a configuration, one queue takes every job. */
export function simulateWorkload(workload: Workload, config?: CapacityConfig): WorkloadResult {
  return new Simulation(config).run(checkWorkload(workload));
}
