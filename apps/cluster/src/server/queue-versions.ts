// A change of queues is previewed against a version of them, and applied only if that is still in force.
import { setImmediate as yieldTurn } from "node:timers/promises";
import { HeddleError } from "@heddle/base";
import type { CapacityConfig } from "@heddle/capacity-config";
import { clusterOf, endangeredBy, previewQueues, type State } from "@heddle/manager";
import { compareQueues, versionOf } from "./aside/queue-files.js";
import { later } from "./long-replies.js";

export const MAX_CONFIG_BYTES = 16 * 2 ** 20;

/** What applying `next` would do, and the version of the queues that it was compared with. It is for `sendJson`. */
export async function previewed(state: State, next: CapacityConfig) {
  const { config } = state.scheduler;
  const version = await versionOf(config);
  const shown = previewQueues(state, next, await compareQueues(config, next, clusterOf(state)));
  await yieldTurn();
  const lists = { findings: later(shown.findings), properties: later(shown.properties) };
  return { version, ...shown, ...lists, endangered: endangeredBy(state, { config: next }, Date.now()) };
}

/** Refuses a change that was previewed against other queues than those in force. */
export async function checkVersion(config: CapacityConfig, version: string | undefined): Promise<void> {
  if (version === undefined || version === (await versionOf(config))) return;
  const fault = "The queues have been changed since that preview, and applying it could undo that change.";
  throw new HeddleError("QUEUES_CHANGED", `${fault} Nothing was applied. Preview it again.`);
}
