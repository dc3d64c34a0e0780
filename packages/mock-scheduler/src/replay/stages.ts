import { countOf, groupsOf, roundsOf, toMs, type WorkloadContainers, type WorkloadStage } from "../workload/model.js";
import type { Tasks, World } from "./world.js";

/** Goes through a job's stages, and says when their tasks are ready. */
export class Stages {
  /** Counts those that have begun, repeats included. */
  current = 0;
  isOver = false;
  /** Whether the stage before this one, or this, leaves output on its executors. */
  shuffles = false;
  #writes = false;
  #index = 0;
  #round = 0;
  #ended = 0;
  #left = 0;
  /** The groups that wait for others' tasks, the next one last. */
  #later: WorkloadContainers[] = [];

  constructor(
    private readonly stages: readonly WorkloadStage[],
    private readonly world: World,
    private readonly onReady: (tasks: Tasks) => void,
    private readonly onOver: () => void,
  ) {}

  next(): void {
    const stage = this.stages[this.#index];
    if (!stage) {
      [this.isOver, this.shuffles] = [true, false];
      this.onOver();
      return;
    }
    if (++this.#round === roundsOf(stage)) [this.#index, this.#round] = [this.#index + 1, 0];
    const groups = groupsOf(stage);
    const writes = groups.some(({ shuffle }) => shuffle);
    [this.shuffles, this.#writes] = [writes || this.#writes, writes];
    [this.#ended, this.#left] = [0, countOf(groups)];
    this.current++;
    this.#later = groups.toSorted((a, b) => (a.after ?? 0) - (b.after ?? 0)).reverse();
    this.#release();
  }

  /** Some tasks have to run again before the stage can end. */
  redo(count: number): void {
    this.#left += count;
    this.#ended -= count;
  }

  complete(count: number): void {
    this.#ended += count;
    this.#left -= count;
    if (this.#left === 0) this.next();
    else this.#release();
  }

  #release(): void {
    for (let group = this.#later.at(-1); group && (group.after ?? 0) <= this.#ended; group = this.#later.at(-1)) {
      this.#later.pop();
      const tasks = { group, durationMs: toMs(group.duration), stage: this.current };
      if (group.delay) this.world.at(this.world.now + toMs(group.delay), () => this.onReady(tasks));
      else this.onReady(tasks);
    }
  }
}
