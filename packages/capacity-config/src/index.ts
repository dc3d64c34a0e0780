export { type CapacityChange, type ConfigDiff, diffConfigs } from "./changes/diff.js";
export { type ConfigEdit, editConfig } from "./changes/edit.js";
export { checkRefresh, type Refresh, type RefreshOptions } from "./changes/refresh.js";
export { formatConfig } from "./convert.js";
export type { DiagnosticCode } from "./diagnostics/codes.js";
export type { Diagnostic } from "./diagnostics/report.js";
export { type Capacities, effectiveCapacities } from "./effective/capacities.js";
export { type Explanation, explainQueue } from "./effective/explain.js";
export { type LeafLoad, type QueueLimits, queueLimits, userLimit } from "./effective/limits.js";
export type { Cluster, EffectiveCapacity } from "./effective/partition.js";
export { capacityWarnings } from "./effective/warnings.js";
export { CapacityConfigError } from "./error.js";
export {
  type CheckResult,
  checkConfig,
  configFromProperties,
  type LoadOptions,
  loadConfig,
  parseConfig,
} from "./load.js";
export { type Placement, placeApplication, type Submission } from "./placement/place.js";
export type { MappingRule } from "./placement/rules.js";
export { type Acl, aclAllows, hasAccess, type Identity } from "./queues/acl.js";
export { withDynamicQueues } from "./queues/build.js";
export type { CapacityConfig, PreemptionSettings, ReservationSettings } from "./queues/config.js";
export { findQueue } from "./queues/lookup.js";
export type { AutoCreation, LeafQueue, ParentQueue, PlanSettings, Queue, QueueState } from "./queues/queue.js";
export { type CapacityEntry, type CapacityVector, formatCapacity, parseCapacity } from "./vectors/vector.js";
