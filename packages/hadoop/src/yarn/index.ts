export { ApplicationMaster, type Ask, type Completion, type Container, type News } from "./master.js";
export type { Launch, SharedFile } from "./node-manager.js";
export type { Resource } from "./records.js";
export { type Definition, Reservation } from "./reservation.js";
export { type Node, type Queue, ResourceManager } from "./resource-manager.js";
