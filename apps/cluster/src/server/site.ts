import { X509Certificate } from "node:crypto";
import { readFileSync } from "node:fs";
import type { IncomingHttpHeaders } from "node:http";
import { isIP, isIPv6 } from "node:net";
import { hostname as machineName, networkInterfaces } from "node:os";
import { createSecureContext } from "node:tls";
import { HeddleError } from "@heddle/base";

const LOOPBACK = ["127.0.0.1", "localhost", "::1"];

/** The flags that say where a manager is reached. */
export interface SiteOptions {
  /** The address to bind. Default: loopback. */
  readonly host?: string | undefined;
  /** Other names that it goes by. */
  readonly hostname?: readonly string[] | undefined;
  readonly tlsCert?: string | undefined;
  readonly tlsKey?: string | undefined;
  /** False lets other machines connect without it. */
  readonly tls?: boolean | undefined;
}

const isLoopback = (host: string) => LOOPBACK.includes(host) || (isIP(host) === 4 && host.startsWith("127."));
const bracketed = (name: string) => (isIPv6(name) ? `[${name}]` : name);

/** A name as URLs spell it, without brackets. Undefined if it is not one, with or without a port. */
function nameIn(authority: string): string | undefined {
  if (/[/\\@?#\s]/.test(authority) || !URL.canParse(`http://${authority}`)) return undefined;
  return new URL(`http://${authority}`).hostname.replace(/^\[|\]$/g, "");
}

function checkName(text: string): string {
  const name = isIPv6(text) || !text.includes(":") ? nameIn(bracketed(text)) : undefined;
  if (name) return name;
  throw new HeddleError("INVALID_ADDRESS", `"${text}" is not a host's name or address. Give no scheme or port.`);
}

/** Where a manager listens, and the names that it answers to. */
export class Site {
  readonly host: string;
  /** In PEM. */
  readonly tls: { readonly cert: string; readonly key: string } | undefined;
  readonly #certificate: X509Certificate | undefined;
  readonly #names: ReadonlySet<string>;
  readonly #ownName: string;

  constructor(options: SiteOptions = {}) {
    this.host = checkName(options.host ?? "127.0.0.1");
    this.tls = readKeyPair(options);
    if (!this.tls && options.tls !== false && !isLoopback(this.host)) {
      throw new HeddleError(
        "TLS_REQUIRED",
        `--host ${this.host} lets other machines connect, and a token that is overheard can run commands. ` +
          "Give --tls-cert and --tls-key, or --no-tls if you trust the whole network.",
      );
    }
    this.#certificate = this.tls && new X509Certificate(this.tls.cert);
    const given = (options.hostname ?? []).map(checkName);
    const bound = this.host === "0.0.0.0" || this.host === "::" ? namesOfMachine() : [this.host];
    this.#names = new Set([...given, ...bound, ...LOOPBACK]);
    this.#ownName = this.#choose(given[0] === undefined ? [...bound, ...this.#certifiedNames()] : [given[0]]);
  }

  urlAt(port: number): string {
    return new URL(`${this.tls ? "https" : "http"}://${bracketed(this.#ownName)}:${port}`).origin;
  }

  /** An address at which other machines reach this one, best of all one that is `inUse`. Undefined if they cannot. */
  outerAddress(inUse: readonly (string | undefined)[]): string | undefined {
    if (isLoopback(this.host)) return undefined;
    const addresses = inUse.flatMap((address) => address?.replace(/^::ffff:/, "") ?? []);
    return addresses.find((address) => !isLoopback(address)) ?? this.#ownName;
  }

  /**
   * Whether a request may come from a web page elsewhere: directly (its Origin), or through a name that its owner
   * points at this machine (its Host). Any port is allowed, for a tunnel, and so is https, for a proxy that adds it.
   */
  isForeign({ host = "", origin }: IncomingHttpHeaders): boolean {
    const name = nameIn(host);
    if (name === undefined || !(this.#names.has(name) || this.#certifies(name))) return true;
    return origin !== undefined && origin !== `https://${host}` && (!!this.tls || origin !== `http://${host}`);
  }

  #certifies(name: string): boolean {
    return (isIP(name) ? this.#certificate?.checkIP(name) : this.#certificate?.checkHost(name)) !== undefined;
  }

  #certifiedNames(): string[] {
    const entries = this.#certificate?.subjectAltName?.split(", ") ?? [];
    return entries.flatMap((entry) => /^(?:DNS|IP Address):([\w.-]+)$/.exec(entry)?.[1] ?? []);
  }

  #choose(candidates: readonly string[]): string {
    const name = candidates.find((each) => !this.tls || this.#certifies(each));
    if (name) return name;
    throw new HeddleError(
      "INVALID_CERTIFICATE",
      `The certificate is for ${this.#certificate?.subjectAltName ?? "no name"}, not for ${candidates[0]}. ` +
        "Give --hostname a name that it covers, or use another certificate.",
    );
  }
}

/** Those that other machines can use come first. */
function namesOfMachine(): string[] {
  const addresses = Object.values(networkInterfaces()).flatMap((each) => each ?? []);
  const outer = addresses.filter(({ internal, scopeid }) => !internal && !scopeid).map(({ address }) => address);
  return [...outer.sort((a, b) => isIP(a) - isIP(b)), machineName().toLowerCase()];
}

function readKeyPair({ tlsCert, tlsKey }: SiteOptions): Site["tls"] {
  if (tlsCert === undefined && tlsKey === undefined) return undefined;
  if (tlsCert === undefined || tlsKey === undefined) {
    throw new HeddleError("INVALID_CERTIFICATE", "TLS takes both --tls-cert and --tls-key. Give the other too.");
  }
  try {
    const pair = { cert: readFileSync(tlsCert, "utf8"), key: readFileSync(tlsKey, "utf8") };
    createSecureContext(pair);
    // The certificate is handed to local clients, so a key in the same file must stay behind.
    const chain = pair.cert.match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g);
    if (!chain || !pair.key) throw new Error("one is empty");
    return { cert: chain.join("\n"), key: pair.key };
  } catch (cause) {
    const remedy = "Give a certificate and its unencrypted key, both in PEM.";
    throw new HeddleError("INVALID_CERTIFICATE", `Cannot use ${tlsCert} with ${tlsKey} (${cause}). ${remedy}`, {
      cause,
    });
  }
}
