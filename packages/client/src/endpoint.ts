import { ClientError } from "./error.js";
import { describedManager, readStateFile, type StateFolder, stateFolder } from "./state-folder.js";

export interface ClientOptions {
  /** The manager's address. Default: `HEDDLE_CLUSTER`, or the manager that the state folder describes. */
  readonly cluster?: string | undefined;
  /** Default: `HEDDLE_TOKEN`, or the state folder's token if that folder describes this manager. */
  readonly token?: string | undefined;
  /** The state folder. Default: `HEDDLE_STATE`, or `~/.heddle`. */
  readonly state?: string | undefined;
}

export interface Endpoint {
  readonly url: string;
  readonly token: string;
}

/** Finds a manager's address and a token for it. `role` says which of the state folder's tokens to fall back on. */
export function findManager(options: ClientOptions, role: keyof StateFolder["tokens"] = "administrator"): Endpoint {
  const address = options.cluster || process.env.HEDDLE_CLUSTER;
  const url = address ? parseAddress(address) : undefined;
  const token = (options.token || process.env.HEDDLE_TOKEN)?.trim();
  if (url && token) return { url, token: checkToken(token) };

  const folder = stateFolder(options.state);
  const described = describedManager(folder);
  // Whoever holds a token can run commands, so a stored one goes only to the manager that wrote it.
  if (described && (!url || url.replace("//localhost:", "//127.0.0.1:") === described.url)) {
    const found = token || readStateFile(folder.tokens[role]);
    if (found) return { url: described.url, token: checkToken(found) };
    throw new ClientError("NO_TOKEN", `${folder.tokens[role]} is missing. Set HEDDLE_TOKEN, or restart the manager.`);
  }
  if (!url) {
    throw new ClientError(
      "NO_MANAGER",
      `No manager is running with the state folder ${folder.path}. Start one with \`heddle up\`, ` +
        "or name yours with HEDDLE_STATE, or with HEDDLE_CLUSTER and HEDDLE_TOKEN.",
    );
  }
  const holds = described ? `belongs to the manager at ${described.url}` : "has no running manager";
  throw new ClientError(
    "NO_TOKEN",
    `There is no token for ${url}: the state folder ${folder.path} ${holds}. If a manager runs at that address, ` +
      "set HEDDLE_STATE to its state folder or HEDDLE_TOKEN to its token. If not, start one with `heddle up`.",
  );
}

function parseAddress(address: string): string {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url.origin;
  const shown = address.replace(/\/\/.*@/, "//***@");
  throw new ClientError(
    "INVALID_ADDRESS",
    `"${shown}" is not a manager's address. Write it like http://127.0.0.1:8088.`,
  );
}

function checkToken(token: string): string {
  if (/^[!-~]{1,512}$/.test(token)) return token;
  throw new ClientError("INVALID_TOKEN", "The token is not one word of plain characters. Copy it again from its file.");
}
