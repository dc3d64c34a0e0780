import * as schemas from "@heddle/client/schemas";
import * as z from "zod";
import { ADMINISTRATOR } from "../access/caller.js";
import type { Tokens } from "../access/tokens.js";
import { log } from "../log.js";
import { badRequest, notFound } from "../refusals.js";
import { type Api, HEDDLE } from "./api.js";

export function addTokenRoutes(api: Api, tokens: Tokens): void {
  const giving = <Shape extends z.ZodRawShape>(summary: string, shape: Shape) => ({
    tags: ["tokens"],
    summary,
    response: { 200: z.object(shape) },
  });

  api.get(
    `${HEDDLE}/whoami`,
    { config: { access: "token" }, schema: giving("Who this token is", { caller: schemas.caller }) },
    ({ caller: { role, user } }) => ({ caller: { role, user: user || undefined } }),
  );

  api.get(
    `${HEDDLE}/tokens`,
    { schema: giving("The tokens, without their text", { tokens: z.array(schemas.token) }) },
    () => ({
      tokens: tokens.list(),
    }),
  );

  api.post(
    `${HEDDLE}/tokens`,
    { schema: { ...giving("Create a token", { token: schemas.createdToken }), body: schemas.tokenHolder } },
    ({ body }) => {
      const user = body.role === "user" ? body.user : undefined;
      if (user === ADMINISTRATOR) throw badRequest(`No user can be named "${ADMINISTRATOR}". Choose another name.`);
      const token = tokens.create(user);
      log.info({ event: "token-created", tokenId: token.id, role: token.role, user }, `Token ${token.id} was created.`);
      return { token };
    },
  );

  api.delete(
    `${HEDDLE}/tokens/:id`,
    { schema: { ...giving("Revoke a token", { token: schemas.token }), params: schemas.byId } },
    ({ params }) => {
      const token = tokens.revoke(params.id);
      // The id is not repeated, since it may be a token that was pasted by mistake.
      if (!token) throw notFound("No token has that id. See `heddle token list`.");
      log.info({ event: "token-revoked", tokenId: token.id, user: token.user }, `Token ${token.id} was revoked.`);
      return { token };
    },
  );
}
