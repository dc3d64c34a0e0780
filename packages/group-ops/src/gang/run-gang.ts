import type { Options } from "@heddle/base";
import type { Pool } from "@heddle/runtime";
import { withRestarts } from "../restarts.js";
import { type GroupOptions, type RestartOptions, settle } from "../settings.js";
import { Attempt, type Program, warn } from "./attempt.js";
import { Crew } from "./crew.js";

export interface GangOptions extends GroupOptions, RestartOptions {
  /** Ends the group. The call then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
}

export const GANG_OPTIONS: Options<GangOptions> = {
  size: "any",
  elastic: "any",
  timeoutMs: "any",
  joinTimeoutMs: "any",
  restarts: "any",
  signal: "any",
};

/** Runs a program's members on a pool, each on an executor of its own, and returns their results in rank order. */
export async function runGang(pool: Pool, options: GangOptions, program: Program): Promise<unknown[]> {
  const settings = settle(options);
  const crew = new Crew(pool, settings);
  const release = pool.hold();
  try {
    await crew.requireRoom();
    return await withRestarts(
      settings,
      (history) => new Attempt(pool, settings, history).run(crew, program, options.signal),
      (error) => warn(error, "The group starts again."),
    );
  } finally {
    crew.release();
    release();
  }
}
