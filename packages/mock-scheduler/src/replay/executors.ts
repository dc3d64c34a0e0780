import { NO_RESOURCE, type Resource } from "@heddle/resources";
import { type Decision, type ExecutorUse, Sizing } from "@heddle/resources/internal/sizing";
import type { Container } from "@heddle/scheduler";
import { toResource } from "../cluster/job.js";
import { toMs, type WorkloadExecutors } from "../workload/model.js";
import { Executor, type Run } from "./executor.js";
import type { Requests } from "./requests.js";
import type { Stages } from "./stages.js";
import { type Crew, CUT_SHORT, type Foreman, type Notice, type Tasks, type World } from "./world.js";

const NO_BACKLOG = { tasks: 0, executors: 0, resource: NO_RESOURCE };
const isSame = (a: ExecutorUse, b?: ExecutorUse) =>
  a.use === b?.use && a.isFragile === b.isFragile && a.holdsData === b.holdsData;

/** Runs tasks on executors as a Heddle driver does. It grows and shrinks by the same `Sizing` as a real pool. */
export class ExecutorCrew implements Crew {
  cappedAt: Resource | undefined;
  readonly #resource: Resource;
  readonly #executors = new Map<string, Executor>();
  readonly #sizing = new Sizing();
  /** The tasks that wait for an executor, and how many of them there are in all. */
  readonly #line: { readonly tasks: Tasks; left: number }[] = [];
  #waiting = 0;
  readonly #gangs: Tasks[] = [];
  #isGangSeated = false;
  /** Leaves out a gang's. */
  #running = 0;
  #most = 0;
  #closed: ReadonlySet<string> = new Set();
  #reviewAt = Infinity;
  #hasReported = false;
  #hasStarted = false;

  constructor(
    private readonly job: Foreman,
    private readonly requests: Requests,
    private readonly stages: Stages,
    private readonly world: World,
    private readonly settings: WorkloadExecutors,
  ) {
    this.#resource = toResource(settings.resources);
    this.#reviewSoon();
  }

  take(tasks: Tasks): void {
    const { gang, count = 1 } = tasks.group;
    const room = gang ? Math.max(1, this.world.obtainable(this.job.id, this.#resource)) : Infinity;
    if (count > room)
      this.job.fail(`Its limits have room for ${room} executors, so a group of ${count} can never start.`);
    else if (gang) this.#gangs.push(tasks);
    else this.#enqueue(tasks, count, "push");
    this.#reviewSoon();
  }

  launched({ requestId }: Container): void {
    const executor = this.#executors.get(requestId);
    if (!executor) return;
    executor.isGranted = true;
    const { isFragile, holdsData, isBorrowed } = executor;
    if (isBorrowed || this.settings.least) this.#reviewSoon();
    else this.#report([[requestId, { use: "busy", isFragile, holdsData }]]);
    const { startup = 0, laterStartup = startup } = this.settings;
    this.world.at(this.world.now + toMs(this.#hasStarted ? laterStartup : startup), () => {
      executor.isJoined = this.#hasStarted = true;
      if (this.job.isOn) this.#carryOn(executor);
    });
  }

  preempted({ requestId }: Container): void {
    const executor = this.#executors.get(requestId);
    if (!executor) return;
    const { run } = executor;
    if (run) {
      this.#stop(run);
      this.job.lost(0, run.executors.length * (this.world.now - run.startedAt));
      if (!run.tasks.group.gang) this.#enqueue(run.tasks, 1, "unshift");
    }
    this.job.lost(1, 0);
    this.#remove(executor);
    if (run?.tasks.group.once) this.job.fail(CUT_SHORT);
  }

  hear(notice: Notice): void {
    if (notice.type === "recall")
      this.#sizing.recalls = notice.recalls.map(({ requestId, others }) => ({ id: requestId, others }));
    else this.#sizing.warned[notice.type === "warn" ? "add" : "delete"](notice.container.requestId);
    this.#answer();
    // A reprieve, or the end of a recall, may open an executor that is idle.
    if (this.#running < this.#executors.size - this.requests.waiting) this.#reviewSoon();
  }

  #enqueue(tasks: Tasks, left: number, how: "push" | "unshift"): void {
    this.#line[how]({ tasks, left });
    this.#waiting += left;
  }

  #reviewSoon(at = this.world.now): void {
    if (at >= this.#reviewAt) return;
    this.#reviewAt = at;
    this.world.at(at, () => {
      if (this.#reviewAt !== at || !this.job.isOn) return;
      this.#reviewAt = Infinity;
      this.#review();
    });
  }

  #review(): void {
    const { now } = this.world;
    const { least = 0, most } = this.settings;
    this.#answer();
    this.#muster();
    for (const executor of this.#executors.values())
      if (this.#waiting > 0 && this.#isOpen(executor) && !executor.run && !executor.isBorrowed)
        this.#startNext(executor);

    const demand = this.#waiting + this.#running;
    if (demand > this.#most || this.#most === 0)
      this.#most = most ?? Math.max(1, least, this.#most, this.world.obtainable(this.job.id, this.#resource));
    const decision = this.#sizing.decide(this.#executors, { least, wanted: Math.min(demand, this.#most) }, now);
    this.#part(decision);
    this.#ask(decision.lacking, false);
    this.#report(decision.uses);
    this.cappedAt = most === undefined && demand > this.#most ? this.#resource : undefined;
    this.job.changed();
    this.#reviewSoon(decision.wakeAt);
  }

  /** One that has just come free answers a recall before it is given its next task. */
  #answer(): void {
    const sizing = this.#sizing;
    if (sizing.recalls.length + sizing.warned.size + this.#closed.size > 0)
      this.#part(sizing.part(this.#executors, this.world.now));
  }

  /** An executor is free. In the middle of a stage, a whole review would only give it the next task. */
  #carryOn(executor: Executor): void {
    this.#answer();
    const isSteady =
      this.#waiting > 0 &&
      this.#waiting + this.#running >= this.#executors.size + Number(this.cappedAt !== undefined) &&
      this.#gangs.length === 0 &&
      this.#reviewAt > this.world.now;
    const mayWork = this.#executors.has(executor.id) && this.#isOpen(executor) && executor.told?.use === "busy";
    if (isSteady && mayWork && !this.#line[0]?.tasks.group.once) this.#startNext(executor);
    else this.#reviewSoon();
  }

  #isOpen({ id, isJoined }: Executor): boolean {
    return isJoined && !this.#closed.has(id);
  }

  #ask(count: number, gang: boolean): void {
    if (count <= 0) return;
    for (const id of this.requests.ask({ role: "executor", resource: this.#resource, gang, isSpare: !gang }, count))
      this.#executors.set(id, new Executor(id, gang, this.settings, this.stages));
  }

  #report(uses: Iterable<[string, ExecutorUse]>): void {
    const executors: (ExecutorUse & { requestId: string })[] = [];
    for (const [requestId, use] of uses) {
      const executor = this.#executors.get(requestId);
      if (executor?.isGranted === false && use.use === "idle") this.#remove(executor);
      if (!executor?.isGranted || isSame(use, executor.told)) continue;
      executor.told = use;
      executors.push({ requestId, ...use });
    }
    if (executors.length === 0 && this.#hasReported) return;
    this.#hasReported = true;
    this.world.send({ type: "use-reported", applicationId: this.job.id, executors, backlog: NO_BACKLOG });
  }

  #part({ closed, leavers }: Pick<Decision, "closed" | "leavers">): void {
    this.#closed = closed;
    for (const { id } of leavers) {
      const leaver = this.#executors.get(id);
      if (!leaver) continue;
      // The manager counts one that goes after a warning as preempted.
      if (leaver.isGranted && this.#sizing.warned.has(id)) this.job.lost(1, 0);
      const heir = leaver.outputs && [...this.#executors.values()].find((each) => this.#isOpen(each));
      if (heir) {
        for (const [tasks, count] of leaver.outputs ?? []) heir.keepOutput(tasks, count);
        leaver.outputs = undefined;
      }
      this.#remove(leaver);
    }
  }

  #remove({ id, outputs }: Executor): void {
    this.#executors.delete(id);
    this.requests.drop(id);
    for (const [tasks, count] of outputs ?? []) {
      if (this.stages.isOver || tasks.stage < this.stages.current - 1) continue;
      this.stages.redo(count);
      this.#enqueue(tasks, count, "unshift");
      this.job.lost(0, count * tasks.durationMs);
    }
    this.#reviewSoon();
  }

  /** Seats the next gang on the executors that there are, and asks for what is lacking all at once. */
  #muster(): void {
    const [gang] = this.#gangs;
    if (!gang || this.#isGangSeated) return;
    const { count = 1 } = gang.group;
    const all = [...this.#executors.values()];
    const open = all.filter((each) => this.#isOpen(each));
    if (open.length >= count) {
      const free = open.filter(({ run }) => !run);
      if (free.length >= count) this.#start(gang, free.slice(0, count));
      return;
    }
    const borrowed = all.filter(({ isBorrowed }) => isBorrowed);
    const own = Math.max(this.settings.least ?? 0, open.filter(({ isBorrowed }) => !isBorrowed).length);
    const lacking = Math.max(0, count - own);
    if (borrowed.length === lacking || (borrowed.length > lacking && borrowed[0]?.isGranted)) return;
    for (const executor of borrowed) this.#remove(executor);
    this.#ask(lacking, true);
  }

  #startNext(executor: Executor): void {
    const [next] = this.#line;
    if (!next) return;
    this.#waiting--;
    if (--next.left === 0) this.#line.shift();
    this.#start(next.tasks, [executor]);
  }

  #start(tasks: Tasks, executors: readonly Executor[]): void {
    const run = { tasks, executors, startedAt: this.world.now };
    for (const executor of executors) executor.run = run;
    if (tasks.group.gang) this.#isGangSeated = true;
    else this.#running++;
    this.world.at(run.startedAt + tasks.durationMs, () => {
      if (this.job.isOn && executors[0]?.run === run) this.#complete(run);
    });
  }

  #stop({ tasks, executors }: Run): void {
    for (const executor of executors) executor.run = undefined;
    if (tasks.group.gang) this.#isGangSeated = false;
    else this.#running--;
  }

  #complete(run: Run): void {
    const { tasks, executors } = run;
    const [executor] = executors;
    this.#stop(run);
    if (tasks.group.gang) {
      this.#gangs.shift();
      for (const each of this.#executors.values()) each.isBorrowed = false;
    } else if (tasks.group.shuffle) executor?.keepOutput(tasks, 1);
    this.stages.complete(executors.length);
    if (!this.job.isOn) return;
    if (executor && !tasks.group.gang && !tasks.group.once) this.#carryOn(executor);
    else this.#reviewSoon();
  }
}
