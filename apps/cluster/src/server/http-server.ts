import { createServer } from "node:http";
import { createServer as createTlsServer } from "node:https";
import type { AddressInfo } from "node:net";
import { HeddleError } from "@heddle/base";
import { type Caller, type Holder, notFound, type State } from "@heddle/manager";
import { HANDSHAKE_MAX_BYTES, watchStrangers } from "@heddle/transport";
import { type FastifyInstance, type FastifyReply, type FastifyRequest, fastify } from "fastify";
import { callerOf } from "./callers.js";
import { log } from "./log.js";
import { refuse } from "./refusals.js";
import type { Site } from "./site.js";
import type { Tokens } from "./tokens.js";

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
    /** The status with which this route, like YARN's, refuses in plain text. */
    refusesInText?: number;
  }
  interface FastifyInstance {
    site: Site;
  }
  interface FastifyRequest {
    caller: Caller;
  }
}

const LIMITS = {
  maxHeaderSize: HANDSHAKE_MAX_BYTES,
  requestTimeout: 30_000,
  connectionsCheckingInterval: 5000,
  keepAliveTimeout: 72_000,
};

/**
 * A server on which every route, present or not, first needs a token, and every error has YARN's form.
 * A connection without a token gets one answer, and no body of its request is read unless the route is public.
 */
export function createHttpServer(site: Site, tokens: Tokens, state: State): FastifyInstance {
  const server = fastify({
    serverFactory: (handler) =>
      site.tls ? createTlsServer({ ...LIMITS, ...site.tls }, handler) : createServer(LIMITS, handler),
    bodyLimit: 64 * 1024,
    forceCloseConnections: true,
    routerOptions: { ignoreTrailingSlash: true, maxParamLength: 300 },
    frameworkErrors: (error, _, reply) => refuse(reply.header("connection", "close"), error),
  });
  const strangers = watchStrangers(server.server);
  server.server.on("upgrade", ({ socket }) => strangers.admit(socket));
  server.addHook("preClose", async () => strangers.cutAll());
  server.setErrorHandler<Error>((error, _, reply) => refuse(reply, error));
  server.setNotFoundHandler(({ method, url }, reply) => refuse(reply, notFound(`There is no route ${method} ${url}.`)));
  server.decorate("site", site).decorateRequest("caller");
  server.addHook("onRoute", (route) => {
    if (route.config?.access === "public") route.bodyLimit = HANDSHAKE_MAX_BYTES;
  });
  server.addHook<{ Querystring: { "user.name"?: string | string[] } }>("onRequest", async (request, reply) => {
    reply.header("connection", "close").header("x-content-type-options", "nosniff");
    const holder = authorize(request, tokens);
    // A public page may take its time to arrive.
    if (holder || request.method === "GET") strangers.admit(request.socket);
    if (!holder) return;
    reply.removeHeader("connection");
    const [named] = [request.query["user.name"]].flat();
    request.caller = await callerOf(holder, state, named);
  });
  server.addHook("onResponse", async (request, reply) => logRequest(request, reply));
  return server;
}

/** Changes and refusals are worth keeping. The path is the route's pattern, since a caller may paste a token anywhere. */
function logRequest({ method, routeOptions, params, caller, ip }: FastifyRequest, reply: FastifyReply): void {
  const { statusCode: status } = reply;
  const { url: route = "(no route)", config } = routeOptions;
  const isRoutine = status < 400 && (method === "GET" || config.access === "application");
  const level = isRoutine ? "debug" : "info";
  if (!log.isLevelEnabled(level)) return;
  const id = /^application_\d+_\d+$/.exec(Object(params).id)?.[0];
  const who = { user: caller?.user, role: caller?.role, tokenId: caller?.tokenId, address: ip };
  const fields = { event: "request", method, route, application: id, status, ms: Math.round(reply.elapsedTime) };
  const line = `${method} ${route.replace(":id", id ?? ":id")}: ${status}${caller ? `, for ${caller.user}` : ""}`;
  log[level]({ ...fields, ...who }, line);
}

/** Resolves with the manager's address. */
export async function listen(server: FastifyInstance, port: number): Promise<string> {
  const { host } = server.site;
  await server.ready();
  await server.listen({ host, port }).catch((cause: NodeJS.ErrnoException) => {
    const remedy = "choose another with --port (0 picks a free one).";
    if (cause.code === "EADDRINUSE") {
      throw new HeddleError("PORT_IN_USE", `Port ${port} is in use. Stop what is using it, or ${remedy}`, { cause });
    }
    const fault =
      cause.code === "EACCES"
        ? `port ${port} (EACCES): ${remedy}`
        : `${host} (${cause.code}): give --host an address of this machine.`;
    throw new HeddleError("CANNOT_LISTEN", `Cannot listen on ${fault}`, { cause });
  });
  return server.site.urlAt((server.server.address() as AddressInfo).port);
}

function authorize({ headers, routeOptions, is404, server }: FastifyRequest, tokens: Tokens): Holder | undefined {
  if (server.site.isForeign(headers)) {
    const remedy = "Use the address that it printed, or start it with --hostname NAME.";
    throw new HeddleError("FORBIDDEN", `The request's Host or Origin is not this manager. ${remedy}`);
  }
  const { access = is404 ? "user" : "administrator" } = routeOptions.config;
  if (access === "public") return undefined;
  const token = /^Bearer +(\S+)$/i.exec(headers.authorization ?? "")?.[1];
  const holder = token && tokens.identify(token);
  if (!holder) {
    const remedy = 'Send "Authorization: Bearer TOKEN", with a token from `heddle token create`.';
    throw new HeddleError("UNAUTHORIZED", `${token ? "The token is not valid." : "A token is required."} ${remedy}`);
  }
  if (ADMITTED[access].some((role) => role === holder.role)) return holder;
  const needed = access === "administrator" ? "the administrator's" : "a user's";
  throw new HeddleError("FORBIDDEN", `This ${holder.role} token cannot be used here. Use ${needed}.`);
}
