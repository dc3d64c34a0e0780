// What the manager checks requests against, and makes its OpenAPI document from. The client takes only their types.
export * from "./schemas/access.js";
export * from "./schemas/applications.js";
export * from "./schemas/cluster.js";
export * from "./schemas/queues.js";
export * from "./schemas/reservations.js";
export * from "./schemas/schedules.js";
export * from "./schemas/usage.js";
export { byId, onBehalf, refusal, resource } from "./schemas/values.js";
