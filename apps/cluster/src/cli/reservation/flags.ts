import { HeddleError } from "@heddle/base";
import type { Command } from "commander";
import { formatTime } from "./time.js";

/** Runs `read`, and makes a time or a zone that it cannot read a wrong call. */
export function asUsage<Value>(command: Command, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    if (error instanceof HeddleError) command.error(`error: ${error.message}`);
    throw error;
  }
}

/** The manager writes times in UTC. This throws its error again with them in the reader's zone. */
export const inZone =
  (timeZone: string | undefined) =>
  (error: unknown): never => {
    if (error instanceof Error) {
      const utc = /\b\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?Z/g;
      error.message = error.message.replace(utc, (time) => formatTime(Date.parse(time), timeZone));
    }
    throw error;
  };

/** To the second, which is all that a reader wants of a start or an end. */
export const clockTime = (time: number, timeZone: string | undefined): string =>
  formatTime(time - (time % 1000), timeZone);
