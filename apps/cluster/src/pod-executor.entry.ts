// What an executor's pod runs. The Kubernetes launcher knows this file by its name in the image.
import { mkdirSync } from "node:fs";
import { runExecutor } from "@heddle/runtime";
import { services } from "./executor-services.js";

const { HEDDLE_EXECUTOR_SCRATCH: scratch } = process.env;
if (scratch) mkdirSync(scratch, { recursive: true, mode: 0o700 });
await runExecutor({ services });
