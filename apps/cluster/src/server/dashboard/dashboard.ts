import { HeddleError } from "@heddle/base";
import { CapacityConfigError } from "@heddle/capacity-config";
import { badRequest, type State } from "@heddle/manager";
import type { FastifyInstance } from "fastify";
import { formatConfig, parseConfig, versionOf } from "../aside/queue-files.js";
import { later, sendJson } from "../long-replies.js";
import { MAX_CONFIG_BYTES, previewed } from "../queue-versions.js";
import type { Tokens } from "../tokens.js";
import { addFeed } from "./feed.js";
import { Links } from "./links.js";
import { addPageRoutes } from "./page.js";

const OWN_ROUTES = "/api/v1/dashboard";

type WithText<Key extends string> = { Body: Partial<Record<Key, unknown>> | null | undefined };

/** Unlike the public route, it gives the faults of a file that does not load as findings, each with its line. */
async function preview(state: State, text: string): ReturnType<typeof previewed> {
  try {
    return await previewed(state, await parseConfig(text));
  } catch (error) {
    if (!(error instanceof CapacityConfigError)) throw error;
    const nothing = { queues: [], properties: [], endangered: [] };
    return {
      version: await versionOf(state.scheduler.config),
      accepted: false,
      findings: later(error.diagnostics),
      ...nothing,
    };
  }
}

/** Serves the page and what only the page uses. Its actions go through the public routes, with its viewer's token. */
export function addDashboard(server: FastifyInstance, tokens: Tokens, state: State): Links {
  const { scheduler } = state;
  const links = new Links();
  addFeed(server, tokens, state);
  addPageRoutes(server);

  server.post(`${OWN_ROUTES}/links`, { config: { access: "user" } }, ({ headers }) => ({
    path: links.issue(headers.authorization?.replace(/^\S+ +/, "") ?? ""),
  }));

  server.post<WithText<"code">>(`${OWN_ROUTES}/sign-in`, { config: { access: "public" } }, ({ body }) => {
    const token = typeof body?.code === "string" && links.redeem(body.code);
    if (token) return { token };
    throw new HeddleError("UNAUTHORIZED", "This link has expired. `heddle dashboard` prints a new one.");
  });

  server.get(`${OWN_ROUTES}/queue-file`, async () => {
    const { config } = scheduler;
    const version = await versionOf(config);
    return { version, text: await formatConfig(config, config.dialect === "hadoop" ? "xml" : "yaml") };
  });

  server.post<WithText<"text">>(
    `${OWN_ROUTES}/queue-preview`,
    { bodyLimit: MAX_CONFIG_BYTES },
    async ({ body }, reply) => {
      if (typeof body?.text !== "string") throw badRequest('Send {"text": "..."}, with the text of a queue file.');
      return sendJson(reply, await preview(state, body.text));
    },
  );

  return links;
}
