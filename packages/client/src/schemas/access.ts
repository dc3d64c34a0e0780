import * as z from "zod";
import { time } from "./values.js";

const user = z.string().optional().describe("Left out for a worker.");

export const caller = z.object({ role: z.enum(["administrator", "user", "worker", "application"]), user });

export const token = z
  .object({ id: z.string(), role: z.enum(["user", "worker"]), user, createdTime: time })
  .meta({ id: "Token" });

export const createdToken = token.extend({ token: z.string().describe("Given only this once.") });

export const tokenHolder = z.discriminatedUnion("role", [
  z.strictObject({
    role: z.literal("user"),
    // What an ACL can name, and no command or path can take for something else.
    user: z
      .string()
      .regex(/^[\p{L}\p{N}_][\p{L}\p{N}\p{M}_.@+-]{0,127}$/u, "use up to 128 letters, digits and _ . @ + -"),
  }),
  z.strictObject({ role: z.literal("worker") }),
]);
