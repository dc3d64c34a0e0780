#!/usr/bin/env node
import { channel } from "node:diagnostics_channel";
import { CommanderError } from "commander";
import { createProgram } from "./cli/program.js";

try {
  await createProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else if (error instanceof Error && "code" in error && typeof error.code === "string") {
    // A run's page says why its script could not start.
    channel("heddle:failure").publish(error);
    console.error(`heddle: ${error.message} [${error.code}]`);
    process.exitCode = 1;
  } else {
    throw error;
  }
}
