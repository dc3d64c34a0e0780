import { checked } from "./calls.js";

export type { CapacityChange, ConfigDiff } from "./changes/diff.js";
export type { ConfigEdit } from "./changes/edit.js";
export type { FileDiff } from "./changes/files.js";
export type { Refresh, RefreshOptions } from "./changes/refresh.js";
export type { DiagnosticCode } from "./diagnostics/codes.js";
export type { Diagnostic } from "./diagnostics/diagnostic.js";
export { CapacityConfigError } from "./diagnostics/error.js";
export type { Capacities } from "./effective/capacities.js";
export type { Explanation } from "./effective/explain.js";
export type { LeafLoad, QueueLimits } from "./effective/limits.js";
export type { Cluster, EffectiveCapacity } from "./effective/partition.js";
export type { CheckResult } from "./load.js";
export type { LoadOptions } from "./open.js";
export type { Placement, Submission } from "./placement/place.js";
export type { Acl, Identity } from "./queues/acl.js";
export type { CapacityConfig, MappingRule, PreemptionSettings, ReservationSettings } from "./queues/config.js";
export type { AutoCreation, LeafQueue, ParentQueue, PlanSettings, Queue, QueueState } from "./queues/queue.js";
export type { Rewrite } from "./rewrite.js";
export type { CapacityEntry, CapacityVector } from "./vectors/vector.js";

export const {
  aclAllows,
  capacityWarnings,
  checkConfig,
  checkRefresh,
  configFromProperties,
  diffConfigs,
  diffFiles,
  editConfig,
  effectiveCapacities,
  explainQueue,
  findQueue,
  formatCapacity,
  formatConfig,
  hasAccess,
  loadConfig,
  parseCapacity,
  parseConfig,
  placeApplication,
  queueLimits,
  rewriteConfig,
  userLimit,
  withDynamicQueues,
} = checked;
export type { PriorityGrant } from "./queues/priorities.js";
