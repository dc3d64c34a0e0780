import type { IncomingHttpHeaders } from "node:http";
import { createSecret, isSameSecret } from "@heddle/transport";
import type { StoredTokens } from "./state-claim.js";

export type Caller =
  { readonly role: "administrator" | "worker" } | { readonly role: "application"; readonly applicationId: string };

/** The tokens that this manager accepts. */
export class Tokens {
  readonly #stored: StoredTokens;
  readonly #byApplication = new Map<string, string>();

  constructor(stored: StoredTokens) {
    this.#stored = stored;
  }

  /** An application's token starts with its id, so that finding it takes no comparison of secrets. */
  issue(applicationId: string): string {
    const token = `${applicationId}.${createSecret()}`;
    this.#byApplication.set(applicationId, token);
    return token;
  }

  revoke(applicationId: string): void {
    this.#byApplication.delete(applicationId);
  }

  identify(token: string): Caller | undefined {
    if (isSameSecret(token, this.#stored.administrator)) return { role: "administrator" };
    if (isSameSecret(token, this.#stored.worker)) return { role: "worker" };
    const [applicationId = ""] = token.split(".", 1);
    const issued = this.#byApplication.get(applicationId);
    return issued && isSameSecret(token, issued) ? { role: "application", applicationId } : undefined;
  }
}

/**
 * Whether a request may come from a web page elsewhere: directly (its Origin), or through a name that its owner
 * points at loopback (its Host). Any port is allowed, so that the manager can be reached through a tunnel.
 */
export function isForeign({ host = "", origin }: IncomingHttpHeaders): boolean {
  const isLoopback = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i.test(host);
  return !isLoopback || (origin !== undefined && origin !== `http://${host}`);
}
