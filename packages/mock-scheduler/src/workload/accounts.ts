import type { Resource } from "@heddle/resources";
import { Series } from "./series.js";

/** In seconds. Null where there was nothing to measure. */
export interface Spread {
  readonly median: number | null;
  readonly p95: number | null;
}

/** What became of one queue's work, or of the whole cluster's. */
export interface WorkloadFigures {
  readonly jobs: number;
  readonly finished: number;
  /** From a container's being asked for until its start. */
  readonly wait: Spread;
  /** From a finished job's submission until its end. */
  readonly turnaround: Spread;
  /** The share of the cluster that was held, from the start until the last job's end. */
  readonly utilisation: { readonly memory: number; readonly vcores: number };
  /** Containers that were taken away, and the time that they had run. */
  readonly preempted: { readonly containers: number; readonly seconds: number };
  /** A job that never finishes misses its deadline. */
  readonly deadlines: { readonly total: number; readonly missed: number };
  /** Averages over each `stepSeconds`: the share of the cluster's memory held, and the containers waiting. */
  readonly timeline: {
    readonly stepSeconds: number;
    readonly memory: readonly number[];
    readonly waiting: readonly number[];
  };
}

function spreadOf(milliseconds: readonly number[]): Spread {
  const sorted = Float64Array.from(milliseconds).sort();
  const atRank = (share: number) => {
    const value = sorted[Math.ceil(share * sorted.length) - 1];
    return value === undefined ? null : value / 1000;
  };
  return { median: atRank(0.5), p95: atRank(0.95) };
}

export class Account {
  jobs = 0;
  deadlines = 0;
  deadlinesMet = 0;
  preempted = 0;
  preemptedMs = 0;
  readonly waits: number[] = [];
  readonly turnarounds: number[] = [];
  readonly waiting = new Series();
  readonly #memory = new Series();
  readonly #vcores = new Series();

  hold(now: number, resource: Resource, sign: 1 | -1): void {
    this.#memory.change(now, sign * resource["memory-mb"]);
    this.#vcores.change(now, sign * resource.vcores);
  }

  figures(end: number, cluster: Resource): WorkloadFigures {
    const rounded = (value: number) => Math.round(value * 1e4) / 1e4;
    const memory = this.#memory.averages(end).map((held) => rounded(held / cluster["memory-mb"]));
    this.#vcores.change(end, 0);
    const share = ({ total }: Series, of: number) => (end === 0 ? 0 : rounded(total / end / of));
    return {
      jobs: this.jobs,
      finished: this.turnarounds.length,
      wait: spreadOf(this.waits),
      turnaround: spreadOf(this.turnarounds),
      utilisation: { memory: share(this.#memory, cluster["memory-mb"]), vcores: share(this.#vcores, cluster.vcores) },
      preempted: { containers: this.preempted, seconds: this.preemptedMs / 1000 },
      deadlines: { total: this.deadlines, missed: this.deadlines - this.deadlinesMet },
      timeline: { stepSeconds: this.#memory.stepMs / 1000, memory, waiting: this.waiting.averages(end).map(rounded) },
    };
  }
}
