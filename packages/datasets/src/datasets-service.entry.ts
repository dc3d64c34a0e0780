// What executors load to run datasets' tasks.
import type { ExecutorContext } from "@heddle/runtime";
import { DatasetService } from "./executor/service.js";
import { registerOwnCode } from "./own-code.js";

export function createService(executor: ExecutorContext): DatasetService {
  registerOwnCode();
  return new DatasetService(executor);
}
