import type { ErrorReport } from "@heddle/client/protocol";
import type { FastifyReply } from "fastify";
import { ClusterError } from "../error.js";

const WEBAPP = "org.apache.hadoop.yarn.webapp";

/** The status and the Java class that YARN's clients expect with each kind of refusal. */
const REFUSALS = new Map<string, readonly [number, string]>([
  ["BAD_REQUEST", [400, `${WEBAPP}.BadRequestException`]],
  ["UNAUTHORIZED", [401, "org.apache.hadoop.security.authorize.AuthorizationException"]],
  ["FORBIDDEN", [403, `${WEBAPP}.ForbiddenException`]],
  ["NOT_FOUND", [404, `${WEBAPP}.NotFoundException`]],
  ["NUMBER_FORMAT", [400, "java.lang.NumberFormatException"]],
  ["MALFORMED_ID", [404, "java.io.IOException"]],
]);

export const badRequest = (message: string) => new ClusterError("BAD_REQUEST", message);
export const notFound = (message: string) => new ClusterError("NOT_FOUND", message);

/** Answers with YARN's error body. Fastify's own 4xx errors, such as a body that it cannot parse, are all 400. */
export function refuse(reply: FastifyReply, error: Error & { code?: string; statusCode?: number }): void {
  const code = error.statusCode !== undefined && error.statusCode < 500 ? "BAD_REQUEST" : error.code;
  const [status, javaClassName] = REFUSALS.get(code ?? "") ?? [503, "java.lang.Exception"];
  const body: ErrorReport = {
    RemoteException: {
      exception: javaClassName.slice(javaClassName.lastIndexOf(".") + 1),
      message: javaClassName.startsWith(WEBAPP) ? `java.lang.Exception: ${error.message}` : error.message,
      javaClassName,
    },
  };
  if (status === 401) reply.header("www-authenticate", "Bearer");
  reply.code(status).send(body);
}
