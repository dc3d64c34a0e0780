import { createHash } from "node:crypto";
import { localWorkerToken } from "@heddle/client/protocol";
import { ADMINISTRATOR, type Holder, holderOf, type State } from "@heddle/manager";
import { deriveSecret, isSameSecret } from "@heddle/transport";

/** A token is 256 random bits, so a slow hash would add nothing. */
export const hashOf = (text: string): string => createHash("sha256").update(text).digest("hex");

/** An application's token and the local workers' derive from the administrator's, so they are written nowhere. */
export class Tokens {
  readonly ofLocalWorkers: string;
  readonly #administrator: string;

  constructor(
    administrator: string,
    private readonly state: State,
  ) {
    this.ofLocalWorkers = localWorkerToken(administrator);
    this.#administrator = administrator;
  }

  /** Good until the application retires. */
  ofApplication(applicationId: string): string {
    return `${applicationId}.${deriveSecret(this.#administrator, applicationId)}`;
  }

  identify(token: string): Holder | undefined {
    const created = holderOf(this.state, hashOf(token));
    if (created) return created;
    if (isSameSecret(token, this.#administrator)) return { role: "administrator", user: ADMINISTRATOR };
    if (isSameSecret(token, this.ofLocalWorkers)) return { role: "worker", user: "" };
    const [applicationId = ""] = token.split(".", 1);
    const user = this.state.scheduler.applications.get(applicationId)?.user;
    if (user === undefined || !isSameSecret(token, this.ofApplication(applicationId))) return undefined;
    return { role: "application", user, applicationId };
  }
}
