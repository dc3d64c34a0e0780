import { InvalidArgumentError } from "commander";

/** A parser for a flag's value. */
export const wholeNumber = (minimum: number, maximum: number) => (text: string) => {
  if (/^\d+$/.test(text) && Number(text) >= minimum && Number(text) <= maximum) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from ${minimum} to ${maximum}.`);
};
