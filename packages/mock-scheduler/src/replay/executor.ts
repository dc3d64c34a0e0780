import type { ExecutorUse, Place } from "@heddle/resources/internal/sizing";
import type { WorkloadExecutors } from "../workload/model.js";
import type { Stages } from "./stages.js";
import type { Tasks } from "./world.js";

/** One task, or a gang's, from its start. */
export interface Run {
  readonly tasks: Tasks;
  readonly startedAt: number;
  readonly executors: readonly Executor[];
}

/** A simulated executor, from when it is asked for. */
export class Executor implements Place {
  isGranted = false;
  isJoined = false;
  run: Run | undefined;
  /** What the scheduler was last told of it. */
  told: ExecutorUse | undefined;
  /** How many tasks' shuffle output it holds. */
  outputs: Map<Tasks, number> | undefined;

  constructor(
    readonly id: string,
    /** It was asked for as part of a gang that has not ended. */
    public isBorrowed: boolean,
    private readonly settings: WorkloadExecutors,
    private readonly stages: Stages,
  ) {}

  get use(): ExecutorUse["use"] {
    return this.run ? (this.run.tasks.group.gang ? "kept" : "busy") : "idle";
  }

  get isFragile(): boolean {
    return this.settings.fragile === true || this.run?.tasks.group.once === true;
  }

  get holdsData(): boolean {
    return this.stages.shuffles || this.settings.cache === true;
  }

  keepOutput(tasks: Tasks, count: number): void {
    this.outputs ??= new Map();
    const { outputs } = this;
    for (const older of outputs.keys()) if (older.stage < tasks.stage - 1) outputs.delete(older);
    outputs.set(tasks, (outputs.get(tasks) ?? 0) + count);
  }
}
