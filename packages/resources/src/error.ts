/** A resource or an amount that could not be read. */
export class ResourceError extends Error {
  override readonly name = "ResourceError";

  constructor(
    readonly code: "INVALID_ARGUMENT" | "INVALID_MEMORY" | "INVALID_RESOURCE",
    message: string,
  ) {
    super(message);
  }
}
