export { isUsableResource, resolveQueue } from "./admission.js";
export type { Refusal, SchedulerCommand, SchedulerEvent } from "./events.js";
export { applicationId, parseApplicationId } from "./ids.js";
export { containersThatFit } from "./placement.js";
export type { Application, Container, ContainerRequest, Node, Outcome } from "./records.js";
export { Scheduler } from "./scheduler.js";
