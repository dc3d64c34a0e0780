import { type Command, Option } from "commander";
import { duration } from "./values.js";

export interface ScheduleFlags {
  readonly every?: number;
  readonly arrival?: string;
  readonly deadline?: string;
  readonly duration?: number;
  readonly tz?: string;
  readonly onLate?: "continue" | "kill";
}

/** Adds the flags of a slot, and those that repeat it. Each prefix says what its flags need. */
export const addSlotFlags = (command: Command, { slot = "", every = "" }): Command =>
  command
    .addOption(
      new Option("--deadline <time>", `${slot}reserve a slot that ends by then: 06:00, +2h`).conflicts("label"),
    )
    .option("--duration <duration>", "how long that slot is: 20m, 1h30m", duration)
    .option("--tz <zone>", "the zone that times are read and shown in (default: this machine's)")
    .addOption(
      new Option("--on-late <action>", "what happens at the deadline (default: the queue's, usually continue)").choices(
        ["continue", "kill"],
      ),
    )
    .option("--every <duration>", `${every}run it in such a slot until it is removed: 1d, 1h`, duration)
    .option("--arrival <time>", "with --every: start as soon after this as there is room (default: as late as can be)")
    .addOption(
      new Option("--reservation <id>", "run in a reservation that exists").conflicts(["deadline", "duration", "every"]),
    );
