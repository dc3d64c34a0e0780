import { type FastifyInstance, type FastifyRequest, fastify } from "fastify";
import { ClusterError } from "../error.js";
import { isForeign, type Tokens } from "./access.js";
import { notFound, refuse } from "./refusals.js";

declare module "fastify" {
  interface FastifyContextConfig {
    /** Besides the administrator, the application that `:id` names may call this route. */
    openToItsApplication?: boolean;
  }
}

/** A server on which every route, present or not, first needs a token, and every error has YARN's form. */
export function createHttpServer(tokens: Tokens): FastifyInstance {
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
  server.addHook<{ Params: { id?: string } }>("onRequest", async (request) => authorize(request, tokens));
  return server;
}

function authorize(
  { headers, params, routeOptions }: FastifyRequest<{ Params: { id?: string } }>,
  tokens: Tokens,
): void {
  if (isForeign(headers)) {
    throw new ClusterError(
      "FORBIDDEN",
      "The request's Host or Origin is not this manager. Use 127.0.0.1 or localhost.",
    );
  }
  const token = /^Bearer +(\S+)$/i.exec(headers.authorization ?? "")?.[1];
  const caller = token && tokens.identify(token);
  if (!caller) {
    const remedy = 'Send "Authorization: Bearer TOKEN", with the file "token" of the manager\'s state folder.';
    throw new ClusterError("UNAUTHORIZED", `${token ? "The token is not valid." : "A token is required."} ${remedy}`);
  }
  if (caller.role === "administrator") return;
  if (caller.role === "application" && routeOptions.config.openToItsApplication && params.id === caller.applicationId) {
    return;
  }
  throw new ClusterError("FORBIDDEN", `This ${caller.role} token cannot be used here. Use the administrator's.`);
}
