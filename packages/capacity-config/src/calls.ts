// What users call, behind the checks of their arguments.

import { gate } from "@heddle/base";
import { withDynamicQueues } from "./build.js";
import { diffConfigs } from "./changes/diff.js";
import { editConfig } from "./changes/edit.js";
import { diffFiles } from "./changes/files.js";
import { checkRefresh } from "./changes/refresh.js";
import { formatConfig } from "./convert.js";
import { CapacityConfigError } from "./diagnostics/error.js";
import { effectiveCapacities } from "./effective/capacities.js";
import { explainQueue } from "./effective/explain.js";
import { queueLimits, userLimit } from "./effective/limits.js";
import { capacityWarnings } from "./effective/warnings.js";
import { checkConfig, configFromProperties, loadConfig, parseConfig } from "./load.js";
import { placeApplication } from "./placement/place.js";
import { hasAccess } from "./queues/access.js";
import { aclAllows } from "./queues/acl.js";
import { findQueue } from "./queues/lookup.js";
import { rewriteConfig } from "./rewrite.js";
import { formatCapacity, parseCapacity } from "./vectors/vector.js";

const checks = gate((message) => new CapacityConfigError("INVALID_ARGUMENT", message));

const CLUSTER = { resources: "any", labels: "any" } as const;
const EDIT = { path: "any", settings: "any" } as const;
const LOADING = { site: "any", env: "any" } as const;

export const checked = checks.guard(
  {
    aclAllows,
    capacityWarnings,
    checkConfig,
    checkRefresh,
    configFromProperties,
    diffConfigs,
    diffFiles,
    editConfig,
    effectiveCapacities,
    explainQueue,
    findQueue,
    formatCapacity,
    formatConfig,
    hasAccess,
    loadConfig,
    parseCapacity,
    parseConfig,
    placeApplication,
    queueLimits,
    rewriteConfig,
    userLimit,
    withDynamicQueues,
  },
  {
    aclAllows: ["any", "any"],
    capacityWarnings: ["any", CLUSTER],
    checkRefresh: ["any", "any", { cluster: CLUSTER, stopped: "any" }],
    configFromProperties: ["any"],
    diffConfigs: ["any", "any", CLUSTER],
    editConfig: ["any", { add: EDIT, update: EDIT, remove: "any", properties: "any" }],
    effectiveCapacities: ["any", CLUSTER],
    explainQueue: ["any", CLUSTER, "any", "any"],
    findQueue: ["any", "any"],
    formatCapacity: ["any"],
    hasAccess: ["any", "any", "any", "any"],
    parseCapacity: ["any", { resources: "any" }],
    placeApplication: ["any", { user: "any", groups: "any", queue: "any", name: "any" }],
    queueLimits: ["any", "any", "any"],
    userLimit: ["any", "any", "any", "any"],
    withDynamicQueues: ["any", "any"],
  },
  {
    checkConfig: ["any", { ...LOADING, cluster: CLUSTER }],
    diffFiles: ["any", "any", CLUSTER, LOADING],
    formatConfig: ["any", "any"],
    loadConfig: ["any", LOADING],
    parseConfig: ["any"],
    rewriteConfig: ["any", "any", LOADING],
  },
);
