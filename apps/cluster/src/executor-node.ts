import { hostname } from "node:os";
import type { StateFolder } from "@heddle/client/protocol";
import type { Resource } from "@heddle/resources";
import { executorCommand, executorLoss } from "@heddle/runtime";
import { LogStore } from "./worker/log-store.js";
import type { NodeOptions } from "./worker/node-session.js";

const entry = new URL("./container-executor.entry.js", import.meta.url);

/** This machine as a node whose containers are executors. */
export const executorNode = (capacity: Resource, folder: StateFolder): NodeOptions => ({
  host: hostname(),
  capacity,
  program: { command: (resource) => executorCommand(entry, resource), explainExit: executorLoss },
  logs: new LogStore(folder.logs),
  warn: (message) => console.error(`heddle worker: ${message}`),
});
