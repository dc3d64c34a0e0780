export type {
  TaskSet,
  Tracer,
  Work,
  WorkFailure,
  WorkSource,
  WorkSpan,
  WorkStage,
  WorkStep,
  WorkTotals,
} from "@heddle/client/protocol";
export type { Tenant } from "./driver/elasticity.js";
export type { Executor } from "./driver/executor.js";
export { Pool } from "./driver/pool.js";
export { FetchError } from "./error.js";
export { awaitRequest } from "./executor/await-request.js";
export { EXECUTOR_ENTRY, executorCommand, executorLoss } from "./executor-command.js";
export { runExecutor } from "./executor-process.js";
export { collectGarbage } from "./garbage.js";
export type {
  ExecutorLoss,
  ExecutorRequest,
  ExecutorUse,
  Launcher,
  LauncherEvents,
  PoolUse,
  Recall,
} from "./launcher.js";
export { withKeenOptimiser } from "./optimiser.js";
export { POOL_OPTIONS, type PoolOptions } from "./options.js";
export { killFamily, memoryOfFamilies } from "./process-family.js";
export { regionalEnv } from "./regional.js";
export { type ProfileEvent, profiles, type SampledFrame, type Samples } from "./samples.js";
export type { ExecutorAddress, ExecutorContext, FileRange, ServiceReference } from "./service.js";
