// What executors load to run members of groups.
import type { ExecutorContext } from "@heddle/runtime";
import { GroupService } from "./gang/service.js";
import { registerGroupCode } from "./own-code.js";

export function createService(executor: ExecutorContext): GroupService {
  registerGroupCode();
  return new GroupService(executor);
}
