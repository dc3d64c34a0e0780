import { table } from "@heddle/base";
import type { Client, TokenReport } from "@heddle/client";
import { type Command, Option } from "commander";
import { clusterCommand, type Result } from "../flags/cluster-command.js";

const holderOf = ({ user }: TokenReport) => (user === undefined ? "workers" : `"${user}"`);

async function create(client: Client, _: string, command: Command): Promise<Result> {
  const { user } = command.opts<{ user?: string }>();
  const created = await client.createToken(user === undefined ? { role: "worker" } : { role: "user", user });
  console.error(
    `Token ${created.id} for ${holderOf(created)}, shown only this once. Its holder gives it to \`heddle login\`.`,
  );
  return { json: created, text: created.token };
}

async function list(client: Client): Promise<Result> {
  const tokens = await client.tokens();
  const text = table(tokens, {
    ID: ({ id }) => id,
    ROLE: ({ role }) => role,
    USER: ({ user }) => user ?? "",
    CREATED: ({ createdTime }) => new Date(createdTime).toISOString().replace(/\.\d+/, ""),
  });
  return { json: tokens, text };
}

async function revoke(client: Client, id: string): Promise<Result> {
  const revoked = await client.revokeToken(id);
  return { json: revoked, text: `Revoked token ${revoked.id} for ${holderOf(revoked)}.` };
}

export function register(program: Command): void {
  const token = program.command("token").description("let users and workers in, as the administrator");
  clusterCommand(token, "create", "print a new token", create)
    .option("--user <name>", "for this user")
    .addOption(new Option("--worker", "for workers").conflicts("user"))
    .hook("preAction", (command) => {
      const { user, worker } = command.opts();
      if (user === undefined && !worker) command.error("error: say whom it is for, with --user NAME or --worker");
    });
  clusterCommand(token, "list", "list the tokens, without their text", list);
  clusterCommand(token, "revoke <id>", "end a token, and cut off whatever is connected with it", revoke);

  const state = ["--state <dir>", "where logins are kept (default: HEDDLE_STATE, or ~/.heddle)"] as const;
  program
    .command("login")
    .description("check a token, typed or from standard input, and keep it for later commands")
    .argument("[url]", "the manager (default: HEDDLE_CLUSTER, or the state folder's)")
    .option("--ca <file>", "trust this certificate authority for it, in PEM (default: HEDDLE_CA)")
    .option(...state)
    .action(async (url, flags) => (await import("../login.js")).login(url, flags));
  program
    .command("logout")
    .description("forget the tokens that were kept for a manager")
    .argument("[url]", "the manager (default: HEDDLE_CLUSTER, or the last one logged in to)")
    .option(...state)
    .action(async (url, flags) => (await import("../login.js")).logout(url, flags));
  clusterCommand(program, "whoami", "say who your token is", async (client) => {
    const caller = await client.whoami();
    return { json: { ...caller, url: client.url }, text: `${caller.user ?? "a worker"} at ${client.url}` };
  });
}
