// The tokens that were created, as hashes. The host knows the administrator's, and those that it derives from that.
import type { Asked, Holder } from "./events.js";
import { badRequest, notFound } from "./lookup.js";
import { KEYS, type Token } from "./records.js";
import { ADMINISTRATOR } from "./rights.js";
import type { State } from "./state/state.js";

export function holderOf({ tokens }: State, hash: string): Holder | undefined {
  const token = tokens.get(hash);
  return token && { role: token.role, user: token.user ?? "", tokenId: token.id };
}

/** Oldest first. */
export const listTokens = ({ tokens }: State): Token[] =>
  [...tokens.values()].sort((a, b) => a.createdTime - b.createdTime);

export function createToken(state: State, { id, hash, user }: Asked<"create-token">): Token {
  if (user === ADMINISTRATOR) throw badRequest(`No user can be named "${ADMINISTRATOR}". Choose another name.`);
  const token: Token = { id, role: user === undefined ? "worker" : "user", user, createdTime: state.now };
  setValid(state, hash, token, true);
  state.journal.undoOnFailure(() => setValid(state, hash, token, false));
  state.log("info", "token-created", `Token ${id} was created.`, { tokenId: id, role: token.role, user });
  return token;
}

export function revokeToken(state: State, { id }: Asked<"revoke-token">): Token {
  const [hash, token] = [...state.tokens].find(([, each]) => each.id === id) ?? [];
  // The id is not repeated, since it may be a token that was pasted by mistake.
  if (!hash || !token) throw notFound("No token has that id. See `heddle token list`.");
  setValid(state, hash, token, false);
  state.journal.undoOnFailure(() => setValid(state, hash, token, true));
  const message = "Your token was revoked. Ask the administrator for another.";
  for (const { id: session, kind, holder } of state.sessions.values()) {
    if (holder.tokenId !== id) continue;
    if (kind === "driver") state.send(session, { type: "terminated", code: "TOKEN_REVOKED", message });
    state.hangUp(session, true);
  }
  state.log("info", "token-revoked", `Token ${id} was revoked.`, { tokenId: id, user: token.user });
  return token;
}

function setValid({ tokens, journal }: State, hash: string, report: Token, isValid: boolean): void {
  if (isValid) tokens.set(hash, report);
  else tokens.delete(hash);
  journal.write(KEYS.token + report.id, () => (isValid ? { report, hash } : undefined));
}
