import { createHash } from "node:crypto";
import { type CapacityConfig, formatConfig, parseConfig } from "@heddle/capacity-config";
import { log } from "../log.js";
import type { StoredQueues } from "./records.js";

export interface StartingQueues {
  /** Undefined for the one built-in queue. */
  readonly config: CapacityConfig | undefined;
  /** Whether these are the ones that were last applied. */
  readonly applied: boolean;
  /** A hash of the last queue file that a manager was started with. */
  readonly file: string;
}

/** Whichever changed last decides: queues that were applied stand until the manager is given a different file. */
export async function startingQueues(
  given: CapacityConfig | undefined,
  stored: StoredQueues | undefined,
): Promise<StartingQueues> {
  const file = given ? hashOf(given) : (stored?.replaced ?? "");
  if (stored?.replaced !== file) return { config: given, applied: false, file };
  if (given)
    log.warn(
      { event: "queues-kept" },
      "The queue file is unchanged, so the queues that were applied since still stand.",
    );
  return { config: await parseConfig(stored.text), applied: true, file };
}

export async function storedQueues(config: CapacityConfig, replaced: string): Promise<StoredQueues> {
  return { version: 1, text: await formatConfig(config, config.dialect === "heddle" ? "yaml" : "xml"), replaced };
}

function hashOf({ properties }: CapacityConfig): string {
  const values = [...properties].map(([name, { value }]) => `${name}=${value}`);
  return createHash("sha256").update(JSON.stringify(values.sort())).digest("hex");
}
