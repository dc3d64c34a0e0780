import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { ClientError } from "./error.js";
import { readStateFile, type StateFolder } from "./state-folder.js";

export interface Endpoint {
  readonly url: string;
  readonly token: string;
  /** In PEM. */
  readonly ca?: string | undefined;
}

/** What `heddle login` keeps. A worker's token is kept beside a person's, since one machine may need both. */
export interface Login extends Endpoint {
  readonly forWorker: boolean;
}

/** The newest first. */
export function readLogins(folder: StateFolder): Login[] {
  const text = readStateFile(folder.logins);
  if (text === undefined) return [];
  try {
    const { version, logins } = JSON.parse(text);
    const isLogin = ({ url, token }: Login) => URL.canParse(url) && typeof token === "string";
    if (version === 1 && logins.every(isLogin)) return logins;
  } catch {}
  throw new ClientError(
    "INVALID_STATE",
    `${folder.logins} is damaged, or from a newer Heddle. Use that version, or delete it and log in again.`,
  );
}

export function writeLogins(folder: StateFolder, logins: readonly Login[]): void {
  const draft = `${folder.logins}.${process.pid}`;
  mkdirSync(folder.path, { recursive: true, mode: 0o700 });
  writeFileSync(draft, `${JSON.stringify({ version: 1, logins })}\n`, { mode: 0o600, flag: "wx" });
  renameSync(draft, folder.logins);
}
