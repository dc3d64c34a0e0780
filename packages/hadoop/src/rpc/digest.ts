// The client's side of SASL's DIGEST-MD5 (RFC 2831), by which Hadoop has a token proved without its password being sent.
import { createHash, randomBytes } from "node:crypto";

export interface Token {
  readonly identifier: Uint8Array;
  readonly password: Uint8Array;
}

export interface Proof {
  readonly response: string;
  /** What a server that knows the password answers. */
  readonly expected: string;
}

const md5 = (...parts: (string | Uint8Array)[]) =>
  parts.reduce((hash, part) => hash.update(part), createHash("md5")).digest();
const hex = (...parts: (string | Uint8Array)[]) => md5(...parts).toString("hex");
const base64 = (bytes: Uint8Array) => Buffer.from(bytes).toString("base64");

/** The values of a challenge, or of a server's last word, by name. */
export const directivesOf = (bytes: Uint8Array): Map<string, string> =>
  new Map(
    Array.from(
      Buffer.from(bytes)
        .toString()
        .matchAll(/([\w-]+)=(?:"([^"]*)"|([^,]*))/g),
      ([, name = "", quoted, bare]) => [name, quoted ?? bare ?? ""],
    ),
  );

export function prove(
  token: Token,
  { realm, nonce, uri }: Readonly<Record<"realm" | "nonce" | "uri", string>>,
  cnonce = randomBytes(24).toString("base64"),
): Proof {
  const username = base64(token.identifier);
  const key = hex(md5(`${username}:${realm}:${base64(token.password)}`), `:${nonce}:${cnonce}`);
  const sum = (verb: string) => hex(`${key}:${nonce}:00000001:${cnonce}:auth:${hex(`${verb}:${uri}`)}`);
  const quoted = Object.entries({ username, realm, nonce, cnonce, "digest-uri": uri }).map(
    ([name, value]) => `${name}="${value}"`,
  );
  const response = ["charset=utf-8", ...quoted, "nc=00000001", "qop=auth", `response=${sum("AUTHENTICATE")}`].join();
  return { response, expected: sum("") };
}
