import { parseMemory, ResourceError } from "@heddle/resources";
import { InvalidArgumentError } from "commander";
import { ClusterError } from "../error.js";
import { parseDuration } from "../reservation/duration.js";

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
    throw error instanceof ClusterError ? new InvalidArgumentError(error.message) : error;
  }
}
