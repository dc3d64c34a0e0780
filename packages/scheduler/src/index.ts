export { isUsableResource } from "./applications/admission.js";
export type { Refusal, ReservationEvent, SchedulerCommand, SchedulerEvent } from "./events.js";
export type { Booking, PlanView } from "./follower/plans.js";
export { applicationId, parseApplicationId } from "./ids.js";
export type { PartitionUsage, QueueUsage } from "./queues/usage.js";
export type { Application, Container, ContainerRequest, Node, Outcome } from "./records.js";
export { Scheduler } from "./scheduler.js";
export type { Wait } from "./waiting.js";
