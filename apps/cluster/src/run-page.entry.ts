// The thread that serves the page of `heddle run --ui`.
import { parentPort, workerData } from "node:worker_threads";
import { servePage } from "./cli/run/page/server.js";

if (parentPort) await servePage(workerData, parentPort);
