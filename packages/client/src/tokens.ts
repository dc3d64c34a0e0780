import type { Endpoint } from "./endpoint.js";
import { callRoute } from "./http.js";
import type { CallerReport, TokenReport } from "./reports.js";

const TOKENS = "/api/v1/tokens";

export interface TokenCalls {
  /** Who the client's token is. */
  whoami(): Promise<CallerReport>;
  /** A link that opens the dashboard with the client's token. It works for an hour, or until the manager stops. */
  dashboardLink(): Promise<string>;
  /** For the administrator, as are the next two. The token's text is given only this once. */
  createToken(
    holder: { readonly role: "user"; readonly user: string } | { readonly role: "worker" },
  ): Promise<TokenReport & { readonly token: string }>;
  /** Oldest first. */
  tokens(): Promise<TokenReport[]>;
  /** Also cuts off the drivers and workers that are connected with it. */
  revokeToken(id: string): Promise<TokenReport>;
}

export const tokenCalls = (endpoint: Endpoint): TokenCalls => ({
  whoami: () => callRoute(endpoint, "/api/v1/whoami", "caller"),
  dashboardLink: async () =>
    endpoint.url + (await callRoute(endpoint, "/api/v1/dashboard/links", "path", { method: "POST" })),
  createToken: (body) => callRoute(endpoint, TOKENS, "token", { method: "POST", body }),
  tokens: () => callRoute(endpoint, TOKENS, "tokens"),
  revokeToken: (id) => callRoute(endpoint, `${TOKENS}/${encodeURIComponent(id)}`, "token", { method: "DELETE" }),
});
