import { HeddleError } from "@heddle/base";
import { formatConfig } from "@heddle/capacity-config";
import type { FastifyInstance } from "fastify";
import type { Tokens } from "../access/tokens.js";
import type { Cluster } from "../cluster.js";
import { badRequest } from "../refusals.js";
import type { Ledger } from "../reservations/ledger.js";
import { Feed } from "./feed.js";
import { Links } from "./links.js";
import { addPageRoutes } from "./page.js";
import { FEED_PATH, OWN_ROUTES } from "./paths.js";
import { previewQueues } from "./queue-preview.js";
import { Slots } from "./slots.js";
import { SAMPLE_EVERY_MS, Usage } from "./usage.js";

const MAX_CONFIG_BYTES = 16 * 2 ** 20;

type WithText<Key extends string> = { Body: Partial<Record<Key, unknown>> | null | undefined };

/** Serves the page and what only the page uses. Its actions go through the public routes, with its viewer's token. */
export function addDashboard(server: FastifyInstance, tokens: Tokens, cluster: Cluster, ledger: Ledger): Links {
  const { scheduler } = cluster;
  const [links, usage, slots] = [new Links(), new Usage(), new Slots(scheduler)];
  const feed = new Feed(tokens, { cluster, ledger, usage, slots });
  const sampling = setInterval(() => {
    usage.sample(scheduler, Date.now());
    slots.noteAll();
  }, SAMPLE_EVERY_MS).unref();

  server.server.on("upgrade", (request, socket, head) => {
    if (request.url !== FEED_PATH) return;
    if (!server.site.isForeign(request.headers)) return feed.accept(request, socket, head);
    socket.on("error", () => {}).end("HTTP/1.1 403 Forbidden\r\n\r\n", () => socket.destroy());
  });
  server.addHook("preClose", async () => {
    clearInterval(sampling);
    feed.close();
  });

  addPageRoutes(server);

  server.post(`${OWN_ROUTES}/links`, { config: { access: "user" } }, ({ headers }) => ({
    path: links.issue(headers.authorization?.replace(/^\S+ +/, "") ?? ""),
  }));

  server.post<WithText<"code">>(`${OWN_ROUTES}/sign-in`, { config: { access: "public" } }, ({ body }) => {
    const token = typeof body?.code === "string" && links.redeem(body.code);
    if (token) return { token };
    throw new HeddleError("UNAUTHORIZED", "This link has expired. `heddle dashboard` prints a new one.");
  });

  server.get(`${OWN_ROUTES}/queue-file`, async () => ({
    text: await formatConfig(scheduler.config, scheduler.config.dialect === "hadoop" ? "xml" : "yaml"),
  }));

  server.post<WithText<"text">>(`${OWN_ROUTES}/queue-preview`, { bodyLimit: MAX_CONFIG_BYTES }, ({ body }) => {
    if (typeof body?.text !== "string") throw badRequest('Send {"text": "..."}, with the text of a queue file.');
    return previewQueues(scheduler, body.text);
  });

  return links;
}
