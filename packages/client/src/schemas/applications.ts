import * as z from "zod";
import { APPLICATION_STATES, EXIT_REASONS, FINAL_STATUSES } from "../states.js";
import {
  askedResource,
  count,
  int32,
  looseList,
  map,
  name,
  numberParameter,
  parameter,
  resource,
  time,
  words,
} from "./values.js";

export const applicationState = z.enum(APPLICATION_STATES);

export const application = z
  .object({
    id: z.string(),
    user: z.string(),
    name: z.string(),
    queue: z.string(),
    priority: count,
    state: applicationState,
    finalStatus: z.enum(FINAL_STATUSES),
    progress: z.number().describe("From 0 to 100."),
    trackingUI: z.enum(["UNASSIGNED", "ApplicationMaster", "History"]),
    trackingUrl: z.string().optional(),
    diagnostics: z.string().describe("Why it waits, or why it ended."),
    diagnosticsSummary: z
      .string()
      .optional()
      .describe("If those quote what its master last wrote: the same without that."),
    clusterId: count,
    applicationType: z.string(),
    applicationTags: z.string().describe("Joined with commas."),
    startedTime: time,
    launchTime: time,
    finishedTime: time,
    elapsedTime: count,
    amContainerLogs: z.string().optional(),
    amHostHttpAddress: z.string().optional().describe("The node of its master."),
    masterNodeId: z.string().describe("The same, or empty."),
    appNodeLabelExpression: z.string().optional().describe("The label that it asked for, or empty. Likewise the next."),
    amNodeLabelExpression: z.string().optional(),
    allocatedMB: count,
    allocatedVCores: count,
    reservedMB: count,
    reservedVCores: count,
    runningContainers: count,
    memorySeconds: count,
    vcoreSeconds: count,
    queueUsagePercentage: z.number().describe("What it holds, of its queue's guarantee."),
    clusterUsagePercentage: z.number(),
    preemptedResourceMB: count,
    preemptedResourceVCores: count,
    numNonAMContainerPreempted: count,
    numAMContainerPreempted: count,
    logAggregationStatus: z.literal("DISABLED"),
    unmanagedApplication: z.boolean().describe("Whether its driver runs outside the cluster."),
    timeouts: z
      .object({
        timeout: z.array(
          z.object({ type: z.literal("LIFETIME"), expiryTime: z.string(), remainingTimeInSeconds: count }),
        ),
      })
      .optional(),
  })
  .meta({ id: "Application" });

const DESELECTABLE = [
  "TIMEOUTS",
  "APPNODELABELEXPRESSION",
  "AMNODELABELEXPRESSION",
  "RESOURCEREQUESTS",
  "RESOURCEINFO",
] as const;

export const applicationFilter = z.object({
  states: words(applicationState),
  state: words(applicationState),
  finalStatus: words(z.enum(FINAL_STATUSES)),
  user: parameter(z.string()),
  queue: parameter(z.string()).describe("A parent stands for all the queues below it."),
  name: parameter(z.string()),
  applicationTypes: words(z.string()),
  applicationTags: words(z.string()),
  startedTimeBegin: numberParameter(0),
  startedTimeEnd: numberParameter(0),
  finishedTimeBegin: numberParameter(0),
  finishedTimeEnd: numberParameter(0),
  limit: numberParameter(1).describe("Keeps the newest."),
  before: parameter(z.string()).describe("Only those with an earlier id. The first of one page asks for the next."),
  deSelects: words(z.enum(DESELECTABLE)).describe("Fields to leave out."),
});

export const statisticsFilter = z.object({
  states: words(applicationState),
  applicationTypes: words(z.string()).refine((types) => new Set(types).size <= 1, "give at most one type"),
});

export const statistic = z.object({ state: applicationState, type: z.string(), count });

export const attempt = z.object({
  id: count.describe("From 1."),
  appAttemptId: z.string(),
  appAttemptState: z.enum(["SCHEDULED", "RUNNING", "FINISHED", "FAILED", "KILLED"]),
  startTime: time,
  finishedTime: time,
  containerId: z.string().describe("Of its master; empty without one, as are the next three."),
  nodeId: z.string(),
  nodeHttpAddress: z.string(),
  logsLink: z.string(),
  diagnosticsInfo: z.string(),
});

const withoutNul = z.string().regex(/^[^\0]*$/, "it cannot hold a NUL");

export const submission = z.object({
  "application-id": z.string().describe("From new-application."),
  "application-name": name.default("N/A"),
  "application-type": name.default("YARN"),
  queue: name.default("default"),
  priority: int32.nullish(),
  resource: askedResource.default({}).describe("Of the master's container."),
  "max-app-attempts": int32.pipe(z.int().min(0).max(100)).optional().describe("Default: 1."),
  rerun: z.boolean().optional().describe("It is safe to repeat, so it starts again if the cluster cuts it short."),
  "unmanaged-AM": z.literal(false, "a driver outside the cluster is started with `heddle run`").optional(),
  "keep-containers-across-application-attempts": z.boolean().optional().describe("Has no effect."),
  "attempt-failures-validity-interval": z.int().optional().describe("Has no effect: every failure counts."),
  "application-tags": z
    .object({
      tag: looseList(z.string().regex(/^[^,]{0,100}$/, "use up to 100 characters, and no comma"))
        .refine((tags) => tags.length <= 10, "give at most 10")
        .default([]),
    })
    .optional(),
  "reservation-id": name.optional(),
  "app-node-label-expression": name.optional(),
  "am-container-spec": z.object({
    commands: z.object({ command: looseList(withoutNul.min(1)).refine((all) => all.length > 0, "give a command") }),
    environment: map
      .refine(
        (all) => [...all].every(([key, value]) => !/[=\0]/.test(key) && !value.includes("\0")),
        "a name cannot hold = or NUL, nor a value NUL",
      )
      .optional(),
    "local-resources": z
      .object({ entry: z.array(z.unknown()).max(0, "Heddle fetches no files; have the command do it").optional() })
      .optional(),
  }),
});

export const newApplication = z.object({ "application-id": z.string(), "maximum-resource-capability": resource });

export const stateChange = z.object({
  state: z.string().describe("KILLED, or the state that it is in."),
  diagnostics: z.string().nullish(),
});
export const queueChoice = z.object({ queue: z.string().min(1) });
export const priorityChoice = z.object({ priority: int32 });

export const wait = z.object({
  waiting: z.boolean(),
  limit: z.string().optional().describe("The limit that holds it, such as user-limit."),
  setting: z.string().optional().describe("The property that would change that, if one would."),
  message: z.string().describe("One sentence, also for an application that does not wait."),
});

const seconds = z.number().min(0).max(1e8).describe("Seconds.");
const amounts = z.object({ "memory-mb": count.min(1), vcores: count.min(1) }).catchall(count);
const tasks = { count: count.min(1), duration: seconds, delay: seconds, after: count };

export const trace = z.object({
  executors: z.object({
    resources: amounts,
    least: count,
    most: count.describe("0 if the job named none."),
    startup: seconds,
    laterStartup: seconds,
    cache: z.boolean(),
    fragile: z.boolean(),
  }),
  stages: z.array(
    z.object({
      repeat: count.min(1),
      groups: z.array(z.object({ ...tasks, gang: z.boolean(), shuffle: z.boolean(), once: z.boolean() })).min(1),
    }),
  ),
  worked: seconds.describe("Seconds from its start, or its master's, until its latest task ended."),
  waited: seconds.describe("Seconds in which it lacked an executor that it could not do without."),
});

export const recording = z.object({
  master: z
    .object({ resources: amounts, duration: z.number(), waited: z.number(), rerun: z.boolean() })
    .optional()
    .describe("That of its latest attempt, if it was a container. Times are seconds."),
  slot: z
    .object({ reservationId: z.string(), containers: count.optional(), start: time, end: time, deadline: time })
    .optional()
    .describe("The occurrence of its reservation in which it ran."),
  trace: trace.optional().describe("Its tasks, as its driver recorded them. The fields are those of a workload file."),
});

export const container = z.object({
  id: z.string(),
  role: z.string(),
  state: z.enum(["NEW", "RUNNING", "COMPLETE"]).describe("NEW until its process has started."),
  nodeId: z.string(),
  host: z.string(),
  pid: count.optional().describe("Its process, and process group, on its host."),
  allocatedMB: count,
  allocatedVCores: count,
  startedTime: time,
  finishedTime: time,
  exitReason: z.enum(EXIT_REASONS).optional(),
  exitCode: count.optional().describe("The status of a master that exited by itself."),
  diagnostics: z.string(),
});

export const containerLogs = z.object({
  stdout: z.string(),
  stderr: z.string(),
  truncated: z.boolean().describe("Whether output is left out, because it was dropped or is too long for one reply."),
  next: z
    .object({ stdout: count, stderr: count })
    .describe("The offsets from which to read what is written after this."),
});

export const logOffsets = z.object({ stdout: numberParameter(0), stderr: numberParameter(0) });

const outputPart = z.object({
  start: count.describe("The offset of these bytes. It is later than the one asked for if some were dropped."),
  base64: z.string(),
  end: count.describe("How many bytes the stream has had."),
});

export const containerOutput = z.object({ stdout: outputPart, stderr: outputPart });

export const outputOffsets = logOffsets.extend({
  follower: parameter(name).describe(
    "Any name. What follows the offsets is kept while it asks at least once a minute.",
  ),
});
