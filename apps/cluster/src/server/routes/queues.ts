import { setImmediate as yieldTurn } from "node:timers/promises";
import { type CapacityConfig, CapacityConfigError } from "@heddle/capacity-config";
import * as schemas from "@heddle/client/schemas";
import { badRequest, checkQueues, endangeredBy, schedulerReport } from "@heddle/manager";
import * as z from "zod";
import { editConfig, formatConfig, parseConfig } from "../aside/queue-files.js";
import type { Host } from "../host.js";
import { later, sendJson } from "../long-replies.js";
import { checkVersion, MAX_CONFIG_BYTES, previewed } from "../queue-versions.js";
import { type Api, giving, HEDDLE, plainText, section, YARN } from "./api.js";

const APPLIED = "Configuration change successfully applied.";

const listed = ({ properties }: CapacityConfig) => ({
  property: later([...properties.values()], ({ name, value }) => ({ name, value })),
});

const route = section("queues", "administrator");

function editing<Reply extends z.ZodType>(summary: string, reply: Reply) {
  const response = { 200: reply, 400: plainText("Why it was refused.") };
  return route(
    summary,
    { body: schemas.configChange, response },
    { refusesInText: 400, bodyLimit: MAX_CONFIG_BYTES, unread: true },
  );
}

export function addQueueRoutes(api: Api, host: Host): void {
  const { state } = host;
  const { scheduler } = state;

  // One at a time, so that no change is made to queues that another is about to replace.
  let last: Promise<unknown> = Promise.resolve();
  function apply(next: () => CapacityConfig | Promise<CapacityConfig>): Promise<void> {
    const applied = last.then(next).then(async (config) => {
      const text = await formatConfig(config, config.dialect === "heddle" ? "yaml" : "xml");
      await host.ask("change-queues", { config, text });
      // Taking them up has been a whole turn's work.
      await yieldTurn();
    });
    last = applied.catch(() => {});
    return applied.catch((error) => {
      throw error instanceof CapacityConfigError ? badRequest(`The queues are unchanged. ${error.message}`) : error;
    });
  }

  const tree = route("The queue tree", giving({ scheduler: z.object({ schedulerInfo: schemas.queue }) }), {
    access: "reader",
  });
  api.get(`${YARN}/scheduler`, tree, (_, reply) =>
    sendJson(reply, { scheduler: { schedulerInfo: schedulerReport(state, later) } }),
  );

  const replaced = giving({ queues: schemas.queue, endangered: z.array(schemas.endangered) });
  const replacing = route("Replace the queues", { body: schemas.queueReplacement, ...replaced });
  api.put(`${HEDDLE}/queues`, { ...replacing, bodyLimit: MAX_CONFIG_BYTES }, async ({ body }, reply) => {
    let endangered: ReturnType<typeof endangeredBy> = [];
    await apply(async () => {
      await checkVersion(scheduler.config, body.version);
      const config = await parseConfig(body.text);
      endangered = endangeredBy(state, { config }, Date.now());
      return config;
    });
    return sendJson(reply, { queues: schedulerReport(state, later), endangered });
  });

  const previewing = route("What replacing the queues would do", {
    body: schemas.queueFile,
    ...giving({ preview: schemas.queuePreview }),
  });
  api.post(`${HEDDLE}/queues/preview`, { ...previewing, bodyLimit: MAX_CONFIG_BYTES }, async ({ body }, reply) => {
    return sendJson(reply, { preview: await previewed(state, await parseConfig(body.text)) });
  });

  const CONF = `${YARN}/scheduler-conf`;
  api.get(CONF, route("The queues, as properties", giving(schemas.properties.shape)), (_, reply) =>
    sendJson(reply, listed(scheduler.config)),
  );

  api.put(CONF, editing("Change the queues, all or nothing", z.string()), async ({ body, headers }, reply) => {
    await apply(() => editConfig(scheduler.config, body));
    // YARN's plain text makes its Python client throw, once the change has been applied.
    if (headers.accept?.startsWith("text/plain")) return APPLIED;
    return reply.type("application/json").send(JSON.stringify(APPLIED));
  });

  const validated = schemas.properties.extend({ endangered: z.array(schemas.endangered).optional() });
  api.post(
    `${CONF}/validate`,
    editing("The properties that a change would leave", validated),
    async ({ body }, reply) => {
      const config = await editConfig(scheduler.config, body);
      checkQueues(state, config);
      await yieldTurn();
      const endangered = endangeredBy(state, { config }, Date.now());
      return sendJson(reply, { ...listed(config), ...(endangered.length > 0 && { endangered }) });
    },
  );
}
