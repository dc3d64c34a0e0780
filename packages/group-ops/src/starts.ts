// The ways to start a group, behind the checks of their arguments.

import { POOL_OPTIONS } from "@heddle/runtime";
import { checks } from "./error.js";
import { GANG_OPTIONS } from "./gang/run-gang.js";
import { runGroup } from "./gang/run-group.js";
import { runGroupInMemory } from "./joining/in-memory.js";
import { joinGroup } from "./joining/join-group.js";

const { executors: _, ...pool } = POOL_OPTIONS;
const GROUP = { size: "any", elastic: "any", timeoutMs: "any" } as const;

export const starts = checks.guard(
  { joinGroup, runGroup, runGroupInMemory },
  {},
  {
    joinGroup: [
      { ...GROUP, joinTimeoutMs: "any", address: "any", rank: "any", secret: "any", onListening: "any" },
      "any",
    ],
    runGroup: [{ ...GANG_OPTIONS, ...pool }, "any"],
    runGroupInMemory: [{ ...GROUP, restarts: "any", delay: "any" }, "any"],
  },
);
