import { runExecutor } from "./executor-process.js";

await runExecutor();
