// A connection URL, read as libpq reads one. No message here shows any part of it, since any might be the password.
import { readFileSync } from "node:fs";
import { userInfo } from "node:os";
import { inspect } from "node:util";
import { invalid, oneLine } from "@heddle/base";

const URL_PARTS =
  /^postgres(?:ql)?:\/\/(?:([^:/?#]*)(?::([^/?#]*))?@)?(?:\[([\da-f:.]+)\]|([^:/?#@,]*))(?::(\d*))?(?:\/([^?#@]*))?(?:\?([^#]*))?$/i;

/** Each with the variable that gives its default. */
const PARAMETERS = {
  ...{ host: "PGHOST", port: "PGPORT", dbname: "PGDATABASE", user: "PGUSER", password: "PGPASSWORD" },
  ...{ sslmode: "PGSSLMODE", sslrootcert: "PGSSLROOTCERT", sslcert: "PGSSLCERT", sslkey: "PGSSLKEY" },
  ...{ channel_binding: "PGCHANNELBINDING", connect_timeout: "PGCONNECT_TIMEOUT" },
  ...{ application_name: "PGAPPNAME", options: "PGOPTIONS" },
};
type Parameters = Partial<Record<keyof typeof PARAMETERS, string>>;

/** How other drivers' URLs ask for TLS. */
const SYNONYMS: Readonly<Record<string, string>> = {
  "ssl=true": "sslmode=verify-full",
  "ssl=false": "sslmode=disable",
  "sslmode=no-verify": "sslmode=require",
};
const SSL_MODES = ["disable", "allow", "prefer", "require", "verify-ca", "verify-full"];
const BINDINGS = ["disable", "prefer", "require"];
const DEFAULT_PATIENCE_SECONDS = 10;

const malformed = (problem: string) =>
  invalid(
    `The PostgreSQL URL ${problem}. Write it as postgres://user:password@host:5432/database, with %-escapes for any of ` +
      "@ / ? # % & in the password. It is not shown here, since it may hold one.",
  );

function decoded(text: string | undefined): string | undefined {
  try {
    return decodeURIComponent(text ?? "") || undefined;
  } catch {
    throw malformed("has a % that starts no escape");
  }
}

function parametersOf(url: unknown): Parameters {
  const parts = (typeof url === "string" || url instanceof URL) && URL_PARTS.exec(String(url));
  if (!parts) throw malformed(url === undefined ? "is undefined" : "is malformed");
  const [user, password, address, host, port, dbname] = parts.slice(1, 7).map(decoded);
  const given: Parameters = { user, password, host: address ?? host, port, dbname };
  for (const pair of parts[7]?.split("&").filter(Boolean) ?? []) {
    const [name = "", value] = (Object.hasOwn(SYNONYMS, pair) ? SYNONYMS[pair]! : pair).split(/=(.*)/s);
    if (!Object.hasOwn(PARAMETERS, name))
      throw malformed(`has a parameter other than ${Object.keys(PARAMETERS).join(", ")}`);
    given[name as keyof Parameters] = decoded(value);
  }
  for (const [name, variable] of Object.entries(PARAMETERS))
    given[name as keyof Parameters] ??= process.env[variable] || undefined;
  if (Object.values(given).some((value) => value?.includes("\0"))) throw malformed("has a NUL character");
  return given;
}

export interface Tls {
  /** A server without TLS is then spoken to in clear. */
  readonly isOptional: boolean;
  readonly verifies: "nothing" | "issuer" | "issuer and name";
  readonly ca?: string;
  readonly cert?: string;
  readonly key?: string;
}

function tlsOf(given: Parameters): Tls | undefined {
  const isSystem = given.sslrootcert === "system";
  const { sslmode: mode = isSystem ? "verify-full" : "prefer" } = given;
  if (!SSL_MODES.includes(mode)) throw malformed(`has an sslmode other than ${SSL_MODES.join(", ")}`);
  if (isSystem && mode !== "verify-full") throw malformed("has sslrootcert=system, which needs sslmode=verify-full");
  if (mode === "verify-ca" && !given.sslrootcert) throw malformed("has sslmode=verify-ca, which needs sslrootcert");
  if (mode === "disable" || given.host?.startsWith("/")) return undefined;
  const file = (name: keyof Parameters) => {
    try {
      return given[name] && readFileSync(given[name], "utf8");
    } catch (cause) {
      throw invalid(`The file that the PostgreSQL URL names as ${name} cannot be read.`, { cause });
    }
  };
  const ca = isSystem ? undefined : file("sslrootcert");
  const verifies = mode === "verify-full" ? "issuer and name" : ca ? "issuer" : "nothing";
  return {
    isOptional: mode === "allow" || mode === "prefer",
    verifies,
    ca,
    cert: file("sslcert"),
    key: file("sslkey"),
  };
}

/** Where a database is, and how to log in. It is settled on the driver, whose files and variables executors may lack. */
export class Server {
  /** Without the password. */
  readonly name: string;
  readonly host: string;
  readonly port: number;
  readonly login: Readonly<{
    user: string;
    database: string;
    password?: string;
    application_name: string;
    options?: string;
  }>;
  readonly tls: Tls | undefined;
  readonly channelBinding: string;
  /** How long it may leave a connection unanswered. */
  readonly patienceMs: number;

  constructor(url: unknown) {
    const given = parametersOf(url);
    const { host = "localhost", user = userInfo().username, dbname: database = user, password, options } = given;
    const { port = "5432", connect_timeout: seconds = "0", application_name = "heddle" } = given;
    if (!/^\d+$/.test(port) || Number(port) < 1 || Number(port) > 65_535) throw malformed("has no valid port");
    if (!/^\d{1,6}$/.test(seconds)) throw malformed("has a connect_timeout that is not a whole number of seconds");
    this.name = oneLine(`${user}@${host.includes(":") ? `[${host}]` : host}:${port}/${database}`);
    [this.host, this.port] = [host, Number(port)];
    this.login = { user, database, password, application_name, options };
    this.tls = tlsOf(given);
    this.channelBinding = given.channel_binding ?? "prefer";
    if (!BINDINGS.includes(this.channelBinding))
      throw malformed(`has a channel_binding other than ${BINDINGS.join(", ")}`);
    this.patienceMs = 1000 * (Number(seconds) || DEFAULT_PATIENCE_SECONDS);
  }

  toJSON(): string {
    return this.name;
  }

  [inspect.custom](): string {
    return this.name;
  }
}
