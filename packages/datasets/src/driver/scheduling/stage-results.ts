import { decodeValue, HANDLE } from "@heddle/closures";
import type { TaskSuccess } from "../../executor/messages.js";
import { chooseBounds } from "../../executor/shuffle/bounds.js";
import { isRanged, type KeySample, type MapOutput } from "../../executor/shuffle/map-output.js";
import type { ShuffleInput } from "../../executor/shuffle/shuffle-reader.js";
import type { StagePlan } from "../../plan/stages.js";
import { joinKinds } from "../../records/keys/key-kinds.js";
import { DriverAccumulator } from "../../sharing/accumulator.js";
import type { Shared } from "../../sharing/shared.js";

/** What the driver remembers of a stage's finished tasks. */
export class StageResults {
  readonly #stage: StagePlan;
  readonly #outputs: MapOutput[] = [];
  /** Each partition and accumulator that has been added up. */
  readonly #counted = new Set<string>();
  #samples: (readonly KeySample[])[] = [];
  /** Chosen once. Partitions that were read before some output was lost must fit those that are read after. */
  #bounds: Int32Array[] | undefined;

  constructor(stage: StagePlan) {
    this.#stage = stage;
  }

  record(partition: number, executor: string, success: TaskSuccess, shared: Iterable<Shared>): void {
    if (success.output) this.#outputs[partition] = success.output;
    if (success.samples && !this.#bounds) this.#samples[partition] = success.samples;
    const { last } = this.#stage;
    if (success.keyKinds) last.keyKinds = joinKinds(last.keyKinds ?? [], success.keyKinds);
    for (const [id, index] of success.cached) {
      const cache = this.#stage.nodes.find((node) => node.id === id)?.cache;
      cache?.set(index, (cache.get(index) ?? new Set<string>()).add(executor));
    }
    if (!success.accumulated) return;
    const added = decodeValue(success.accumulated) as Map<number, unknown>;
    for (const accumulator of shared) {
      const { id } = accumulator[HANDLE]();
      const key = `${partition} ${id}`;
      if (!(accumulator instanceof DriverAccumulator) || !added.has(id) || this.#counted.has(key)) continue;
      // In this order, or a merge that throws would let the next attempt succeed without being counted.
      accumulator.add(added.get(id));
      this.#counted.add(key);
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
