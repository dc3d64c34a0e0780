import type { Client } from "@heddle/client";
import type { Command } from "commander";

interface Flags {
  readonly cluster?: string;
  readonly state?: string;
  readonly ca?: string;
  readonly json?: boolean;
}

/** One result, for programs and for people. */
export interface Result {
  readonly json: unknown;
  readonly text: string;
}

export const withClusterFlags = (command: Command): Command =>
  command
    .option("--cluster <url>", "the manager (default: HEDDLE_CLUSTER, or the state folder's)")
    .option("--state <dir>", "the manager's state folder (default: HEDDLE_STATE, or ~/.heddle)")
    .option("--ca <file>", "trust this certificate authority, in PEM (default: HEDDLE_CA, or the login's)")
    .option("--json", "print one JSON value");

/** Adds a command that asks a running manager. `run` gets the command's one argument, if it has one, and may print for itself. */
export function clusterCommand(
  parent: Command,
  usage: string,
  description: string,
  run: (client: Client, argument: string, command: Command) => Promise<Result | undefined>,
): Command {
  const command = withClusterFlags(parent.command(usage).description(description));
  return command.action(async () => {
    // A subcommand's flags are taken by its parent where that has the same ones.
    const { cluster, state, ca, json } = command.optsWithGlobals<Flags>();
    const { createClient } = await import("@heddle/client");
    const result = await run(createClient({ cluster, state, ca }), command.processedArgs[0], command);
    if (result) console.log(json ? JSON.stringify(result.json, undefined, 2) : result.text);
  });
}
