export type { PreemptionReason, Victim } from "@heddle/scheduler/preemption";
export { type JobOptions, MockCluster, type NodeOptions, type ReservationOptions } from "./cluster/cluster.js";
export type { ContainerOptions, MockJob } from "./cluster/job.js";
export { runScript } from "./cluster/script.js";
export { MockSchedulerError } from "./error.js";
export { type PreemptionResult, simulatePreemption } from "./preemption.js";
export { application, containers, label, node, queue } from "./scenario/builders.js";
export { loadScenario } from "./scenario/file.js";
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
export { parseScenario } from "./scenario/parse.js";
export type { WorkloadFigures } from "./workload/accounts.js";
export { loadWorkload } from "./workload/file.js";
export { type GeneratorOptions, generateWorkload } from "./workload/generate.js";
export type {
  Workload,
  WorkloadContainers,
  WorkloadJob,
  WorkloadNodes,
  WorkloadReservation,
} from "./workload/model.js";
export { simulateWorkload, type WorkloadProblem, type WorkloadResult } from "./workload/simulate.js";
