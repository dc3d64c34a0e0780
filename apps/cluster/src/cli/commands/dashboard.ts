import type { Command } from "commander";
import { clusterCommand } from "../flags/cluster-command.js";

export function register(program: Command): void {
  clusterCommand(program, "dashboard", "print a link that opens the dashboard as you, for an hour", async (client) => {
    const link = await client.dashboardLink();
    return { json: { link }, text: link };
  });
}
