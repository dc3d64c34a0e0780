import { type CapacityConfig, CapacityConfigError, editConfig, parseConfig } from "@heddle/capacity-config";
import * as schemas from "@heddle/client/schemas";
import * as z from "zod";
import type { Cluster } from "../cluster.js";
import { schedulerReport } from "../queue-reports.js";
import { badRequest, refusingInText } from "../refusals.js";
import { type Api, FOR_USERS, HEDDLE, plainText, YARN } from "./api.js";

const MAX_CONFIG_BYTES = 16 * 2 ** 20;
const APPLIED = "Configuration change successfully applied.";

type Change = z.output<typeof schemas.configChange>;

const edits = (queues: Change["add-queue"]) =>
  queues?.map((queue) => ({ path: queue["queue-name"], settings: queue.params ?? new Map() }));

const changed = (config: CapacityConfig, change: Change): CapacityConfig =>
  editConfig(config, {
    remove: change["remove-queue"],
    add: edits(change["add-queue"]),
    update: edits(change["update-queue"]),
    properties: change["global-updates"],
  });

const listed = ({ properties }: CapacityConfig) => ({
  property: [...properties.values()].map(({ name, value }) => ({ name, value })),
});

export function addQueueRoutes(api: Api, cluster: Cluster): void {
  const { scheduler } = cluster;
  const tags = ["queues"];
  const refused = plainText("Why it was refused.");
  const editing = { bodyLimit: MAX_CONFIG_BYTES, errorHandler: refusingInText(400) };

  // One at a time, so that no change is made to queues that another is about to replace.
  let last: Promise<unknown> = Promise.resolve();
  function apply(next: () => CapacityConfig | Promise<CapacityConfig>): Promise<void> {
    const applied = last.then(next).then((config) => cluster.refresh(config));
    last = applied.catch(() => {});
    return applied.catch((error) => {
      throw error instanceof CapacityConfigError ? badRequest(`The queues are unchanged. ${error.message}`) : error;
    });
  }

  const tree = z.object({ scheduler: z.object({ schedulerInfo: schemas.queue }) });
  api.get(
    `${YARN}/scheduler`,
    { config: FOR_USERS, schema: { tags, summary: "The queue tree", response: { 200: tree } } },
    () => ({ scheduler: { schedulerInfo: schedulerReport(scheduler) } }),
  );

  api.put(
    `${HEDDLE}/queues`,
    {
      bodyLimit: MAX_CONFIG_BYTES,
      schema: {
        tags,
        summary: "Replace the queues",
        body: schemas.queueFile,
        response: { 200: z.object({ queues: schemas.queue }) },
      },
    },
    async ({ body }) => {
      await apply(() => parseConfig(body.text));
      return { queues: schedulerReport(scheduler) };
    },
  );

  api.get(
    `${YARN}/scheduler-conf`,
    { schema: { tags, summary: "The queues, as properties", response: { 200: schemas.properties } } },
    () => listed(scheduler.config),
  );

  api.put(
    `${YARN}/scheduler-conf`,
    {
      ...editing,
      schema: {
        tags,
        summary: "Change the queues, all or nothing",
        body: schemas.configChange,
        response: { 200: z.string(), 400: refused },
      },
    },
    async ({ body, headers }, reply) => {
      await apply(() => changed(scheduler.config, body));
      // YARN's plain text makes its Python client throw, once the change has been applied.
      if (headers.accept?.startsWith("text/plain")) return APPLIED;
      return reply.type("application/json").send(JSON.stringify(APPLIED));
    },
  );

  api.post(
    `${YARN}/scheduler-conf/validate`,
    {
      ...editing,
      schema: {
        tags,
        summary: "The properties that a change would leave",
        body: schemas.configChange,
        response: { 200: schemas.properties, 400: refused },
      },
    },
    ({ body }) => {
      const config = changed(scheduler.config, body);
      const refusal = scheduler.refuseRefresh(config);
      if (refusal) throw badRequest(refusal.message);
      return listed(config);
    },
  );
}
