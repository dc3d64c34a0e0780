import * as z from "zod";
import { count, looseList, map, resource } from "./values.js";

/** Percentages: of the parent's, or with `absolute` of the partition. */
const capacities = {
  capacity: z.number(),
  usedCapacity: z.number().describe("What it holds, as a percentage of its guarantee."),
  maxCapacity: z.number(),
  absoluteCapacity: z.number(),
  absoluteUsedCapacity: z.number(),
  absoluteMaxCapacity: z.number(),
};

export const queuePartition = z.object({
  partitionName: z.string().describe("A node label; empty for the default partition."),
  ...capacities,
  effectiveMinResource: resource,
  effectiveMaxResource: resource,
  used: resource,
  reserved: resource,
  pending: resource,
});

const holdings = { resourcesUsed: resource, numActiveApplications: count, numPendingApplications: count };

const leaf = z.object({
  ...holdings,
  numContainers: count,
  maxApplications: count,
  maxApplicationsPerUser: count,
  userLimit: z.number().describe("Its minimum-user-limit-percent."),
  userLimitFactor: z.number(),
  users: z.object({ user: z.array(z.object({ username: z.string(), ...holdings })).optional() }),
});

const ownFields = leaf.partial().extend({
  type: z.enum(["capacityScheduler", "capacitySchedulerLeafQueueInfo"]).optional(),
  queueName: z.string(),
  queuePath: z.string(),
  state: z.enum(["RUNNING", "DRAINING", "STOPPED"]),
  ...capacities,
  weight: z.number().describe("-1 unless its capacity is a weight."),
  normalizedWeight: z.number(),
  mode: z.enum(["percentage", "weight", "absolute", "mixed"]),
  numApplications: count,
  maxParallelApps: count,
  resourcesUsed: resource,
  allocatedContainers: count,
  reservedContainers: count,
  pendingContainers: count,
  hideReservationQueues: z.boolean(),
  nodeLabels: z.array(z.string()),
  capacities: z.object({ queueCapacitiesByPartition: z.array(queuePartition) }),
});

/** Its own capacities are those of the default partition. A parent has `queues`, and a leaf its limits and users. */
export interface QueueReport extends z.output<typeof ownFields> {
  queues?: { queue: QueueReport[] } | undefined;
}

export const queue: z.ZodType<QueueReport, QueueReport> = ownFields
  .extend({ queues: z.object({ queue: z.array(z.lazy(() => queue)) }).optional() })
  .meta({ id: "Queue" });

export const queueFile = z.object({ text: z.string().describe("A queue file, in any of its forms.") });

export const properties = z.object({ property: z.array(z.object({ name: z.string(), value: z.string() })) });

const queueChange = z.strictObject({ "queue-name": z.string().describe("The full path."), params: map.optional() });

/** Strict, since a misspelt key would otherwise be reported as a change that was applied. */
export const configChange = z.strictObject({
  "remove-queue": looseList(z.string()).optional(),
  "add-queue": looseList(queueChange).optional(),
  "update-queue": looseList(queueChange).optional(),
  "global-updates": map.optional(),
});
