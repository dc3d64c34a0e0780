import type { Command } from "commander";
import { clusterCommand } from "../flags/cluster-command.js";

export function register(program: Command): void {
  const add = (parent: Command, usage: string, description: string, action: "show" | "resume" | "remove") =>
    clusterCommand(parent, usage, description, async (client, id) =>
      (await import("../schedule/listing.js"))[action](client, id),
    );
  const summary = "list the jobs that were submitted with --every, or show one with its recent runs";
  const schedules = add(program, "schedules [id]", summary, "show");
  add(schedules, "remove <id>", "stop a schedule for good; a run that has begun is left to finish", "remove");
  add(schedules, "resume <id>", "confirm a restored schedule, or have your own run with your present token", "resume");
}
