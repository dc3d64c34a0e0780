import { HeddleError, parseDuration } from "@heddle/base";
import { parseMemory, ResourceError } from "@heddle/resources";
import { InvalidArgumentError } from "commander";

export function memory(text: string): number {
  try {
    return parseMemory(text);
  } catch (error) {
    throw error instanceof ResourceError ? new InvalidArgumentError(error.message) : error;
  }
}

export function duration(text: string): number {
  try {
    return parseDuration(text);
  } catch (error) {
    throw error instanceof HeddleError ? new InvalidArgumentError(error.message) : error;
  }
}
