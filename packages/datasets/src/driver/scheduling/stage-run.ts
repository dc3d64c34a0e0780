import { decodeValue, HANDLE } from "@heddle/closures";
import type { ExecutorAddress } from "@heddle/runtime";
import type { Quota } from "@heddle/storage/internal";
import { type Sighting, splitKey, type TaskSuccess } from "../../executor/messages.js";
import { chooseBounds } from "../../executor/shuffle/bounds.js";
import { isRanged, type KeySample, type MapOutput, recordsIn } from "../../executor/shuffle/map-output.js";
import type { ShuffleInput } from "../../executor/shuffle/shuffle-reader.js";
import { lineageOf, walk } from "../../plan/graph.js";
import type { Node } from "../../plan/node.js";
import { type Code, codeOf } from "../../plan/operators.js";
import { partsOf } from "../../plan/parts.js";
import { effectsOf, nameOf, type Stage } from "../../plan/stages.js";
import { joinKinds, type KeyKind, requireCommonKind } from "../../records/keys/key-kinds.js";
import { DriverAccumulator } from "../../sharing/accumulator.js";
import type { Shared } from "../../sharing/shared.js";
import { StageFigures } from "../progress/figures.js";
import { type Places, StepFigures } from "../progress/steps.js";
import type { Placement } from "../tracker/pending-tasks.js";

let lastId = 0;

/** A stage as the driver runs it, with what it remembers of the finished tasks. Actions share that of a shuffle. */
export class StageRun {
  readonly id = ++lastId;
  readonly figures: StageFigures;
  readonly partitions: number;
  readonly copyable: boolean;
  readonly repeatable: boolean;
  /** The code that a process must have restored to decode what it writes. */
  readonly classes: readonly Code[];
  /** The only executor for each task, if they have been chosen already. */
  pins: readonly string[] | undefined;
  /** Those that no action has looked at yet. */
  readonly sightings: Sighting[] = [];
  #isProvisional = false;
  readonly #outputs: MapOutput[] = [];
  /** Each partition and accumulator that has been added up. */
  readonly #counted = new Set<string>();
  #keyKinds: readonly KeyKind[] = [];
  #samples: (readonly KeySample[])[] = [];
  /** Chosen once. Partitions that were read before some output was lost must fit those that are read after. */
  #bounds: Int32Array[] | undefined;

  /** A later action replaces `stage`, since other datasets in it may be cached by then. */
  constructor(
    public stage: Stage,
    readonly parents: readonly StageRun[],
    private readonly caches: ReadonlyMap<number, Map<number, Set<string>>>,
    /** Where the user made each dataset, by its id. */
    readonly places: Places = new Map(),
    /** Those of its sources and of its output, by their datasets' ids. */
    private readonly quotasById: ReadonlyMap<number, Quota> = new Map(),
  ) {
    const effects = effectsOf(stage);
    this.partitions = stage.last.partitions;
    this.copyable = effects.length === 0;
    this.repeatable = !effects.includes("once");
    this.classes = stage.nodes
      .flatMap(({ operator, carried = [], classes = [] }) => [...codeOf(operator), ...carried, ...classes])
      .filter((code) => code.carriesClasses);
    const steps = new StepFigures(
      stage,
      places,
      parents.map(({ figures }) => figures.steps),
    );
    this.figures = new StageFigures(nameOf(stage), this.partitions, steps);
  }

  /** A source whose records are all in a cache is not read, and so holds no task back. */
  get quotas(): Quota[] {
    if (this.quotasById.size === 0) return [];
    const isAtHand = ({ id, cached, partitions }: Node) => {
      const holders = cached ? this.caches.get(id) : undefined;
      return holders?.size === partitions && [...holders.values()].every(({ size }) => size > 0);
    };
    const computed = lineageOf(this.stage.last, isAtHand).filter((node) => !isAtHand(node));
    return computed.flatMap(({ id }) => this.quotasById.get(id) ?? []);
  }

  /** This and all before it, each after those that it reads. */
  withAncestors(): StageRun[] {
    return walk<StageRun>(this, ({ parents }) => parents);
  }

  /** Whether its input lacks records that another run may have, so that nothing made of it may be memoized. */
  get readsProvisional(): boolean {
    return this.withAncestors().some(
      (run) => (run !== this && run.#isProvisional) || run.stage.nodes.some(({ isProvisional }) => isProvisional),
    );
  }

  get isProvisional(): boolean {
    return this.#isProvisional || this.readsProvisional;
  }

  trace(partition: number): Placement {
    if (this.pins) return { executors: this.pins.slice(partition, partition + 1), hosts: [], pinned: true };
    const [executors, hosts]: [string[], string[]] = [[], []];
    let isQuick: boolean | undefined;
    for (const { node, index } of partsOf(this.stage.last, partition)) {
      if (node.operator.kind === "memo") isQuick = isQuick !== false && node.splits?.[index]?.isKept === true;
      if (node.cached) executors.push(...(this.caches.get(node.id)?.get(index) ?? []));
      if (node.splits) hosts.push(...(node.splits[index]?.hosts ?? []));
    }
    return { executors, hosts, isQuick };
  }

  describe(partition: number): string | undefined {
    const descriptions = partsOf(this.stage.last, partition).map(
      ({ node, index }) => node.splits?.[index]?.description,
    );
    return descriptions.find((description) => description !== undefined);
  }

  splitsOf(partition: number): Record<string, unknown> {
    const splits: Record<string, unknown> = {};
    for (const part of partsOf(this.stage.last, partition))
      if (part.node.splits) splits[splitKey(part)] = part.node.splits[part.index]?.data;
    return splits;
  }

  record(partition: number, executor: string, success: TaskSuccess, shared: Iterable<Shared>): void {
    this.sightings.push(...success.sightings);
    this.#isProvisional ||= success.isProvisional;
    if (success.output) this.#outputs[partition] = success.output;
    if (success.samples && !this.#bounds) this.#samples[partition] = success.samples;
    if (success.keyKinds) this.#keyKinds = joinKinds(this.#keyKinds, success.keyKinds);
    for (const [id, index] of success.cached) {
      const holders = this.caches.get(id);
      holders?.set(index, (holders.get(index) ?? new Set<string>()).add(executor));
    }
    if (!success.accumulated) return;
    const added = decodeValue(success.accumulated) as Map<number, unknown>;
    for (const accumulator of shared) {
      const { id } = accumulator[HANDLE]();
      const key = `${partition} ${id}`;
      if (!(accumulator instanceof DriverAccumulator) || !added.has(id) || this.#counted.has(key)) continue;
      // In this order, or a merge that throws would let the next attempt succeed without being counted.
      accumulator.add(added.get(id));
      if (!accumulator.isRepeatable) this.#counted.add(key);
    }
  }

  /** Where a complete map stage's output is. */
  asInput(): ShuffleInput {
    const { operator } = this.stage.last;
    if (operator.kind === "exchange" && isRanged(operator.routing)) {
      this.#bounds ??= operator.bounds ?? chooseBounds(this.#samples.flat(), operator.routing.partitions);
      this.#samples = [];
    }
    return { outputs: this.#outputs.filter((output) => output.runs.length > 0), bounds: this.#bounds };
  }

  /** What a map stage's tasks have left on an executor, by partition. */
  outputsOn(executor: string): [number, MapOutput][] {
    return [...this.#outputs.entries()].filter(([, output]) => output?.address.id === executor);
  }

  /** Unless the partition has been computed again, `output` has been copied to `address`. */
  relocate(partition: number, output: MapOutput, address: ExecutorAddress): void {
    if (this.#outputs[partition] === output) this.#outputs[partition] = { ...output, address };
  }

  /** How much a complete map stage has written. */
  get written() {
    const sum = (measure: (output: MapOutput) => number) =>
      this.#outputs.reduce((total, output) => total + measure(output), 0);
    return {
      records: sum(recordsIn),
      bytes: sum(({ bytes }) => bytes),
      keyBytes: sum(({ keyBytes = 0 }) => keyBytes),
      keyKinds: this.#keyKinds,
    };
  }

  /** The kinds of key in a node that is partitioned by key: those of the shuffles that made it so, which have run. */
  keyKindsOf(node: Node): KeyKind[] {
    // A probe's keys are those of its first input.
    const lineage = walk(node, ({ operator, inputs }) => (operator.kind === "probe" ? inputs.slice(0, 1) : inputs));
    return lineage.reduce<KeyKind[]>((kinds, { operator, keyKinds = [] }) => {
      const parent = operator.kind === "shuffled" && this.parents[operator.parent];
      return joinKinds(kinds, parent ? parent.#keyKinds : keyKinds);
    }, []);
  }

  /** Refuses the stage, whose inputs are complete, if it brings together two sides whose keys can never be equal. */
  requireMatchableKeys(): void {
    for (const { name, operator, inputs } of this.stage.nodes) {
      const [left, right] = inputs;
      if (operator.kind === "gather" && left && right)
        requireCommonKind(name, this.keyKindsOf(left), this.keyKindsOf(right));
    }
  }
}
