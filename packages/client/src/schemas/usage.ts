import * as z from "zod";
import { numberParameter, parameter, time } from "./values.js";

export const usageQuery = z.object({
  by: parameter(z.enum(["user", "queue"])).describe("Default: user."),
  from: numberParameter(0).describe("Default: 30 days before `to`."),
  to: numberParameter(0).describe("Default: now."),
  stepMs: numberParameter(1).describe("Asks for a series too, of at most 1,000 steps."),
  user: parameter(z.string()),
  queue: parameter(z.string()).describe("A parent stands for all the queues below it."),
});

const amounts = { vcoreSeconds: z.number(), memorySeconds: z.number().describe("Of MiB.") };

export const usage = z.object({
  user: z.string().optional().describe("This or the next, whichever it is by."),
  queue: z.string().optional(),
  ...amounts,
  series: z.array(z.object({ time: time.describe("When the step begins."), ...amounts })).optional(),
});
