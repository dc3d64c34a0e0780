import { HeddleError } from "@heddle/base";
import type { CapacityConfig } from "@heddle/capacity-config";
import type { Asked } from "./events.js";
import { badRequest } from "./lookup.js";
import { KEYS } from "./records.js";
import type { State } from "./state/state.js";

const saveApplied = ({ journal, queues }: State) => journal.write(KEYS.queues, () => queues.applied);

/** A different queue file replaces the queues that had been applied. */
export function restoreQueues(state: State): void {
  const { queues, options } = state;
  if (!queues.applied) return;
  if (queues.applied.replaced !== queues.fileHash) {
    queues.applied = undefined;
    saveApplied(state);
  } else if (options.fileHash !== undefined) {
    state.log("warn", "queues-kept", "The queue file is unchanged, so the queues that were applied since still stand.");
  }
}

export function checkQueues({ scheduler }: State, config: CapacityConfig): void {
  const refusal = scheduler.refuseRefresh(config);
  if (refusal) throw badRequest(refusal.message);
}

/** New queues could not always be taken back, so they are stored first, and checked again as they take effect. */
export function changeQueues(state: State, { call, config, text }: Asked<"change-queues">): void {
  const { queues, journal } = state;
  if (queues.isChanging) throw new HeddleError("UNAVAILABLE", "The queues are being changed. Try again.");
  checkQueues(state, config);
  const record = { text, replaced: queues.fileHash };
  queues.isChanging = true;
  journal.write(KEYS.queues, () => record);

  function refuse(code: string, message: string): void {
    queues.isChanging = false;
    saveApplied(state);
    state.refuse(call, code, message);
  }
  function apply(): void {
    const refused = state.schedule({ type: "queues-refreshed", config }).find((each) => each.type === "refuse-refresh");
    if (refused) refuse("BAD_REQUEST", refused.refusal.message);
    else {
      Object.assign(queues, { applied: record, isChanging: false });
      state.reply(call);
    }
  }
  journal.hold(apply, (reason) => refuse("STORE_FAILED", reason));
}
