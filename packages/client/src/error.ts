/** A manager that could not be found or reached, or what it refused. */
export class ClientError extends Error {
  override readonly name = "ClientError";

  constructor(
    readonly code: string,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export const unreachable = (url: string, cause: Error): ClientError =>
  new ClientError(
    "MANAGER_UNREACHABLE",
    `No manager answers at ${url} (${cause.message}). Check the address, or start one with \`heddle up\`.`,
    { cause },
  );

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
