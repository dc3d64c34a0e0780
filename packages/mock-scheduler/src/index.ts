import { checked } from "./calls.js";

export type { PreemptionReason, Victim } from "@heddle/scheduler/preemption";
export { type JobOptions, MockCluster, type NodeOptions, type ReservationOptions } from "./cluster/cluster.js";
export type { ContainerOptions, MockJob } from "./cluster/job.js";
export { MockSchedulerError } from "./error.js";
export type { PreemptionResult } from "./preemption.js";
export type {
  Accuracy,
  JobFigures,
  JobResult,
  LimitDelay,
  QueueDelay,
  Spread,
  WorkloadFigures,
} from "./replay/figures.js";
export type { WorkloadResult } from "./replay/simulate.js";
export type { WorkloadProblem } from "./replay/simulation.js";
export type {
  Amount,
  Application,
  ContainerGroup,
  Label,
  Node,
  Queue,
  Scenario,
  ScenarioInput,
} from "./scenario/model.js";
export type { Cost } from "./tuning/costs.js";
export type { SearchOptions, SearchProgress, Sturdiness } from "./tuning/lab.js";
export type { GoalResult } from "./tuning/measure.js";
export type { Sizing } from "./tuning/size.js";
export type { PropertyChange, TuneOptions, Tuning } from "./tuning/tune.js";
export type { GeneratorOptions } from "./workload/generate.js";
export type {
  Workload,
  WorkloadContainers,
  WorkloadExecutors,
  WorkloadJob,
  WorkloadNodes,
  WorkloadReservation,
  WorkloadStage,
} from "./workload/model.js";

export const {
  application,
  containers,
  generateWorkload,
  label,
  loadScenario,
  loadWorkload,
  node,
  parseScenario,
  queue,
  runScript,
  simulatePreemption,
  simulateWorkload,
  sizeCluster,
  tuneQueues,
} = checked;
