import type { Resource } from "@heddle/resources";
import { StageLog } from "./stage-log.js";
import type { Trace, TracedExecutors } from "./trace.js";

/** A context's first executors wait a little for each other, which counts as starting. A longer pause is the script's. */
const GRACE_MS = 600;

type Traits = Omit<TracedExecutors, "startup" | "laterStartup">;

const meanSeconds = ({ count, totalMs }: { count: number; totalMs: number }) => totalMs / (count || 1) / 1000;

/** Records an application as work, so that a simulation can run it under other queues. */
export class Tracer {
  readonly stages: StageLog;
  #executors: Traits;
  /** Of each request that has not been granted, whether it is part of a gang. */
  readonly #waiting = new Map<string, boolean>();
  readonly #granted = new Map<string, { readonly at: number; readonly wave: "first" | "later"; joinedAt?: number }>();
  /** Those that are granted before any has joined start together, and so more slowly than one that comes later. */
  readonly #startups = { first: { count: 0, totalMs: 0 }, later: { count: 0, totalMs: 0 } };
  readonly #held = { since: undefined as number | undefined, totalMs: 0 };

  constructor(origin: number, resources: Resource) {
    this.stages = new StageLog(origin);
    this.#executors = { resources, least: 0, most: 0, cache: false, fragile: false };
  }

  note(traits: Partial<Traits>): void {
    this.#executors = { ...this.#executors, ...traits };
  }

  asked(ids: readonly string[], isGang: boolean): void {
    for (const id of ids) this.#waiting.set(id, isGang);
    this.#review();
  }

  granted(id: string): void {
    const wave = this.#startups.first.count === 0 ? "first" : "later";
    if (this.#waiting.delete(id)) this.#granted.set(id, { at: performance.now(), wave });
    this.#review();
  }

  joined(id: string): void {
    const executor = this.#granted.get(id);
    if (!executor) return;
    executor.joinedAt = performance.now();
    this.#startups[executor.wave].count++;
    this.#startups[executor.wave].totalMs += executor.joinedAt - executor.at;
  }

  /** It has been given a task. */
  working(id: string): void {
    const executor = this.#granted.get(id);
    if (executor?.joinedAt === undefined) return;
    const idleMs = performance.now() - executor.joinedAt;
    if (idleMs < GRACE_MS) this.#startups[executor.wave].totalMs += idleMs;
    executor.joinedAt = undefined;
  }

  gone(ids: Iterable<string>): void {
    for (const id of ids) for (const known of [this.#waiting, this.#granted]) known.delete(id);
    this.#review();
  }

  describe(): Trace {
    this.#review();
    const { first, later } = this.#startups;
    const executors = { ...this.#executors, startup: meanSeconds(first), laterStartup: meanSeconds(later) };
    return { executors, ...this.stages.describe(), waited: this.#held.totalMs / 1000 };
  }

  /** A job can go on with fewer executors than it asked for, but not with none, or with part of a gang. */
  #review(): void {
    const now = performance.now();
    const isHeld = this.#granted.size === 0 ? this.#waiting.size > 0 : [...this.#waiting.values()].includes(true);
    this.#held.totalMs += now - (this.#held.since ?? now);
    this.#held.since = isHeld ? now : undefined;
  }
}
