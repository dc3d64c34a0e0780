import { randomBytes } from "node:crypto";
import * as schemas from "@heddle/client/schemas";
import { listTokens } from "@heddle/manager";
import { createSecret } from "@heddle/transport";
import * as z from "zod";
import type { Host } from "../host.js";
import { hashOf } from "../tokens.js";
import { type Api, giving, HEDDLE, section } from "./api.js";

const route = section("tokens", "administrator");

export function addTokenRoutes(api: Api, host: Host): void {
  const asking = route("Who this token is", giving({ caller: schemas.caller }), { access: "token" });
  api.get(`${HEDDLE}/whoami`, asking, ({ caller: { role, user } }) => ({ caller: { role, user: user || undefined } }));

  const listing = route("The tokens, without their text", giving({ tokens: z.array(schemas.token) }));
  api.get(`${HEDDLE}/tokens`, listing, () => ({ tokens: listTokens(host.state) }));

  const creating = route("Create a token", { body: schemas.tokenHolder, ...giving({ token: schemas.createdToken }) });
  api.post(`${HEDDLE}/tokens`, creating, async ({ body }) => {
    const [id, token] = [randomBytes(6).toString("hex"), `heddle_${createSecret()}`];
    const user = body.role === "user" ? body.user : undefined;
    return { token: { ...(await host.ask("create-token", { id, hash: hashOf(token), user })), token } };
  });

  const revoking = route("Revoke a token", { params: schemas.byId, ...giving({ token: schemas.token }) });
  api.delete(`${HEDDLE}/tokens/:id`, revoking, async ({ params }) => ({
    token: await host.ask("revoke-token", params),
  }));
}
