// The tokens that were created, as hashes. The host knows the administrator's, and those that it derives from that.
import { HeddleError } from "@heddle/base";
import type { Asked, Call, Holder } from "./events.js";
import { badRequest, notFound } from "./lookup.js";
import { KEYS, type Token } from "./records.js";
import { ADMINISTRATOR } from "./rights.js";
import type { State } from "./state/state.js";

/** The calls of a session that begin something, rather than go on with it. */
const BEGINNINGS = new Set<Call["type"]>(["register", "submit", "submit-command", "submit-schedule", "book"]);

/** Whether or not it has lapsed. */
export function holderOf({ tokens }: State, hash: string): Holder | undefined {
  const token = tokens.get(hash);
  return token && { role: token.role, user: token.user ?? "", tokenId: token.id };
}

export function tokenWithId({ tokens }: State, id: string | undefined): Token | undefined {
  for (const token of id === undefined ? [] : tokens.values()) if (token.id === id) return token;
  return undefined;
}

/** Oldest first. */
export const listTokens = ({ tokens }: State): Token[] =>
  [...tokens.values()].sort((a, b) => a.createdTime - b.createdTime);

/** Why a token that is known is refused, if it is. */
export function lapseOf({ id, unconfirmed, expiryTime = Infinity }: Token, now: number): HeddleError | undefined {
  if (unconfirmed) {
    const message = `Your token was restored from a backup, and the administrator must confirm it: \`heddle token confirm ${id}\`.`;
    return new HeddleError("TOKEN_UNCONFIRMED", message);
  }
  if (now < expiryTime) return undefined;
  const remedy = `Ask the administrator to run \`heddle token renew ${id}\`.`;
  return new HeddleError("TOKEN_EXPIRED", `Your token expired at ${new Date(expiryTime).toISOString()}. ${remedy}`);
}

/** Expiry ends nothing that runs: a session whose token has expired begins nothing, but its worker may come back. */
export function checkToken(state: State, call: Call): void {
  if (!BEGINNINGS.has(call.type) || !("session" in call)) return;
  if (call.type === "register" && isReturning(state, call)) return;
  const token = tokenWithId(state, state.sessions.get(call.session)?.holder.tokenId);
  const lapse = token && lapseOf(token, state.now);
  if (lapse) throw lapse;
}

function isReturning({ cluster, awaited, history }: State, { former, pid }: Asked<"register">): boolean {
  if (former?.clusterId !== cluster.id) return false;
  return (awaited.get(former.nodeId) ?? history.nodes.get(former.nodeId))?.pid === pid;
}

export function createToken(state: State, { id, hash, user, readOnly, lifetimeMs }: Asked<"create-token">): Token {
  if (user === ADMINISTRATOR) throw badRequest(`No user can be named "${ADMINISTRATOR}". Choose another name.`);
  const role = readOnly ? "read-only" : user === undefined ? "worker" : "user";
  const token: Token = { id, role, user, createdTime: state.now, expiryTime: expiryAfter(state, lifetimeMs) };
  replace(state, hash, id, token);
  state.log("info", "token-created", `Token ${id} was created.`, { tokenId: id, role, user });
  return token;
}

export function renewToken(state: State, { id, lifetimeMs }: Asked<"renew-token">): Token {
  const [hash, old] = finder(state)(id);
  const token = { ...old, expiryTime: expiryAfter(state, lifetimeMs) };
  replace(state, hash, id, token);
  state.log("info", "token-renewed", `Token ${id} was renewed.`, { tokenId: id, user: token.user });
  return token;
}

/** All of them or, if an id is wrong, none. Returns those that had been waiting for it. */
export function confirmTokens(state: State, { ids }: Asked<"confirm-tokens">): Token[] {
  const named = ids ? [...new Set(ids)].map(finder(state)) : [...state.tokens];
  const confirmed = named.flatMap(([hash, { unconfirmed, ...token }]) => {
    if (unconfirmed) replace(state, hash, token.id, token);
    return unconfirmed ? [token] : [];
  });
  const tokenIds = confirmed.map(({ id }) => id);
  state.log("info", "tokens-confirmed", `Tokens were confirmed: ${tokenIds.length}.`, { tokenIds });
  return confirmed;
}

export function revokeToken(state: State, { id }: Asked<"revoke-token">): Token {
  const [hash, token] = finder(state)(id);
  replace(state, hash, id, undefined);
  const message = "Your token was revoked. Ask the administrator for another.";
  for (const { id: session, kind, holder } of state.sessions.values()) {
    if (holder.tokenId !== id) continue;
    if (kind === "driver") state.send(session, { type: "terminated", code: "TOKEN_REVOKED", message });
    state.hangUp(session, true);
  }
  state.log("info", "token-revoked", `Token ${id} was revoked.`, { tokenId: id, user: token.user });
  return token;
}

const expiryAfter = ({ now }: State, lifetimeMs: number | undefined) =>
  lifetimeMs === undefined ? undefined : now + lifetimeMs;

/** Looks tokens up by id, with their hashes. */
function finder({ tokens }: State): (id: string) => [hash: string, token: Token] {
  const byId = new Map(Array.from(tokens, (entry) => [entry[1].id, entry]));
  return (id) => {
    const found = byId.get(id);
    if (found) return found;
    // The id is not repeated, since it may be a token that was pasted by mistake.
    throw notFound("No token has that id. See `heddle token list`.");
  };
}

function replace({ tokens, journal }: State, hash: string, id: string, next: Token | undefined): void {
  const put = (report: Token | undefined) => {
    if (report) tokens.set(hash, report);
    else tokens.delete(hash);
    journal.write(KEYS.token + id, () => report && { report, hash });
  };
  const old = tokens.get(hash);
  put(next);
  journal.undoOnFailure(() => put(old));
}
