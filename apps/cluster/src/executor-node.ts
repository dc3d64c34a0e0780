import { hostname } from "node:os";
import type { StateFolder } from "@heddle/client/protocol";
import type { Resource } from "@heddle/resources";
import { executorCommand, executorLoss } from "@heddle/runtime";
import { LogStore } from "./worker/log-store.js";
import type { NodeOptions } from "./worker/worker.js";

const entry = (name: string) => new URL(`./${name}.entry.js`, import.meta.url);

/** This machine as a node. */
export const executorNode = (capacity: Resource, folder: StateFolder): NodeOptions => ({
  host: hostname(),
  capacity,
  programs: {
    executor: (resource) => executorCommand(entry("container-executor"), resource),
    driver: (resource) => executorCommand(entry("container-driver"), resource),
    explainExit: executorLoss,
    reaper: entry("reaper"),
  },
  logs: new LogStore(folder.logs),
  warn: (message) => console.error(`heddle worker: ${message}`),
});
