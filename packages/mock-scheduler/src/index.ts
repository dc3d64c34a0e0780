import { checked } from "./calls.js";

export type { PreemptionReason, Victim } from "@heddle/scheduler/preemption";
export { type JobOptions, MockCluster, type NodeOptions, type ReservationOptions } from "./cluster/cluster.js";
export type { ContainerOptions, MockJob } from "./cluster/job.js";
export { MockSchedulerError } from "./error.js";
export type { PreemptionResult } from "./preemption.js";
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
export type { WorkloadFigures } from "./workload/accounts.js";
export type { GeneratorOptions } from "./workload/generate.js";
export type {
  Workload,
  WorkloadContainers,
  WorkloadJob,
  WorkloadNodes,
  WorkloadReservation,
} from "./workload/model.js";
export type { WorkloadProblem, WorkloadResult } from "./workload/simulate.js";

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
} = checked;
