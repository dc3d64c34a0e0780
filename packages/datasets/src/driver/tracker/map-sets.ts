import { TaskSet, type TrackedStage } from "./task-set.js";

/** What the tracker knows of executors. `epoch` changes whenever they do. */
interface Executors {
  readonly epoch: number;
  isReachable(id: string): boolean;
}

/** The task sets of map stages, which jobs share, and which lose their output with the executors that hold it. */
export class MapSets<Stage extends TrackedStage<Stage>> {
  readonly #sets = new WeakMap<Stage, TaskSet<Stage>>();
  readonly #executors: Executors;

  constructor(executors: Executors) {
    this.#executors = executors;
  }

  /** The stages that `set` reads and that are incomplete, now that some of their output may have been lost. */
  missingInputs(set: TaskSet<Stage>): TaskSet<Stage>[] {
    const executors = this.#executors;
    return set.stage.parents.flatMap((stage) => {
      const input = this.#sets.get(stage) ?? new TaskSet(stage, [...Array(stage.partitions).keys()]);
      this.#sets.set(stage, input);
      if (input.epoch !== executors.epoch) {
        for (const [partition, id] of input.done) if (!executors.isReachable(id)) input.done.delete(partition);
        input.catchUp(executors.epoch);
      }
      return input.isComplete ? [] : input;
    });
  }

  /** Adds `set` to `found`, with every incomplete set that it waits for and that is not `taken` by another job. */
  unfinishedFor(set: TaskSet<Stage>, found: Set<TaskSet<Stage>>, taken?: ReadonlySet<TaskSet<Stage>>): typeof found {
    if (found.has(set) || taken?.has(set)) return found;
    found.add(set);
    for (const input of this.missingInputs(set)) this.unfinishedFor(input, found, taken);
    return found;
  }

  /** The executors that hold what `stage` reads. */
  holdersFor(stage: Stage): string[] {
    return stage.parents.flatMap((parent) => [...new Set(this.#sets.get(parent)?.done.values())]);
  }

  move(stage: Stage, partition: number, from: string, to: string): void {
    const done = this.#sets.get(stage)?.done;
    if (done?.get(partition) === from) done.set(partition, to);
  }
}
