import { listedSchedules } from "@heddle/manager";
import { callerOf } from "./callers.js";
import type { Host } from "./host.js";

const LOOK_EVERY_MS = 60_000;

/** A schedule's user makes no request whose groups could be looked up, so that is done here. Returns what stops it. */
export function watchScheduleGroups(host: Host): () => void {
  async function look(): Promise<void> {
    for (const user of new Set(listedSchedules(host.state).map(({ record }) => record.owner.user))) {
      const { groups } = await callerOf({ role: "user", user }, host.state);
      host.tell({ type: "groups-found", user, groups });
    }
    timer.refresh();
  }
  const timer = setTimeout(look, LOOK_EVERY_MS).unref();
  return () => clearTimeout(timer);
}
