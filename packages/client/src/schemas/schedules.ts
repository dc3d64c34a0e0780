import * as z from "zod";
import { count } from "./values.js";

const moment = z.int().describe("Epoch milliseconds.");
const slot = { start: moment, deadline: moment };

export const schedule = z
  .object({
    id: z.string(),
    name: z.string(),
    user: z.string(),
    queue: z.string(),
    createdTime: moment,
    everyMs: count,
    timeZone: z.string(),
    durationMs: count,
    executors: count.describe("How many each slot reserves. 0 for a program."),
    held: z.string().optional().describe("Only while it starts no runs: why, and what would mend that."),
    upcoming: z
      .array(
        z.object({
          ...slot,
          reservationId: z.string().optional(),
          problem: z.string().optional().describe("Only while its room is not guaranteed: why."),
        }),
      )
      .describe("Soonest first."),
    runs: z
      .array(
        z.object({
          ...slot,
          status: z.enum(["waiting", "running", "succeeded", "failed", "killed", "missed"]),
          late: z.boolean().describe("Whether it was under way at its deadline."),
          reason: z.string().optional().describe("Why it waits, was late or missed, or did not succeed."),
          applicationId: z.string().optional(),
          startedTime: moment.optional(),
          finishedTime: moment.optional(),
        }),
      )
      .describe("The latest 30, newest first."),
    counts: z
      .object({ succeeded: count, failed: count, killed: count, missed: count, late: count })
      .describe("Of all its slots. A late run also counts by how it ended."),
    lastSuccessTime: moment.optional(),
  })
  .meta({ id: "Schedule" });
