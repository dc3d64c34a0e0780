// What executors load to run members of groups.
import type { ExecutorContext } from "@heddle/runtime";
import { registerGroupCode } from "./own-code.js";
import { GroupService } from "./service.js";

export function createService(executor: ExecutorContext): GroupService {
  registerGroupCode();
  return new GroupService(executor);
}
