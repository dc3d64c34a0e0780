export { largestContainer } from "./applications/submissions.js";
export type * from "./events.js";
export {
  applicationFor,
  badRequest,
  containerFor,
  findApplication,
  findContainer,
  nodeFor,
  notFound,
} from "./lookup.js";
export { Manager } from "./manager.js";
export type { NamedJob } from "./past/named-jobs.js";
export { type Placing, PutOff, solve } from "./putting-off.js";
export { checkQueues } from "./queues.js";
export {
  type ContainerEntry,
  type ContainerExit,
  type Disk,
  KEYS,
  PAST,
  type Records,
  readRecords,
  standingQueues,
  type Token,
  VERSION as STORE_VERSION,
} from "./records.js";
export { applicationReport, attemptReports, recordingReport, waitReport } from "./reports/applications.js";
export { type Census, Count, takeCensus } from "./reports/census.js";
export { clusterInfo, clusterMetrics, containerReport, nodeReport, resourceReport } from "./reports/cluster.js";
export { applicationStatistics, filterApplications } from "./reports/filters.js";
export { schedulerReport } from "./reports/queues.js";
export { usageReport } from "./reports/usage.js";
export { listPlans, listReservations, someReservable } from "./reservations/listing.js";
export { endangeredBy } from "./reservations/risks.js";
export { type Doubt, reviewBackup } from "./restoring.js";
export { ADMINISTRATOR, mayManage } from "./rights.js";
export { scheduleReport, visibleSchedules } from "./schedules/reports.js";
export { listedSchedules, scheduleFor } from "./schedules/standing.js";
export { atOnce, made, type Sliced } from "./sliced.js";
export type { ManagerOptions, State } from "./state/state.js";
export { holderOf, lapseOf, listTokens, tokenWithId } from "./tokens.js";
export { clusterOf, compareQueues, previewQueues } from "./views/queue-preview.js";
export type { Query, Scene } from "./views/scene.js";
export { type Views, views } from "./views/views.js";
