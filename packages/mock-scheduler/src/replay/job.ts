import type { Container } from "@heddle/scheduler";
import { toResource } from "../cluster/job.js";
import { toMs, type WorkloadJob } from "../workload/model.js";
import type { Account } from "./accounts.js";
import { ContainerCrew } from "./containers.js";
import { ExecutorCrew } from "./executors.js";
import { Requests } from "./requests.js";
import { Stages } from "./stages.js";
import type { Crew, Foreman, Notice, World } from "./world.js";

export interface JobEvents {
  /** What it lacks may have changed. */
  changed(run: JobRun): void;
  failed(run: JobRun, why: string): void;
}

/** One job on its way, from its submission to its end. It does what its application master would. */
export class JobRun {
  readonly preempted = { containers: 0, workMs: 0 };
  hasEnded = false;
  /** Set only if it has succeeded. */
  finishedAt: number | undefined;
  readonly requests: Requests;
  #crew: Crew | undefined;
  #foreman: { isOn: boolean } = { isOn: false };

  constructor(
    readonly id: string,
    readonly job: WorkloadJob,
    accounts: readonly Account[],
    private readonly world: World,
    private readonly events: JobEvents,
  ) {
    this.requests = new Requests(id, accounts, world, () => events.changed(this));
  }

  get cappedAt(): Crew["cappedAt"] {
    return this.#crew?.cappedAt;
  }

  start(): void {
    const { master } = this.job;
    if (master) this.requests.ask({ role: "master", resource: toResource(master), gang: false, isSpare: false }, 1);
    else this.#begin();
  }

  launched(container: Container): void {
    if (!this.requests.grant(container)) return;
    if (container.role === "executor") this.#crew?.launched(container);
    else if (!this.#crew) this.#begin();
  }

  hear(notice: Notice): void {
    this.#crew?.hear?.(notice);
  }

  killed(container: Container): void {
    if (!this.requests.has(container.requestId)) return;
    if (container.role === "executor") {
      this.#crew?.preempted(container);
      return;
    }
    const { rerun = true, executors, stages } = this.job;
    // A master of containers takes up where it was, as MapReduce's does. A driver or a command begins again.
    const startsOver = executors !== undefined || stages.length === 0;
    if (startsOver) this.#dismiss();
    const lost = startsOver ? this.requests.dropAll() : [this.requests.drop(container.requestId) ?? container];
    for (const { startedAt } of lost) this.#lost(0, this.world.now - startedAt);
    this.#lost(1, 0);
    if (rerun) this.start();
    else this.events.failed(this, "Its master was preempted, and is not run again.");
  }

  end(status: "SUCCEEDED" | "FAILED" = "FAILED"): void {
    if (this.hasEnded) return;
    this.hasEnded = true;
    if (status === "SUCCEEDED") this.finishedAt = this.world.now;
    this.#dismiss();
    this.world.send({ type: "application-finished", applicationId: this.id, outcome: { status, diagnostics: "" } });
    this.requests.dropAll();
  }

  #lost(containers: number, workMs: number): void {
    this.preempted.containers += containers;
    this.preempted.workMs += workMs;
  }

  #dismiss(): void {
    this.#foreman.isOn = false;
    this.#crew = undefined;
    this.events.changed(this);
  }

  #begin(): void {
    const { world, requests } = this;
    const { executors, linger = 0 } = this.job;
    const foreman = {
      id: this.id,
      isOn: true as boolean,
      lost: (containers, workMs) => this.#lost(containers, workMs),
      fail: (why) => this.events.failed(this, why),
      changed: () => this.events.changed(this),
    } satisfies Foreman;
    const finish = () => foreman.isOn && this.end("SUCCEEDED");
    const stages = new Stages(
      this.job.stages,
      world,
      (tasks) => foreman.isOn && crew.take(tasks),
      () => (linger > 0 ? world.at(world.now + toMs(linger), finish) : finish()),
    );
    const crew: Crew = executors
      ? new ExecutorCrew(foreman, requests, stages, world, executors)
      : new ContainerCrew(foreman, requests, stages, world);
    [this.#foreman, this.#crew] = [foreman, crew];
    stages.next();
  }
}
