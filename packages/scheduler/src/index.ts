export { isUsableResource } from "./applications/admission.js";
export { refusePriority } from "./applications/priorities.js";
export type { Fault, Refusal, SchedulerCommand, SchedulerEvent } from "./events.js";
export type { Booking, Change, PlanView } from "./follower/plans.js";
export type { Risk } from "./follower/risks.js";
export { applicationId, attemptId, parseApplicationId } from "./ids.js";
export { PREEMPTION, PREEMPTION_SWITCH, SHARING_SWITCH } from "./queues/settings.js";
export type {
  Application,
  Backlog,
  Container,
  ContainerRequest,
  ContainerRole,
  ExecutorUse,
  FinalStatus,
  Node,
  Outcome,
  Recall,
  RunningContainer,
} from "./records.js";
export { Scheduler } from "./scheduler.js";
export type { PartitionUsage, QueueUsage } from "./usage.js";
export type { Cause, Wait } from "./waiting.js";
