import { HeddleError } from "@heddle/base";

/** A resource or an amount that could not be read. */
export class ResourceError extends HeddleError<"INVALID_ARGUMENT" | "INVALID_MEMORY" | "INVALID_RESOURCE"> {
  override readonly name = "ResourceError";
}
