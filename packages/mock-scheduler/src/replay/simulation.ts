import { HeddleError, roughDuration } from "@heddle/base";
import { type CapacityConfig, findQueue } from "@heddle/capacity-config";
import { addResources, NO_RESOURCE, type Resource } from "@heddle/resources";
import { Scheduler, type SchedulerCommand, type SchedulerEvent } from "@heddle/scheduler";
import TinyQueue from "tinyqueue";
import { toResource } from "../cluster/job.js";
import {
  groupsOf,
  roundsOf,
  toMs,
  WORKLOAD_LIMITS,
  type Workload,
  type WorkloadJob,
  type WorkloadReservation,
} from "../workload/model.js";
import { Account, type Use } from "./accounts.js";
import { type JobResult, longestFirst, sum, toSeconds } from "./figures.js";
import { type JobEvents, JobRun } from "./job.js";
import { propertyOf } from "./properties.js";
import { type Blame, Waits } from "./waits.js";
import type { World } from "./world.js";

/** With nothing running or due, jobs that still wait are given this long for the scheduler to find them a way. */
const PATIENCE_MS = 86_400_000;

/** Jobs or reservations that met one fate, and what the scheduler said of the first. */
export interface WorkloadProblem {
  readonly kind: "job-refused" | "job-ended" | "job-stuck" | "reservation-refused";
  readonly queue: string;
  readonly count: number;
  readonly first: string;
  readonly message: string;
}

export interface ReplayOptions {
  /** Whether to find which limits make jobs wait. */
  readonly explains: boolean;
  /** When to stop, by the virtual clock, whatever is left. */
  readonly untilSeconds?: number | undefined;
  /** When to give up, by the real clock. */
  readonly stopAt?: number;
}

export interface Replay {
  readonly seconds: number;
  /** It was given up at `stopAt`, and says nothing. */
  readonly isCutShort: boolean;
  /** In the workload's order. */
  readonly jobs: readonly JobResult[];
  readonly problems: readonly WorkloadProblem[];
  /** Of one queue, or of all. */
  useOf(queue?: string): Use;
}

interface Entry extends Pick<JobResult, "name" | "user" | "queue" | "label" | "deadline"> {
  readonly run: JobRun;
  readonly isAdmitted: boolean;
}

/** Far later than the jobs would end with all their tasks run one by one. Any that are left then lose their work for ever. */
function horizonOf(jobs: readonly WorkloadJob[]): number {
  const serial = ({ stages, linger = 0, executors }: WorkloadJob) =>
    linger +
    sum(
      stages,
      (stage) =>
        roundsOf(stage) *
        sum(
          groupsOf(stage),
          ({ count = 1, duration, delay = 0 }) => delay + count * (duration + (executors?.startup ?? 0)),
        ),
    );
  const lastSubmit = jobs.reduce((latest, { submit = 0 }) => Math.max(latest, submit), 0);
  return PATIENCE_MS + toMs(Math.min(2 * WORKLOAD_LIMITS.seconds, lastSubmit + 10 * sum(jobs, serial)));
}

export const replay = (workload: Workload, config: CapacityConfig | undefined, options: ReplayOptions): Replay =>
  new Simulation(config, options.explains).run(workload, options);

/** The real scheduler on a virtual clock, with a workload's nodes and jobs around it. */
class Simulation implements World, JobEvents {
  now = 0;
  readonly #scheduler: Scheduler;
  /** Without a configuration, all work goes to the one queue that there is. */
  readonly #queueOf: (asked: string | undefined) => string;
  /** The queues are in one of Hadoop's forms. */
  readonly #isHadoop: boolean;
  readonly #agenda = new TinyQueue<{ time: number; order: number; action(): void }>(
    [],
    (a, b) => a.time - b.time || a.order - b.order,
  );
  readonly #events: SchedulerEvent[] = [];
  readonly #entries: Entry[] = [];
  /** Those that have not ended. */
  readonly #live = new Map<string, Entry>();
  /** By reservation. */
  readonly #jobsLeft = new Map<string, number>();
  readonly #waits: Waits;
  readonly #properties = new Map<string | undefined, string>();
  readonly #cluster = new Account();
  readonly #accounts = new Map<string, Account>();
  readonly #problems = new Map<string, WorkloadProblem>();
  #total: Resource = NO_RESOURCE;
  #order = 0;
  #lastActivity = 0;

  constructor(config: CapacityConfig | undefined, explains: boolean) {
    this.#scheduler = new Scheduler(config);
    this.#queueOf = (asked) => (config && asked) || "default";
    this.#waits = new Waits(explains ? (run) => this.#causeOf(run) : undefined);
    this.#isHadoop = config?.dialect === "hadoop";
  }

  send(event: SchedulerEvent): void {
    this.#events.push(event);
  }

  at(time: number, action: () => void): void {
    this.#agenda.push({ time, order: this.#order++, action });
  }

  obtainable(applicationId: string, resource: Resource): number {
    return this.#scheduler.obtainable(applicationId, resource, true);
  }

  changed(run: JobRun): void {
    this.#waits.changed.add(run);
  }

  failed(run: JobRun, why: string, kind: WorkloadProblem["kind"] = "job-ended"): void {
    const entry = this.#live.get(run.id);
    if (entry && !run.hasEnded) this.#note(kind, entry.queue, entry.name, why);
    run.end();
  }

  run(
    { nodes, reservations = [], jobs }: Workload,
    { stopAt = Infinity, untilSeconds = Infinity }: ReplayOptions,
  ): Replay {
    for (const { count, resources, label } of nodes)
      for (let n = 0; n < count; n++) this.#addNode(toResource(resources), label);
    const deadlines = new Map(reservations.map(({ name, deadline }) => [name, deadline]));
    for (const reservation of reservations) this.at(toMs(reservation.submit ?? 0), () => this.#reserve(reservation));
    for (const [index, job] of jobs.entries()) {
      const deadline = job.deadline ?? (job.reservation === undefined ? undefined : deadlines.get(job.reservation));
      if (job.reservation !== undefined)
        this.#jobsLeft.set(job.reservation, (this.#jobsLeft.get(job.reservation) ?? 0) + 1);
      this.at(toMs(job.submit ?? 0), () => this.#submit(job, index, deadline ?? null));
    }
    const lastSlot = reservations.reduce((latest, { deadline }) => Math.max(latest, toMs(deadline)), 0);
    this.#settle();
    const untilMs = Math.min(toMs(untilSeconds), lastSlot + horizonOf(jobs));
    let isCutShort = false;
    for (let steps = 1; !isCutShort && this.now <= untilMs && this.#step(lastSlot); steps++) {
      this.#settle();
      isCutShort = steps % 256 === 0 && Date.now() >= stopAt;
    }

    const end = this.#lastActivity;
    this.#waits.close(end);
    for (const [id, { run, queue, name }] of this.#live) {
      if (run.hasEnded) continue;
      this.#note(
        "job-stuck",
        queue,
        name,
        this.#scheduler.why(id)?.message ?? "It was still running as the replay ended.",
      );
    }
    return {
      seconds: toSeconds(end),
      isCutShort,
      jobs: this.#entries.flatMap((entry) => this.#resultOf(entry)),
      problems: [...this.#problems.values()],
      useOf: (queue) => (queue === undefined ? this.#cluster : this.#accountOf(queue)).use(end, this.#total),
    };
  }

  #causeOf({ id, cappedAt }: JobRun): Blame | undefined {
    const scheduler = this.#scheduler;
    const { limit, setting } = scheduler.why(id) ?? (cappedAt && scheduler.ceiling(id, cappedAt)) ?? {};
    if (setting !== undefined && !this.#properties.has(setting))
      this.#properties.set(setting, propertyOf(scheduler.config, setting));
    return limit && { limit, property: this.#properties.get(setting) ?? null };
  }

  #resultOf({ run, isAdmitted, ...entry }: Entry): JobResult {
    const { job, finishedAt, preempted } = run;
    const delays = this.#waits.delays.get(run) ?? [];
    const submit = toMs(job.submit ?? 0);
    return {
      ...entry,
      submit: toSeconds(submit),
      wait: isAdmitted ? toSeconds(delays.reduce((total, { waited }) => total + waited, 0)) : null,
      turnaround: finishedAt === undefined ? null : toSeconds(finishedAt - submit),
      preempted: { containers: preempted.containers, seconds: toSeconds(preempted.workMs) },
      delays: delays
        .map((each) => ({ ...each, waited: toSeconds(each.waited), slowed: toSeconds(each.slowed) }))
        .sort(longestFirst),
      ...(job.actual && { actual: job.actual }),
    };
  }

  /** Moves the clock to the next thing that happens, and does it. False when nothing more will. */
  #step(lastSlot: number): boolean {
    const due = this.#agenda.peek()?.time;
    const wakeAt = this.#scheduler.wakeAt ?? Infinity;
    const isOver =
      due === undefined && (this.#live.size === 0 || wakeAt > Math.max(this.#lastActivity, lastSlot) + PATIENCE_MS);
    if (isOver) return false;
    const next = Math.min(due ?? Infinity, wakeAt);
    if (next > this.now) {
      this.#waits.pass(this.now, next);
      this.now = next;
    }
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

  #accountOf(queue: string): Account {
    const account = this.#accounts.get(queue) ?? new Account();
    this.#accounts.set(queue, account);
    return account;
  }

  #submit(job: WorkloadJob, index: number, deadline: number | null): void {
    const applicationId = `job-${index + 1}`;
    const { name = applicationId, user = "user", priority, label, master, command, executors } = job;
    // A job whose reservation was refused takes its chances without.
    const booking = job.reservation === undefined ? undefined : this.#scheduler.reservation(job.reservation);
    const [first] = job.stages;
    const worker = executors ?? (first && groupsOf(first)[0]);
    const submission = {
      applicationId,
      name,
      user,
      priority,
      label,
      queue: booking?.queue ?? this.#queueOf(job.queue),
      reservationId: booking?.reservation.id,
      isImagined: true,
      skipsAcls: true,
      isCommand: command,
      isYarnMaster: this.#isHadoop && !executors,
      executorResource: master && worker && !command ? toResource(worker.resources) : undefined,
    };
    const commands = this.#scheduler.handle({ type: "application-submitted", ...submission }, this.now);
    const application = this.#scheduler.applications.get(applicationId);
    const queue = application?.queue ?? this.#pathOf(submission.queue);
    const run = new JobRun(applicationId, job, [this.#accountOf(queue), this.#cluster], this, this);
    const entry = { name, user, queue, label: application?.partition ?? "", deadline, run, isAdmitted: !!application };
    this.#entries[index] = entry;
    this.#live.set(applicationId, entry);
    this.#lastActivity = this.now;
    for (const command of commands) this.#obey(command);
    if (!run.hasEnded) run.start();
  }

  /** A job that is refused still counts for the queue that it named, if there is one. */
  #pathOf(asked: string): string {
    try {
      return findQueue(this.#scheduler.config, asked).path;
    } catch {
      return asked;
    }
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
      if (this.#jobsLeft.has(name)) this.send({ type: "reservation-expected", reservationId: name });
    } catch (error) {
      if (!(error instanceof Error && "code" in error)) throw error;
      this.#note("reservation-refused", queue, name, error.message);
    }
  }

  #obey(command: SchedulerCommand): void {
    const runOf = (id: string) => this.#live.get(id)?.run;
    if (command.type === "retire") {
      const run = runOf(command.application.id);
      run?.end();
      this.#leave(run?.job.reservation);
      this.#live.delete(command.application.id);
    } else if (command.type === "launch") {
      this.#lastActivity = this.now;
      runOf(command.container.applicationId)?.launched(command.container);
    } else if (command.type === "kill") {
      this.send({ type: "container-exited", container: command.container });
      if (command.preempted !== undefined) runOf(command.container.applicationId)?.killed(command.container);
    } else if (command.type === "warn" || command.type === "reprieve") {
      runOf(command.container.applicationId)?.hear(command);
    } else if ("applicationId" in command) {
      const run = runOf(command.applicationId);
      if (!run) return;
      if (command.type === "recall") run.hear(command);
      else if ("refusal" in command) this.failed(run, command.refusal.message, "job-refused");
      else this.failed(run, command.diagnostics);
    }
  }

  /** A reservation is released as its last job ends. */
  #leave(reservationId: string | undefined): void {
    if (reservationId === undefined) return;
    const left = (this.#jobsLeft.get(reservationId) ?? 0) - 1;
    this.#jobsLeft.set(reservationId, left);
    if (left === 0) this.send({ type: "reservation-released", reservationId });
  }

  #note(kind: WorkloadProblem["kind"], queue: string, first: string, said: string): void {
    // To the scheduler, the workload starts as 1970 does.
    const message = said.replace(/\b197\d-\d\d-\d\dT[\d:.]+Z/g, (date) => roughDuration(Date.parse(date)));
    const known = this.#problems.get(`${kind} ${queue}`) ?? { kind, queue, count: 0, first, message };
    this.#problems.set(`${kind} ${queue}`, { ...known, count: known.count + 1 });
  }
}
