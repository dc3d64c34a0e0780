import { HeddleError } from "@heddle/base";
import { CapacityConfigError } from "@heddle/capacity-config";
import type { ErrorReport } from "@heddle/client/protocol";
import type { FastifyReply, FastifyRequest } from "fastify";
import { log } from "./log.js";

const NOT_JSON = 'Send the body as JSON, with "Content-Type: application/json".';
const WEBAPP = "org.apache.hadoop.yarn.webapp";

/** The status and the Java class that YARN's clients expect with each kind of refusal. */
const REFUSALS = new Map<string, readonly [number, string]>([
  ["BAD_REQUEST", [400, `${WEBAPP}.BadRequestException`]],
  ["UNAUTHORIZED", [401, "org.apache.hadoop.security.authorize.AuthorizationException"]],
  ["FORBIDDEN", [403, `${WEBAPP}.ForbiddenException`]],
  ["QUEUE_ACCESS_DENIED", [400, `${WEBAPP}.BadRequestException`]],
  ["NOT_FOUND", [404, `${WEBAPP}.NotFoundException`]],
  ["NUMBER_FORMAT", [400, "java.lang.NumberFormatException"]],
  ["MALFORMED_ID", [404, "java.io.IOException"]],
]);

export const badRequest = (message: string) => new HeddleError("BAD_REQUEST", message);
export const notFound = (message: string) => new HeddleError("NOT_FOUND", message);

type Fault = Error & { code?: string; statusCode?: number };

/** Fastify's own 4xx errors, such as a body that it cannot parse, are all 400. So is a queue that is not there. */
function classify(error: Fault): readonly [status: number, javaClassName: string] {
  const isCallers = (error.statusCode ?? 500) < 500 || error instanceof CapacityConfigError;
  return REFUSALS.get(isCallers ? "BAD_REQUEST" : (error.code ?? "")) ?? [503, "java.lang.Exception"];
}

/** An error handler for a route whose refusals with one status are plain text in YARN. */
export const refusingInText = (status: number) => (error: Fault, request: FastifyRequest, reply: FastifyReply) => {
  if (!request.caller || classify(error)[0] !== status) refuse(reply, error);
  else reply.code(status).type("text/plain; charset=utf-8").send(error.message);
};

/** Answers with YARN's error body. */
export function refuse(reply: FastifyReply, error: Fault): void {
  const [status, javaClassName] = classify(error);
  if (status === 503 && !error.code) log.error({ event: "fault", err: error }, `A request failed: ${error.message}`);
  const limit = `The body is too large: this route takes ${reply.request.routeOptions.bodyLimit / 1024} KiB.`;
  const message = error.statusCode === 413 ? limit : error.statusCode === 415 ? NOT_JSON : error.message;
  const body: ErrorReport = {
    RemoteException: {
      exception: javaClassName.slice(javaClassName.lastIndexOf(".") + 1),
      message: javaClassName.startsWith(WEBAPP) ? `java.lang.Exception: ${message}` : message,
      javaClassName,
    },
  };
  if (status === 401) reply.header("www-authenticate", "Bearer");
  reply.code(status).type("application/json; charset=utf-8").send(JSON.stringify(body));
}
