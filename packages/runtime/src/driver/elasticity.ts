import { setMaxListeners } from "node:events";
import { type Decision, type Places, Sizing } from "@heddle/resources/internal/sizing";
import type { ExecutorUse, Launcher, Recall } from "../launcher.js";
import type { Executor } from "./executor.js";
import { Reporter } from "./reporter.js";
import type { Roster } from "./roster.js";

/** How long a leaver has to hand its files over while another job waits, and while none does. The rest is recomputed. */
const HANDOVER_MS = { urgent: 1500, calm: 30_000 };
const MOST_EXECUTORS = 10_000;

/** Something that runs work on a pool: a context's jobs, or a group. It calls `review` when any of this changes. */
export interface Tenant {
  /** Its tasks that could run now or do, and how many of those wait. */
  readonly demand?: { readonly tasks: number; readonly waitingTasks: number };
  useOf(id: string): ExecutorUse;
  /** An idle executor is about to go. `signal` ends the time for handing over to `heir`. False makes it stay. */
  vacate?(leaver: Executor, heir: Executor | undefined, signal: AbortSignal): Promise<boolean>;
}

export interface Limits {
  readonly least: number;
  readonly most: number;
  /** The most follows the cluster's size, so the work beyond it is a reason to add machines. */
  readonly isOpenEnded: boolean;
}

interface ElasticityEvents {
  wanted(ids: readonly string[]): void;
  closed(id: string): void;
  reopened(id: string): void;
  released(executor: Executor): void;
}

/** Carries out the decisions of `Sizing`: asks for executors, sees leavers out, and keeps the launcher informed. */
export class Elasticity {
  readonly tenants = new Set<Tenant>();
  limits: Limits = { least: 0, most: 0, isOpenEnded: false };
  readonly #sizing = new Sizing();
  #closed: ReadonlySet<string> = new Set();
  readonly #reporter = new Reporter();
  #wake: { readonly at: number; readonly timer: NodeJS.Timeout } | undefined;
  #isReviewing = false;
  #isStopped = false;

  constructor(
    private readonly roster: Roster,
    private readonly launcher: Launcher,
    private readonly events: ElasticityEvents,
  ) {}

  /** Whether the executor may be given new work. */
  isOpen(id: string): boolean {
    return !this.#closed.has(id) && this.roster.isConnected(id);
  }

  warn(id: string, isWarned: boolean): void {
    this.#sizing.warned[isWarned ? "add" : "delete"](id);
    this.review();
  }

  recall(recalls: readonly Recall[]): void {
    this.#sizing.recalls = recalls;
    this.review();
  }

  review(): void {
    if (this.#isStopped) return;
    if (this.#isReviewing) {
      queueMicrotask(() => this.review());
      return;
    }
    this.#isReviewing = true;
    try {
      const now = performance.now();
      const { least, most, isOpenEnded } = this.limits;
      const demands = [...this.tenants].flatMap(({ demand }) => demand ?? []);
      const total = (key: "tasks" | "waitingTasks") => demands.reduce((sum, demand) => sum + demand[key], 0);
      const decision = this.#sizing.decide(this.#places(), { least, wanted: Math.min(total("tasks"), most) }, now);
      this.#part(decision);
      if (decision.lacking > 0) this.events.wanted(Array.from({ length: decision.lacking }, () => this.roster.enrol()));
      const unasked = isOpenEnded ? Math.max(0, Math.min(total("tasks"), MOST_EXECUTORS) - most) : 0;
      this.#wakeAt(decision.wakeAt, now);
      if (!this.launcher.report) return;
      const report = this.#reporter.next(decision.uses, { waitingTasks: total("waitingTasks"), unasked }, now);
      if (typeof report === "number") this.#wakeAt(report, now);
      else this.launcher.report(report);
    } finally {
      this.#isReviewing = false;
    }
  }

  /** Lets an executor that has just come free answer a recall, before it is given its next task. */
  answerRecalls(): void {
    if (this.#sizing.recalls.length > 0) this.#part(this.#sizing.part(this.#places(), performance.now()));
  }

  stop(): void {
    this.#isStopped = true;
    clearTimeout(this.#wake?.timer);
  }

  #places(): Places {
    const places = this.roster.places.map((place) => {
      const uses = Array.from(this.tenants, (tenant) => tenant.useOf(place.id));
      const has = (use: ExecutorUse["use"]) => uses.some((each) => each.use === use);
      const use = has("kept") ? "kept" : has("busy") ? "busy" : "idle";
      const any = (trait: "isFragile" | "holdsData") => uses.some((each) => each[trait]);
      return [place.id, { ...place, use, isFragile: any("isFragile"), holdsData: any("holdsData") }] as const;
    });
    return new Map(places);
  }

  #part({ closed, leavers }: Pick<Decision, "closed" | "leavers">): void {
    const before = this.#closed;
    this.#closed = closed;
    for (const id of closed) if (!before.has(id)) this.events.closed(id);
    for (const id of before) if (!closed.has(id) && this.roster.isConnected(id)) this.events.reopened(id);
    for (const { id, isUrgent } of leavers) void this.#seeOut(id, isUrgent).then(() => this.review());
  }

  async #seeOut(id: string, isUrgent: boolean): Promise<void> {
    const { executors } = this.roster;
    const leaver = executors.find((executor) => executor.id === id);
    if (leaver) {
      const isFit = ({ id }: Executor) =>
        this.isOpen(id) && (isUrgent || this.#sizing.isLasting(id, performance.now()));
      const heirs = executors.filter(isFit);
      const heir = heirs.find(({ host }) => host === leaver.host) ?? heirs[0];
      const signal = AbortSignal.timeout(isUrgent ? HANDOVER_MS.urgent : HANDOVER_MS.calm);
      setMaxListeners(0, signal);
      const answers = await Promise.all(Array.from(this.tenants, (tenant) => tenant.vacate?.(leaver, heir, signal)));
      if (answers.includes(false)) {
        this.#sizing.stay(id, performance.now());
        return;
      }
    }
    if (!this.#isStopped && this.roster.dismiss(id) && leaver) this.events.released(leaver);
  }

  #wakeAt(at: number, now: number): void {
    if (at >= (this.#wake?.at ?? Number.POSITIVE_INFINITY)) return;
    clearTimeout(this.#wake?.timer);
    const wake = () => {
      this.#wake = undefined;
      this.review();
    };
    this.#wake = { at, timer: setTimeout(wake, Math.ceil(at - now)).unref() };
  }
}
