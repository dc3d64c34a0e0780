import { createSecret, isSameSecret } from "@heddle/transport";
import { PAGE_PATH } from "./page.js";

const LIFETIME_MS = 3_600_000;
const MAX_LINKS = 1000;

/**
 * Links that sign a browser in. They end up in terminals' logs and browsers' histories, so each holds not a token but
 * a code that can be exchanged for one, for an hour or until the manager stops.
 */
export class Links {
  #issued: { readonly code: string; readonly token: string; readonly expiresAt: number }[] = [];

  /** A path. The code is in its fragment, which a browser sends nowhere. */
  issue(token: string, now = Date.now()): string {
    const code = createSecret();
    this.#issued = [...this.#issued.slice(1 - MAX_LINKS), { code, token, expiresAt: now + LIFETIME_MS }];
    return `${PAGE_PATH}#code=${code}`;
  }

  redeem(code: string, now = Date.now()): string | undefined {
    this.#issued = this.#issued.filter(({ expiresAt }) => expiresAt > now);
    return this.#issued.find((link) => isSameSecret(code, link.code))?.token;
  }
}
