import { HeddleError } from "@heddle/base";

/** A manager that could not be found or reached, or what it refused. */
export class ClientError extends HeddleError {
  override readonly name = "ClientError";
}

/** The media type with which a client asks for refusals as a `Problem`, rather than in YARN's forms. */
export const PROBLEM = "application/problem+json";

export interface Problem {
  readonly status: number;
  readonly code: string;
  readonly detail: string;
}

export function unreachable(url: string, cause: Error & { code?: string }): ClientError {
  if (/CERT|UNABLE_TO_VERIFY/.test(cause.code ?? "")) {
    const remedy = "Use a name that it covers, and name its authority with HEDDLE_CA or `heddle login --ca`.";
    const message = `The certificate of ${url} is not trusted (${cause.message}). ${remedy}`;
    return new ClientError("UNTRUSTED_CERTIFICATE", message, { cause });
  }
  const message = `No manager answers at ${url} (${cause.message}). Check the address, or start one with \`heddle up\`.`;
  return new ClientError("MANAGER_UNREACHABLE", message, { cause });
}

export const unauthorized = (url: string): ClientError =>
  new ClientError(
    "UNAUTHORIZED",
    `The manager at ${url} did not accept the token. Get one from its administrator (\`heddle token create\`), ` +
      "and give it to `heddle login` or set HEDDLE_TOKEN.",
  );

export const notAManager = (url: string, status: number): ClientError =>
  new ClientError(
    "NOT_A_MANAGER",
    `${url} answered with status ${status}, but not as a Heddle manager would. Check the address.`,
  );
