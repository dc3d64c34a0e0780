// What Heddle's own drivers, workers and manager share. Internal: both ends must be the same release.
export { type Endpoint, findManager, localWorkerToken, parseAddress, setDefaultManager } from "./endpoint.js";
export { PROBLEM, type Problem } from "./error.js";
export { WARNING_HEADER, warnHolder } from "./expiry.js";
export { download } from "./http.js";
export { holdLease, RENEWALS_PER_LEASE } from "./lease.js";
export { readLogins, writeLogins } from "./logins.js";
export {
  decodeContainer,
  decodeExitReason,
  decodeResource,
  fromDriver,
  fromWorker,
  LOG_PAGE_BYTES,
  MAX_ARCHIVE_BYTES,
  toDriver,
  toWorker,
} from "./methods.js";
export { throughRestarts } from "./patience.js";
export { decodeTrace, decodeWork, MAX_WORK_BYTES, reportProgress } from "./progress/messages.js";
export { ProgressSender } from "./progress/sender.js";
export type { TaskSet } from "./progress/stage-log.js";
export { Tracer } from "./progress/tracer.js";
export type * from "./progress/work.js";
export { joinManager, SOCKET_PATHS } from "./socket.js";
export {
  describedManager,
  type ManagerDescriptor,
  readStateFile,
  type StateFolder,
  stateFolder,
} from "./state-folder.js";
export { APPLICATION_STATES, EXIT_REASONS } from "./states.js";
export { userName } from "./user.js";
