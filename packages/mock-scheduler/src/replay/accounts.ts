import type { Resource } from "@heddle/resources";
import { Series } from "./series.js";

/** What one queue has held, or the whole cluster. */
export interface Use {
  /** The share of the cluster that was held, from the start until the last job's end. */
  readonly utilisation: { readonly memory: number; readonly vcores: number };
  /** Averages over each `stepSeconds`: the share of the cluster's memory held, and the containers waiting. */
  readonly timeline: {
    readonly stepSeconds: number;
    readonly memory: readonly number[];
    readonly waiting: readonly number[];
  };
}

export class Account {
  readonly waiting = new Series();
  readonly #memory = new Series();
  readonly #vcores = new Series();

  hold(now: number, resource: Resource, sign: 1 | -1): void {
    this.#memory.change(now, sign * resource["memory-mb"]);
    this.#vcores.change(now, sign * resource.vcores);
  }

  use(end: number, cluster: Resource): Use {
    const rounded = (value: number) => Math.round(value * 1e4) / 1e4;
    const memory = this.#memory.averages(end).map((held) => rounded(held / cluster["memory-mb"]));
    this.#vcores.change(end, 0);
    const share = ({ total }: Series, of: number) => (end === 0 ? 0 : rounded(total / end / of));
    return {
      utilisation: { memory: share(this.#memory, cluster["memory-mb"]), vcores: share(this.#vcores, cluster.vcores) },
      timeline: { stepSeconds: this.#memory.stepMs / 1000, memory, waiting: this.waiting.averages(end).map(rounded) },
    };
  }
}
