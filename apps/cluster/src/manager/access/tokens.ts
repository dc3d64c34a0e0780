import { createHash, randomBytes } from "node:crypto";
import { HeddleError } from "@heddle/base";
import type { TokenReport } from "@heddle/client";
import { localWorkerToken } from "@heddle/client/protocol";
import { createSecret, deriveSecret, isSameSecret } from "@heddle/transport";
import type { Store } from "../store.js";
import { ADMINISTRATOR, type Holder } from "./caller.js";

const RECORDS = "token/";

interface StoredToken {
  readonly version: 1;
  readonly report: TokenReport;
  /** A token is 256 random bits, so a slow hash would add nothing. */
  readonly hash: string;
}

const hashOf = (token: string): string => createHash("sha256").update(token).digest("hex");

/**
 * The tokens that this manager accepts. Those that were created are stored as hashes. An application's and the local
 * workers' are derived from the administrator's, so they outlast a restart without being written anywhere.
 */
export class Tokens {
  readonly ofLocalWorkers: string;
  onRevoked = (_tokenId: string) => {};
  readonly #administrator: string;
  readonly #store: Store;
  readonly #userOf: (applicationId: string) => string | undefined;
  readonly #byHash = new Map<string, TokenReport>();

  /** `userOf` knows the applications that have not retired. */
  constructor(administrator: string, store: Store, userOf: (applicationId: string) => string | undefined) {
    this.ofLocalWorkers = localWorkerToken(administrator);
    this.#administrator = administrator;
    this.#store = store;
    this.#userOf = userOf;
    for (const record of store.list(RECORDS)) {
      const { hash, report } = readRecord(record, store.path);
      this.#byHash.set(hash, report);
    }
  }

  /** Good until the application retires. */
  ofApplication(applicationId: string): string {
    return `${applicationId}.${deriveSecret(this.#administrator, applicationId)}`;
  }

  /** A user's token or, without a user, a worker's. This is the only time that its text is known. */
  create(user: string | undefined): TokenReport & { readonly token: string } {
    const token = `heddle_${createSecret()}`;
    const id = randomBytes(6).toString("hex");
    const report: TokenReport = { id, role: user === undefined ? "worker" : "user", user, createdTime: Date.now() };
    const record: StoredToken = { version: 1, report, hash: hashOf(token) };
    this.#store.put(RECORDS + id, record);
    this.#byHash.set(record.hash, report);
    return { ...report, token };
  }

  /** Oldest first. */
  list(): TokenReport[] {
    return [...this.#byHash.values()].sort((a, b) => a.createdTime - b.createdTime);
  }

  /** Returns what the token was, or undefined if there is none with this id. */
  revoke(id: string): TokenReport | undefined {
    const [hash, report] = [...this.#byHash].find(([, each]) => each.id === id) ?? [];
    if (hash === undefined) return undefined;
    this.#store.remove(RECORDS + id);
    this.#byHash.delete(hash);
    this.onRevoked(id);
    return report;
  }

  identify(token: string): Holder | undefined {
    const created = this.#byHash.get(hashOf(token));
    if (created) return { role: created.role, user: created.user ?? "", tokenId: created.id };
    if (isSameSecret(token, this.#administrator)) return { role: "administrator", user: ADMINISTRATOR };
    if (isSameSecret(token, this.ofLocalWorkers)) return { role: "worker", user: "" };
    const [applicationId = ""] = token.split(".", 1);
    const user = this.#userOf(applicationId);
    if (user === undefined || !isSameSecret(token, this.ofApplication(applicationId))) return undefined;
    return { role: "application", user, applicationId };
  }
}

function readRecord(record: unknown, path: string): StoredToken {
  const { version, report, hash } = Object(record);
  if (version === 1 && typeof hash === "string" && ["user", "worker"].includes(report?.role)) {
    return { version, report, hash };
  }
  throw new HeddleError(
    "INVALID_STATE",
    `A token in ${path} is damaged, or from a newer Heddle. Use that version, or name another state folder with --state.`,
  );
}
