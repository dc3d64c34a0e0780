import { type FastifyInstance, type FastifyRequest, fastify } from "fastify";
import { ClusterError } from "../error.js";
import { type Caller, callerOf, type Holder } from "./access/caller.js";
import { isForeign } from "./access/site.js";
import type { Tokens } from "./access/tokens.js";
import type { Cluster } from "./cluster.js";
import { notFound, refuse } from "./refusals.js";

/** Whose tokens a route takes, by its `access`. */
const ADMITTED = {
  administrator: ["administrator"],
  user: ["administrator", "user"],
  /** The route must check that it is the token's own application. */
  application: ["administrator", "user", "application"],
  token: ["administrator", "user", "application", "worker"],
} as const satisfies Record<string, readonly Holder["role"][]>;

declare module "fastify" {
  interface FastifyContextConfig {
    /** Default: the administrator alone. A public route needs no token, and has no caller. */
    access?: keyof typeof ADMITTED | "public";
  }
  interface FastifyRequest {
    caller: Caller;
  }
}

/** A server on which every route, present or not, first needs a token, and every error has YARN's form. */
export function createHttpServer(tokens: Tokens, cluster: Cluster): FastifyInstance {
  const server = fastify({
    bodyLimit: 64 * 1024,
    requestTimeout: 10_000,
    http: { headersTimeout: 5000, connectionsCheckingInterval: 1000 },
    forceCloseConnections: true,
    routerOptions: { ignoreTrailingSlash: true, maxParamLength: 300 },
    frameworkErrors: (error, _, reply) => refuse(reply, error),
  });
  server.setErrorHandler<Error>((error, _, reply) => refuse(reply, error));
  server.setNotFoundHandler(({ method, url }, reply) => refuse(reply, notFound(`There is no route ${method} ${url}.`)));
  server.decorateRequest("caller");
  server.addHook<{ Querystring: { "user.name"?: string | string[] } }>("onRequest", async (request) => {
    const holder = authorize(request, tokens);
    const [named] = [request.query["user.name"]].flat();
    if (holder) request.caller = await callerOf(holder, cluster.scheduler.config, named);
  });
  return server;
}

function authorize({ headers, routeOptions, is404 }: FastifyRequest, tokens: Tokens): Holder | undefined {
  if (isForeign(headers)) {
    throw new ClusterError(
      "FORBIDDEN",
      "The request's Host or Origin is not this manager. Use 127.0.0.1 or localhost.",
    );
  }
  const { access = is404 ? "user" : "administrator" } = routeOptions.config;
  if (access === "public") return undefined;
  const token = /^Bearer +(\S+)$/i.exec(headers.authorization ?? "")?.[1];
  const holder = token && tokens.identify(token);
  if (!holder) {
    const remedy = 'Send "Authorization: Bearer TOKEN", with a token from `heddle token create`.';
    throw new ClusterError("UNAUTHORIZED", `${token ? "The token is not valid." : "A token is required."} ${remedy}`);
  }
  if (ADMITTED[access].some((role) => role === holder.role)) return holder;
  const needed = access === "administrator" ? "the administrator's" : "a user's";
  throw new ClusterError("FORBIDDEN", `This ${holder.role} token cannot be used here. Use ${needed}.`);
}
