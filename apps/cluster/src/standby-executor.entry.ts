// What `heddle run` starts before its script has asked for executors. The wait is spent on loading what jobs need.
import "@heddle/datasets/internal/service";
import { awaitRequest, runExecutor } from "@heddle/runtime";

await awaitRequest();
await runExecutor();
