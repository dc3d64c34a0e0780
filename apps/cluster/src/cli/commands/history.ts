import { table } from "@heddle/base";
import type { Client, UsageReport } from "@heddle/client";
import { type Command, Option } from "commander";
import { clusterCommand, type Result, withClusterFlags } from "../flags/cluster-command.js";
import { moment } from "../flags/history.js";
import { duration } from "../flags/values.js";
import { localTime } from "../history/local-time.js";

interface UsageFlags {
  readonly by: "user" | "queue";
  readonly since?: number;
  readonly until?: number;
  readonly step?: number;
  readonly user?: string;
  readonly queue?: string;
}

type Amounts = Pick<UsageReport, "vcoreSeconds" | "memorySeconds">;

const figure = (amount: number) => amount.toLocaleString("en", { maximumFractionDigits: amount < 100 ? 1 : 0 });

const AMOUNTS = {
  "VCORE-SECONDS": ({ vcoreSeconds }: Amounts) => figure(vcoreSeconds),
  "MEMORY-SECONDS (MiB)": ({ memorySeconds }: Amounts) => figure(memorySeconds),
};

async function usage(client: Client, _: string, command: Command): Promise<Result> {
  const { by, since, until, step, user, queue } = command.opts<UsageFlags>();
  const json = await client.usage({ by, from: since, to: until, stepMs: step, user, queue });
  const named = { [by.toUpperCase()]: (row: UsageReport) => row[by] ?? "" };
  if (json.length === 0) return { json, text: "Nothing that you may see held a container in that time." };
  if (!step) return { json, text: table(json, { ...named, ...AMOUNTS }) };
  const steps = json.flatMap(({ series = [], ...row }) => series.map((each) => ({ ...row, ...each })));
  const used = steps.filter(({ memorySeconds }) => memorySeconds > 0).sort((a, b) => a.time - b.time);
  return { json, text: table(used, { FROM: ({ time }) => localTime(time), ...named, ...AMOUNTS }) };
}

export function register(program: Command): void {
  withClusterFlags(program.command("wait <app>"))
    .description("wait until an application has ended, and fail unless it has succeeded")
    .option("--timeout <duration>", "fail after this long, and leave the application alone", duration)
    .action(async (id, flags) => (await import("../history/wait.js")).wait(id, flags));
  clusterCommand(program, "usage", "show the vcore-seconds and memory-seconds that containers have held", usage)
    .addOption(new Option("--by <what>", "a row for each of these").choices(["user", "queue"]).default("user"))
    .option("--since <time>", "from this long ago, or from this date (default: 30d)", moment)
    .option("--until <time>", "up to this long ago, or to this date (default: now)", moment)
    .option("--step <duration>", "also divide that time into steps of this length", duration)
    .option("--user <user>", "count only this user")
    .option("--queue <queue>", "count only this queue, and those below it");
}
