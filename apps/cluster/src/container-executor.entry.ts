// What a worker runs in an executor's container.
import { runExecutor } from "@heddle/runtime";
import { services } from "./executor-services.js";

await runExecutor({ supervised: true, services });
