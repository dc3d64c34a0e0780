import type { Resource } from "@heddle/resources";
import { StageLog } from "./stage-log.js";
import type { Trace, TracedExecutors } from "./trace.js";

/** Records an application as work, so that a simulation can run it under other queues. */
export class Tracer {
  readonly stages: StageLog;
  #executors: Omit<TracedExecutors, "startup">;
  /** Of each request that has not been granted, whether it is part of a gang. */
  readonly #waiting = new Map<string, boolean>();
  readonly #grantedAt = new Map<string, number>();
  readonly #startups = { count: 0, totalMs: 0 };
  readonly #held = { since: undefined as number | undefined, totalMs: 0 };

  constructor(origin: number, resources: Resource) {
    this.stages = new StageLog(origin);
    this.#executors = { resources, least: 0, most: 0, cache: false, fragile: false };
  }

  note(traits: Partial<Omit<TracedExecutors, "startup">>): void {
    this.#executors = { ...this.#executors, ...traits };
  }

  asked(ids: readonly string[], isGang: boolean): void {
    for (const id of ids) this.#waiting.set(id, isGang);
    this.#review();
  }

  granted(id: string): void {
    if (this.#waiting.delete(id)) this.#grantedAt.set(id, performance.now());
    this.#review();
  }

  joined(id: string): void {
    const now = performance.now();
    this.#startups.count++;
    this.#startups.totalMs += now - (this.#grantedAt.get(id) ?? now);
  }

  gone(ids: Iterable<string>): void {
    for (const id of ids) for (const known of [this.#waiting, this.#grantedAt]) known.delete(id);
    this.#review();
  }

  describe(): Trace {
    this.#review();
    const startup = this.#startups.totalMs / (this.#startups.count || 1) / 1000;
    return { executors: { ...this.#executors, startup }, ...this.stages.describe(), waited: this.#held.totalMs / 1000 };
  }

  /** A job can go on with fewer executors than it asked for, but not with none, or with part of a gang. */
  #review(): void {
    const now = performance.now();
    const isHeld = this.#grantedAt.size === 0 ? this.#waiting.size > 0 : [...this.#waiting.values()].includes(true);
    this.#held.totalMs += now - (this.#held.since ?? now);
    this.#held.since = isHeld ? now : undefined;
  }
}
