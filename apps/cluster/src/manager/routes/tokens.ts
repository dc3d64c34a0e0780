import type { FastifyInstance } from "fastify";
import { ADMINISTRATOR } from "../access/caller.js";
import type { Tokens } from "../access/tokens.js";
import { badRequest, notFound } from "../refusals.js";

/** What an ACL can name, and no command or path can take for something else. */
const USER = /^[\p{L}\p{N}_][\p{L}\p{N}\p{M}_.@+-]{0,127}$/u;

export function addTokenRoutes(server: FastifyInstance, tokens: Tokens): void {
  server.get("/api/v1/whoami", { config: { access: "token" } }, ({ caller: { role, user } }) => ({
    caller: { role, user: user || undefined },
  }));

  server.get("/api/v1/tokens", () => ({ tokens: tokens.list() }));

  server.post<{ Body: { role?: unknown; user?: unknown } | null }>("/api/v1/tokens", ({ body }) => {
    if (body?.role === "worker") return { token: tokens.create(undefined) };
    if (
      body?.role !== "user" ||
      typeof body.user !== "string" ||
      !USER.test(body.user) ||
      body.user === ADMINISTRATOR
    ) {
      throw badRequest(`A user's name is up to 128 letters, digits and _ . @ + -, and is not "${ADMINISTRATOR}".`);
    }
    return { token: tokens.create(body.user) };
  });

  server.delete<{ Params: { id: string } }>("/api/v1/tokens/:id", ({ params }) => {
    const token = tokens.revoke(params.id);
    // The id is not repeated, since it may be a token that was pasted by mistake.
    if (!token) throw notFound("No token has that id. See `heddle token list`.");
    return { token };
  });
}
