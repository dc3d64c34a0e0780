import { decodeValue, HANDLE } from "@heddle/runtime";
import type { TaskSuccess } from "../execution/messages.js";
import type { StagePlan } from "../plan/stages.js";
import { DriverAccumulator } from "../sharing/accumulator.js";
import type { Shared } from "../sharing/shared.js";
import { chooseBounds } from "../shuffle/bounds.js";
import { isRanged, type KeySample, type MapOutput } from "../shuffle/map-output.js";
import type { ShuffleInput } from "../shuffle/shuffle-reader.js";

/** What the driver remembers of a stage's finished tasks. */
export class StageResults {
  readonly #stage: StagePlan;
  readonly #outputs: MapOutput[] = [];
  readonly #counted = new Set<number>();
  #samples: (readonly KeySample[])[] = [];
  /** Chosen once. Partitions that were read before some output was lost must fit those that are read after. */
  #bounds: Int32Array[] | undefined;

  constructor(stage: StagePlan) {
    this.#stage = stage;
  }

  record(partition: number, executor: string, success: TaskSuccess, shared: Iterable<Shared>): void {
    if (success.output) this.#outputs[partition] = success.output;
    if (success.samples && !this.#bounds) this.#samples[partition] = success.samples;
    for (const [id, index] of success.cached) {
      const cache = this.#stage.nodes.find((node) => node.id === id)?.cache;
      cache?.set(index, (cache.get(index) ?? new Set<string>()).add(executor));
    }
    if (!success.accumulated || this.#counted.has(partition)) return;
    this.#counted.add(partition);
    const added = decodeValue(success.accumulated) as Map<number, unknown>;
    for (const accumulator of shared) {
      const { id } = accumulator[HANDLE]();
      if (accumulator instanceof DriverAccumulator && added.has(id)) accumulator.add(added.get(id));
    }
  }

  /** Where a complete map stage's output is. */
  asInput(): ShuffleInput {
    const { operator } = this.#stage.last.layout;
    if (operator.kind === "exchange" && isRanged(operator.routing)) {
      this.#bounds ??= chooseBounds(this.#samples.flat(), operator.routing.partitions);
      this.#samples = [];
    }
    return { outputs: this.#outputs.filter((output) => output.runs.length > 0), bounds: this.#bounds };
  }
}
