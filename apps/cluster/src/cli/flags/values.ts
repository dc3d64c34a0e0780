import { HeddleError, parseDuration } from "@heddle/base";
import { NO_RESOURCE, parseMemory, parseResource } from "@heddle/resources";
import { InvalidArgumentError } from "commander";

/** A parser of a flag's value, whose refusals count as wrong calls. */
export const flagValue =
  <Value>(parse: (text: string, earlier?: unknown) => Value) =>
  (text: string, earlier?: unknown): Value => {
    try {
      return parse(text, earlier);
    } catch (error) {
      throw error instanceof HeddleError ? new InvalidArgumentError(error.message) : error;
    }
  };

export const memory = flagValue((text) => parseMemory(text));

/** Checks the text at once, but keeps it: what it leaves out comes from other flags. */
export const resourceText = flagValue((text) => parseResource(text, NO_RESOURCE) && text);

export const duration = flagValue((text) => parseDuration(text));

/** For a flag that may be repeated. */
export const collect = (text: string, earlier: readonly string[] = []): string[] => [...earlier, text];

export const wholeNumber = (minimum: number, maximum: number) => (text: string) => {
  if (/^\d+$/.test(text) && Number(text) >= minimum && Number(text) <= maximum) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from ${minimum} to ${maximum}.`);
};
