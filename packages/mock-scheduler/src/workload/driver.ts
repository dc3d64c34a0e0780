import type { Resource } from "@heddle/resources";
import type { Container, SchedulerEvent } from "@heddle/scheduler";
import { toResource } from "../cluster/job.js";
import type { Account } from "./accounts.js";
import { groupsOf, type WorkloadJob } from "./model.js";

/** What a driver needs of the simulation around it. */
export interface World {
  readonly now: number;
  send(event: SchedulerEvent): void;
  at(time: number, action: () => void): void;
}

interface Shape {
  readonly role: Container["role"];
  readonly resource: Resource;
  readonly durationMs: number;
  readonly gang: boolean;
}

/** One request, from when it is made until its container has ended. */
interface Piece {
  readonly shape: Shape;
  readonly askedAt: number;
  /** The ids that were asked for with it. */
  readonly siblings: readonly string[];
  container?: Container;
}

export const toMs = (seconds: number): number => Math.round(seconds * 1000);

/** Plays one job's application master: it asks stage by stage, and asks again for what is taken from it. */
export class Driver {
  readonly #pieces = new Map<string, Piece>();
  #requests = 0;
  #stage = 0;
  /** The containers of the stage that have yet to complete. */
  #remaining = 0;
  #ended = false;

  constructor(
    readonly id: string,
    readonly job: WorkloadJob,
    private readonly deadline: number | undefined,
    private readonly accounts: readonly Account[],
    private readonly world: World,
  ) {
    for (const account of accounts) {
      account.jobs++;
      if (deadline !== undefined) account.deadlines++;
    }
  }

  get hasEnded(): boolean {
    return this.#ended;
  }

  start(): void {
    const { master } = this.job;
    if (master) this.#ask({ role: "master", resource: toResource(master), durationMs: Infinity, gang: false }, 1);
    else this.#nextStage();
  }

  launched(container: Container): void {
    const piece = this.#pieces.get(container.requestId);
    if (!piece) return;
    const { now } = this.world;
    piece.container = container;
    for (const account of this.accounts) {
      account.waits.push(now - piece.askedAt);
      account.waiting.change(now, -1);
      account.hold(now, container.resource, 1);
    }
    if (container.role !== "master") this.world.at(now + piece.shape.durationMs, () => this.#complete(container));
    else if (this.#stage === 0) this.#nextStage();
  }

  preempted({ requestId }: Container): void {
    const piece = this.#pieces.get(requestId);
    if (!piece) return;
    const lost = (piece.shape.gang ? piece.siblings : [requestId]).filter((id) => this.#pieces.has(id));
    for (const id of lost) {
      const ranMs = this.world.now - (this.#drop(id)?.startedAt ?? this.world.now);
      for (const account of this.accounts) {
        account.preempted++;
        account.preemptedMs += ranMs;
      }
      if (id !== requestId) this.world.send({ type: "request-released", applicationId: this.id, requestId: id });
    }
    this.#ask(piece.shape, lost.length);
  }

  /** Ends the job, which has succeeded only if all its stages have. */
  end(): void {
    if (this.#ended) return;
    this.#ended = true;
    for (const id of this.#pieces.keys()) this.#drop(id);
    const status = this.#stage > this.job.stages.length ? "SUCCEEDED" : "FAILED";
    this.world.send({ type: "application-finished", applicationId: this.id, outcome: { status, diagnostics: "" } });
  }

  #drop(id: string): Container | undefined {
    const container = this.#pieces.get(id)?.container;
    this.#pieces.delete(id);
    for (const account of this.accounts) {
      if (container) account.hold(this.world.now, container.resource, -1);
      else account.waiting.change(this.world.now, -1);
    }
    return container;
  }

  #complete(container: Container): void {
    if (!this.#pieces.has(container.requestId)) return;
    this.#drop(container.requestId);
    this.world.send({ type: "container-exited", container });
    if (--this.#remaining === 0) this.#nextStage();
  }

  #nextStage(): void {
    const { now } = this.world;
    const stage = this.job.stages[this.#stage++];
    if (!stage) {
      for (const account of this.accounts) {
        account.turnarounds.push(now - toMs(this.job.submit ?? 0));
        if (this.deadline !== undefined && now <= toMs(this.deadline)) account.deadlinesMet++;
      }
      this.end();
      return;
    }
    for (const { count = 1, resources, duration, delay = 0, gang = false } of groupsOf(stage)) {
      const shape = { role: "executor", resource: toResource(resources), durationMs: toMs(duration), gang } as const;
      this.#remaining += count;
      if (delay > 0) this.world.at(now + toMs(delay), () => this.#ask(shape, count));
      else this.#ask(shape, count);
    }
  }

  #ask(shape: Shape, count: number): void {
    if (this.#ended) return;
    const { role, resource, gang } = shape;
    const siblings = Array.from({ length: count }, () => String(++this.#requests));
    for (const id of siblings) this.#pieces.set(id, { shape, askedAt: this.world.now, siblings, container: undefined });
    for (const account of this.accounts) account.waiting.change(this.world.now, count);
    const requests = siblings.map((id) => ({ id, role, resource, preferredHosts: [] }));
    this.world.send({ type: "containers-requested", applicationId: this.id, requests, gang });
  }
}
