export type { Work, WorkFailure, WorkSource, WorkSpan, WorkStage, WorkTotals } from "@heddle/client/protocol";
export {
  type Captured,
  capture,
  checkComparisons,
  decodeError,
  decodeValue,
  encodeError,
  encodeValue,
  HANDLE,
  keepWorld,
  type Parcel,
  packTogether,
  prepare,
  type RestoredParcel,
  registerModule,
  restore,
  restoreTogether,
} from "@heddle/closures";
export {
  type CallContext,
  type Channel,
  createSecret,
  defineMethod,
  dial,
  dialPipe,
  type Inlet,
  isSameSecret,
  listen,
  listenForPipes,
  type Outlet,
  type PipeAddress,
  type PipeReader,
  TransportError,
} from "@heddle/transport";
export type { Executor } from "./driver/executor.js";
export { POOL_OPTIONS, type PoolOptions } from "./driver/options.js";
export { Pool } from "./driver/pool.js";
export { FetchError, RuntimeError } from "./error.js";
export { EXECUTOR_ENTRY, executorCommand, executorLoss } from "./executor-command.js";
export { runExecutor } from "./executor-process.js";
export { collectGarbage } from "./garbage.js";
export type { ExecutorLoss, ExecutorRequest, Launcher, LauncherEvents } from "./launchers/launcher.js";
export { killFamily, memoryOfFamilies } from "./process-family.js";
export { regionalEnv } from "./regional.js";
export type { ExecutorAddress, ExecutorContext, FileRange, ServiceReference } from "./service.js";
